from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.http import HttpRequest


def on_sign_in(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from votes.voting import keep_visitor_votes

    keep_visitor_votes(request.session, user)


class VotesConfig(AppConfig):
    name = "votes"

    def ready(self) -> None:
        user_logged_in.connect(on_sign_in)
