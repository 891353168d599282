"""Who may sign up. A link that someone has followed is remembered in their session."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import render

from bgrec.accounts.links import opens_first_staff
from bgrec.accounts.models import Invitation, User

INVITATION_KEY, FIRST_STAFF_KEY = "invitation", "first-staff"


class Adapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return _needs_no_invitation(request) or _invitation(request).exists()

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)  # Hashing is slow, so it comes before the lock.
        with transaction.atomic():
            if not (_needs_no_invitation(request) or _invitation(request).update(places=F("places") - 1)):
                raise ImmediateHttpResponse(render(request, "accounts/invitation_spent.html", status=404))
            if commit:
                user.save()
        return user


def _needs_no_invitation(request: HttpRequest) -> bool:
    return settings.SIGN_UP == "open" or opens_first_staff(request.session.get(FIRST_STAFF_KEY, ""))


def _invitation(request: HttpRequest) -> QuerySet[Invitation]:
    if settings.SIGN_UP != "invitation":
        return Invitation.objects.none()
    return Invitation.usable(request.session.get(INVITATION_KEY, ""))
