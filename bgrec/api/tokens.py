"""Making personal tokens, and knowing them again."""

import hashlib
import secrets

from django.utils import timezone
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions

from bgrec.accounts.models import User
from bgrec.api.models import Token
from bgrec.shared.errors import Refused
from games.libraries.access import Person

MAX_TOKENS = 20
PREFIX = "bgrec_"  # so that people and scanners can tell what has leaked


def issue(member: Person, name: str) -> str:
    """The new token's secret, which cannot be had again."""
    if Token.objects.filter(user=member.pk).count() >= MAX_TOKENS:
        raise Refused(f"You can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user_id=member.pk or 0, name=name, digest=_digest(secret))
    return secret


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        try:
            token = Token.objects.select_related("user").get(digest=_digest(key), user__is_active=True)
        except Token.DoesNotExist:
            raise exceptions.AuthenticationFailed("That token is unknown, or has been revoked.") from None
        if token.used_on != (today := timezone.localdate()):
            Token.objects.filter(pk=token.pk).update(used_on=today)
        return token.user, token


class BearerScheme(TokenScheme):
    """Defining it tells drf-spectacular of it."""

    target_class = "bgrec.api.tokens.BearerAuthentication"
    name = "token"
    priority = 1


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so they need no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
