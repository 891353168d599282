from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

from bgrec.api.errors import error_body
from bgrec.shared.pages import View

JSON = "application/json"


def api_errors(get_response: View) -> View:
    """Errors that no endpoint handles, such as an unknown address or a crash, take the API's shape too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/api/"):
            return response
        if response.status_code == HTTPStatus.MOVED_PERMANENTLY:
            # A slash was missing. After a 301, clients would turn a write into a GET, and see it succeed.
            response.status_code = HTTPStatus.PERMANENT_REDIRECT
        elif response.status_code >= HTTPStatus.BAD_REQUEST and response.get("Content-Type") != JSON:
            response.content = JsonResponse(error_body(response.status_code)).content
            response["Content-Type"], response["Content-Length"] = JSON, len(response.content)
        return response

    return middleware
