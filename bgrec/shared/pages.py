"""What the views of every app share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from urllib.parse import urldefrag

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from bgrec.shared.errors import Refused

View = Callable[..., HttpResponse]

CARDS_A_PAGE = 24


def paginate(request: HttpRequest, items: Any, size: int = CARDS_A_PAGE) -> Page[Any]:
    """The page that the address asks for, or the nearest that there is."""
    return Paginator(items, size).get_page(request.GET.get("page"))


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def way_back(request: HttpRequest) -> str:
    """The page of this site that a form was sent from."""
    address = request.POST.get("next") or request.GET.get("next") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(address, {request.get_host()})
    return urldefrag(address).url if is_ours and "/" in address else reverse("my_votes")


@contextmanager
def telling(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and becomes a message on the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


@cache
def url_format(route: str) -> str:
    """A route that takes one id, with {} in its place."""
    return reverse(route, args=[0]).replace("/0/", "/{}/")
