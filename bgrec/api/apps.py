from typing import Any

from django.apps import AppConfig


def on_new_password(user: Any, **kwargs: Any) -> None:
    """Whoever knew the old password could have made a token."""
    user.tokens.all().delete()


class ApiConfig(AppConfig):
    name = "bgrec.api"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset

        password_changed.connect(on_new_password)
        password_reset.connect(on_new_password)
