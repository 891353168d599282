from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]

PREFIX = "/api/"


def error_body(
    status: int, message: str = "", fields: dict[str, list[str]] | None = None
) -> dict[str, object]:
    kind = HTTPStatus(status)
    return {
        "status": status,
        "message": message or f"{kind.description or kind.phrase}.",
        "fields": fields or {},
    }


def api_errors(get_response: Handler) -> Handler:
    """Errors that never reach an API view, such as an unknown address or a crash, take the API's shape too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        failed = request.path_info.startswith(PREFIX) and response.status_code >= HTTPStatus.BAD_REQUEST
        if failed and response.get("Content-Type") != "application/json":
            reshaped = JsonResponse(error_body(response.status_code))
            response.content = reshaped.content
            response["Content-Type"], response["Content-Length"] = "application/json", len(reshaped.content)
        return response

    return middleware
