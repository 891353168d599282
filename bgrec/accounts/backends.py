from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import Q

from bgrec.accounts.models import User
from bgrec.shared.prepared import Prepared

# Every page's navigation asks whether they are an expert.
_ACTIVE = Prepared(lambda pk: User.objects.filter(pk=pk, is_active=True).annotate(is_expert=Q(expert__isnull=False)))


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return _ACTIVE.first(user_id)
