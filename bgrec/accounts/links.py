"""Links that stand in for mail: one makes the first staff account, one resets a password."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.signing import BadSignature, TimestampSigner
from django.db.models import Exists, QuerySet
from django.urls import reverse

from bgrec.accounts.models import User

FIRST_STAFF_LIFETIME = timedelta(days=1)


def first_staff_path() -> str | None:
    """None once somebody runs the site."""
    return None if _superusers().exists() else reverse("first_staff", args=[_signer().sign("staff")])


def opens_first_staff(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=FIRST_STAFF_LIFETIME)
    except BadSignature:
        return False
    return not _superusers().exists()


def make_first_staff(user_id: int) -> bool:
    """False if someone else got there first."""
    return bool(User.objects.filter(~Exists(_superusers()), pk=user_id).update(is_staff=True, is_superuser=True))


def password_reset_path(user: User) -> str:
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})


def _superusers() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True)


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="first-staff", sep=".")
