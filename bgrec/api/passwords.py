from typing import Any


class RevokesTokens:
    """Whoever knew the old password could have made a token.

    It stands among the password validators because Django tells them of every change, whoever makes it.
    """

    def password_changed(self, password: str, user: Any) -> None:
        user.tokens.all().delete()

    def validate(self, password: str, user: Any = None) -> None:
        pass

    def get_help_text(self) -> str:
        return "A new password revokes any API tokens."
