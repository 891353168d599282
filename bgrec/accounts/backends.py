from allauth.account.auth_backends import AuthenticationBackend

from bgrec.accounts.models import User


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        # Every page's navigation asks whether they are an expert.
        return User.objects.select_related("expert").filter(pk=user_id, is_active=True).first()
