import sys
from dataclasses import asdict
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bgrec.health import examine

RETRY_SECONDS = 5


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """503 when pages cannot be served, as a load balancer wants; with `?strict`, at any trouble."""
    health = examine()
    failing = health.troubles if "strict" in request.GET else health.status == "down"
    status = HTTPStatus.SERVICE_UNAVAILABLE if failing else HTTPStatus.OK
    return JsonResponse({"status": health.status, **asdict(health)}, status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or middleware raised it."""
    if not isinstance(sys.exception(), OperationalError):
        return defaults.server_error(request)
    # Without the request, which would have the template ask the database who is signed in.
    page = render_to_string("503.html")
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": RETRY_SECONDS})
