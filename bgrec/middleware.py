from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from bgrec.shared.files import MB
from bgrec.shared.pages import View

MAX_BODY, MAX_STAFF_BODY = 64 * MB, 1025 * MB


def client_address(get_response: View) -> View:
    """Make REMOTE_ADDR the address that our outermost proxy saw. The client can write anything before it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if proxies := settings.TRUSTED_PROXIES:
            with suppress(IndexError, ValueError):
                seen = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")[-proxies]
                request.META["REMOTE_ADDR"] = str(ip_address(seen.strip()))
        return get_response(request)

    return middleware


class PossibleAddresses(MiddlewareMixin):
    """No row has a key that its database cannot hold, and asking for one would be an error there."""

    def process_view(self, request: HttpRequest, view: object, args: object, values: dict[str, object]) -> None:
        numbers = (value for value in values.values() if isinstance(value, int))
        if "\0" in request.path_info or max(numbers, default=0) > BigIntegerField.MAX_BIGINT:
            raise Http404


def body_limit(get_response: View) -> View:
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
