from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.http import HttpRequest


def on_sign_in(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from recommendations.choices import keep_visitor_choices

    keep_visitor_choices(request.session, user)


class RecommendationsConfig(AppConfig):
    name = "recommendations"

    def ready(self) -> None:
        user_logged_in.connect(on_sign_in)
