"""What all endpoints share. One declaration checks input, shapes the reply, and documents both."""

import inspect
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import authentication, permissions, renderers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bgrec.accounts.models import User
from bgrec.api import errors
from bgrec.api.inputs import Body, refuse_unknown, typed
from bgrec.api.meanings import meaning_of
from bgrec.api.paging import Page, PageForm
from bgrec.api.parsing import JsonParser
from bgrec.api.tokens import BearerAuthentication
from bgrec.shared.limits import MINUTE, Limit
from votes.voting import Member

Method = Callable[..., Any]

REQUESTS = Limit("API requests", per_member=1200, per_address=0, seconds=MINUTE)
FAILURES = {
    "4XX": OpenApiResponse(errors.ErrorSerializer, "Refused: 400, 401, 403, 404, 405, 413, 415 or 429."),
    "503": OpenApiResponse(errors.ErrorSerializer, "The database is away. Try again soon."),
}


@method_decorator(never_cache, "dispatch")
class Endpoint(APIView):
    authentication_classes = [BearerAuthentication, authentication.SessionAuthentication]
    # BGG's terms allow no anonymous copy of the catalogue.
    permission_classes = [permissions.IsAuthenticated]
    parser_classes: Any = [JsonParser]
    renderer_classes = [renderers.JSONRenderer]
    metadata_class = None

    member: User
    voter: Member
    query: QueryDict

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        assert isinstance(request.user, User)
        self.member, self.voter = request.user, Member(request.user)
        REQUESTS.spend(request)

    def get_exception_handler(self) -> Callable[..., Response | None]:
        return errors.handle


def operation(
    reply: type[serializers.Serializer] | None = None,
    *,
    query: type[forms.Form] | None = None,
    body: type[Body] | None = None,
    status: int = HTTPStatus.OK,
    limit: Limit | None = None,
) -> Callable[[Method], Method]:
    """The method takes the checked `body`, if any, and the path's values. Its parameters are in `self.query`.

    It returns what `reply` serializes, or a Listing if that is a Page. Its docstring goes into the schema.
    """
    paged = bool(reply and issubclass(reply, Page))
    parameters = (query.base_fields if query else {}) | (PageForm.base_fields if paged else {})
    status = status if reply else HTTPStatus.NO_CONTENT

    def decorate(method: Method) -> Method:
        @wraps(method)
        def handler(self: Endpoint, request: Request, **path: Any) -> Response:
            if limit:
                limit.spend(request)
            self.query = _checked(request.query_params, parameters)
            result = method(self, _read(body, request), **path) if body else method(self, **path)
            if not reply:
                return Response(status=status)
            return Response(reply(result.page(request) if paged else result).data, status)

        summary, _, description = inspect.cleandoc(method.__doc__ or "").partition("\n\n")
        endpoint, verb = method.__qualname__.split(".")
        described = {name: typed(field, meaning=meaning_of(name)) for name, field in parameters.items()}
        handler.__doc__ = description
        return extend_schema(
            operation_id=verb + endpoint,
            summary=summary.removesuffix("."),
            tags=[method.__module__.rpartition(".")[2]],
            parameters=[type("Query", (serializers.Serializer,), described)] if described else [],
            request=body,
            responses={int(status): OpenApiResponse(reply, "Done."), **FAILURES},
        )(handler)

    return decorate


def _checked(given: QueryDict, parameters: dict[str, forms.Field]) -> QueryDict:
    refuse_unknown(given, parameters)
    query = given.copy()
    for name in given:
        if isinstance(parameters[name], forms.BooleanField):
            # A checkbox would take "0" and "no" for a tick.
            try:
                query[name] = str(serializers.BooleanField().to_internal_value(str(given[name])))
            except serializers.ValidationError as error:
                raise serializers.ValidationError({name: error.detail}) from None
    return query


def _read(body: type[Body], request: Request) -> dict[str, Any]:
    serializer = body(data=request.data, partial=request.method == "PATCH")
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
