"""The host's pages and buttons."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bgrec.shared.errors import Refused
from bgrec.shared.pages import View, telling
from games.libraries.access import libraries_visible_to
from recommendations.nights import hosting
from recommendations.nights.access import open_nights
from recommendations.nights.forms import ChoiceForm, NightForm
from recommendations.nights.joining import seats
from recommendations.nights.models import Night
from votes.shelves.shelving import shelf_of


def nights(request: HttpRequest) -> HttpResponse:
    """The nights that this person is at, and for a member a new one."""
    form = None
    if request.user.is_authenticated:
        form = NightForm(request.POST or None, host=request.user, instance=_likely_night(request))
        if form.is_valid():
            try:
                return redirect(hosting.open_night(request.user, **form.cleaned_data))
            except Refused as refusal:
                form.add_error(None, str(refusal))
    return render(request, "nights/nights.html", {"form": form, "seats": seats(request).order_by("-night")})


def for_the_host(view: Callable[..., HttpResponse | None]) -> View:
    """Hands the view its night. If it returns nothing or is refused, the night's page follows."""

    @wraps(view)
    def hosts_view(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        night = get_object_or_404(open_nights(), pk=pk, host=request.user.pk or 0)
        with telling(request):
            return view(request, night, **arguments) or redirect(night)
        return redirect(night)

    return hosts_view


@for_the_host
def settings(request: HttpRequest, night: Night) -> HttpResponse | None:
    """A POST may name only the fields that change."""
    changes = request.POST.dict() if request.method == "POST" else None
    form = NightForm.changing(night, changes)
    if not form.is_valid():
        return render(request, "nights/settings.html", {"night": night, "form": form})
    hosting.arrange(night, **form.cleaned_data)
    return None


@require_POST
@for_the_host
def choose(request: HttpRequest, night: Night) -> None:
    form = ChoiceForm(request.POST)
    if not form.is_valid():
        raise Refused("There is no such game.")
    hosting.choose(night, form.cleaned_data["game"])


@require_POST
@for_the_host
def draw_again(request: HttpRequest, night: Night) -> None:
    hosting.draw_again(night)


@require_POST
@for_the_host
def remove(request: HttpRequest, night: Night, player_id: int) -> None:
    if player := night.players.filter(pk=player_id).first():
        hosting.remove(player)
        messages.success(request, f"{player} has been removed, and the invitation has a new link.")


@require_POST
@for_the_host
def end(request: HttpRequest, night: Night) -> HttpResponse:
    night.delete()
    messages.success(request, f"{night} has ended, and its guests’ votes are deleted.")
    return redirect("nights")


def _likely_night(request: HttpRequest) -> Night:
    """Games come from the library whose page led here, or else from shelves if the host has one."""
    slug = request.GET.get("library", "").replace("\0", "")
    if library := libraries_visible_to(request.user).filter(slug=slug).first():
        return Night(source=Night.Source.LIBRARY, library=library)
    return Night(source=Night.Source.SHELVES) if shelf_of(request.user).having("owned") else Night()
