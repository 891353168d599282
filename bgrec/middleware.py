from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bgrec.shared.files import MB

Handler = Callable[[HttpRequest], HttpResponse]

MAX_BODY, MAX_STAFF_BODY = 64 * MB, 1025 * MB


def client_address(get_response: Handler) -> Handler:
    """Make REMOTE_ADDR the address that our outermost proxy saw. The client can write anything before it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if proxies := settings.TRUSTED_PROXIES:
            with suppress(IndexError, ValueError):
                seen = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")[-proxies]
                request.META["REMOTE_ADDR"] = str(ip_address(seen.strip()))
        return get_response(request)

    return middleware


def body_limit(get_response: Handler) -> Handler:
    """Django spools an upload of any size to disk before a view sees it, but never reads past this header."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with suppress(ValueError):
            if (size := int(request.META.get("CONTENT_LENGTH", ""))) > MAX_BODY:
                limit = MAX_STAFF_BODY if request.user.is_staff else MAX_BODY
                if size > limit:
                    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                    return render(request, "413.html", {"limit": limit}, status=status)
        return get_response(request)

    return middleware
