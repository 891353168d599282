"""The one shape of error."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import Http404
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response
from rest_framework.settings import api_settings

from bgrec.shared.errors import Refused
from bgrec.shared.limits import TooOften

_WHOLE = {NON_FIELD_ERRORS, api_settings.NON_FIELD_ERRORS_KEY}


class ErrorSerializer(serializers.Serializer):
    status = serializers.IntegerField(help_text="The HTTP status, again.")
    message = serializers.CharField(help_text="For people: the cause, and the fix.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        help_text="By parameter or field, what is wrong with it. Often empty.",
    )


def error_body(status: int, message: str = "", errors: dict[str, list[str]] | None = None) -> dict[str, Any]:
    kind = HTTPStatus(status)
    return {"status": status, "message": message or f"{kind.description or kind.phrase}.", "errors": errors or {}}


def handle(exception: Exception, context: dict[str, Any]) -> Response | None:
    """None for a crash, which Django logs and the middleware words."""
    if isinstance(exception, TooOften):
        status = HTTPStatus.TOO_MANY_REQUESTS
        return Response(error_body(status, str(exception)), status, headers={"Retry-After": str(exception.seconds)})
    if isinstance(exception, Refused):
        exception = exceptions.ValidationError(str(exception))
    elif isinstance(exception, Http404):
        exception = exceptions.NotFound("There is no such thing, or it is not yours to see.")
    if response := views.exception_handler(exception, context):
        if isinstance(exception, exceptions.ValidationError):
            response.data = _invalid(exception.detail)
        else:
            response.data = error_body(response.status_code, response.data["detail"])
    return response


def _invalid(detail: Any) -> dict[str, Any]:
    errors: dict[str, list[str]] = {}
    sentences = []
    for name, text in _flattened(detail, ""):
        sentences.append(f"{name}: {text}" if name else text)
        if name:
            errors.setdefault(name, []).append(text)
    return error_body(HTTPStatus.BAD_REQUEST, " ".join(sentences), errors)


def _flattened(detail: Any, name: str) -> Iterator[tuple[str, str]]:
    """Nested fields get dotted names, such as "choices.0.row"."""
    if isinstance(detail, Mapping):
        for key, inner in detail.items():
            yield from _flattened(inner, name if key in _WHOLE else f"{name}.{key}".lstrip("."))
    elif isinstance(detail, list):
        for place, inner in enumerate(detail):
            yield from _flattened(inner if isinstance(inner, str) else {place: inner}, name)
    else:
        yield name, str(detail)
