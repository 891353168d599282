"""Keeping secrets out of the log."""

import logging

from django.urls import Resolver404, resolve

from bgrec import environment


class Discreet(logging.Formatter):
    """Blanks the site's secrets, and names a page by its route, since a path can hold a one-time token."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        path = getattr(getattr(record, "request", None), "path_info", "/")
        if path != "/":
            route = _route(path)
            # Django escapes the path in its own messages.
            line = line.replace(path, route).replace(path.encode("unicode_escape").decode(), route)
        for secret in environment.secrets():
            line = line.replace(secret, "[secret]")
        return line


def _route(path: str) -> str:
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return "[no such page]"
