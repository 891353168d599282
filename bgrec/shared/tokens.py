import secrets


def new_token() -> str:
    """The secret part of a link."""
    return secrets.token_urlsafe(16)
