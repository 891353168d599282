"""Taking a seat and giving it up. A guest's keys are kept in their session."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from bgrec.shared.errors import Refused
from bgrec.shared.limits import JOINS, limited
from bgrec.shared.pages import telling
from recommendations.feed.wording import ENOUGH_VOTES
from recommendations.nights import hosting
from recommendations.nights.access import open_nights, seats_of
from recommendations.nights.forms import GuestForm
from recommendations.nights.models import Night, Player
from votes.voting import voter_of

SESSION_KEY = "seats"
KEYS_KEPT = 20


@limited(JOINS)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    night = open_nights().filter(invitation=token).first()
    if not night:
        return gone(request)
    if seat_at(request, night.pk):
        return redirect(night)
    form, opinions = GuestForm(request.POST or None, label_suffix=""), voter_of(request).opinions()
    if request.method == "POST" and (request.user.is_authenticated or form.is_valid()):
        with telling(request):
            _join(request, night, form)
            return redirect("night" if len(opinions) >= ENOUGH_VOTES else "night_thumbs", night.pk)
    context = {"night": night, "form": form, "votes": len(opinions), "seated": night.players.count()}
    return render(request, "nights/join.html", context)


@require_POST
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    if not (seat := seat_at(request, pk)):
        return gone(request)
    try:
        hosting.leave(seat)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(seat.night)
    messages.success(request, f"You have left {seat.night}.")
    return redirect("nights")


def seats(request: HttpRequest) -> QuerySet[Player]:
    return seats_of(request.user, request.session.get(SESSION_KEY, []))


def seat_at(request: HttpRequest, night_id: int) -> Player | None:
    # Through the night's own key, which takes a number of any size without overflowing.
    return seats(request).filter(night__in=Night.objects.filter(pk=night_id)).first()


def gone(request: HttpRequest) -> HttpResponse:
    """The same for a night that never was, one that is over, and one that is other people's."""
    return render(request, "nights/gone.html", status=404)


def _join(request: HttpRequest, night: Night, form: GuestForm) -> None:
    if request.user.is_authenticated:
        hosting.join(night, request.user)
        return
    player = hosting.join_as_guest(night, form.cleaned_data["name"], voter_of(request).opinions())
    request.session[SESSION_KEY] = [player.key, *request.session.get(SESSION_KEY, [])][:KEYS_KEPT]
