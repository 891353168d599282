"""A round: a grid of games, then pairs. Its library and its progress are in the address."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from bgrec.shared.errors import Refused
from bgrec.shared.pages import telling
from expert_training import ratings
from expert_training.access import expert_of, expert_required
from expert_training.familiarity import grid, mark
from expert_training.forms import AnswerForm, GridForm, PairForm
from expert_training.models import Expert
from expert_training.questions import next_pair
from games.libraries.access import libraries_visible_to
from games.libraries.models import Library
from recommendations.experts.questions import GONE, UNMOVED, question
from votes.cards import cards_for
from votes.shelves.shelving import shelf_of
from votes.voting import Voter, voter_of

PAIRS = 20


@dataclass(frozen=True)
class Round:
    library: Library | None
    done: int

    @classmethod
    def of(cls, request: HttpRequest) -> "Round":
        slug, done = request.GET.get("library"), request.GET.get("done", "")[:4]
        library = get_object_or_404(libraries_visible_to(request.user), slug=slug) if slug else None
        return cls(library, min(int(done), PAIRS) if done.isdecimal() else 0)

    def url(self, route: str = "expert_pairs", **query: Any) -> str:
        query |= {"library": self.library and self.library.slug, "done": self.done}
        return reverse(route, query={name: value for name, value in query.items() if value})

    def after(self, steps: int) -> "Round":
        return replace(self, done=max(self.done + steps, 0))


def grid_for(expert: Expert, voter: Voter, library: Library | None) -> list[int]:
    """Games to ask about, leaning to those that the expert has voted on or has on their shelf."""
    shelf = shelf_of(expert.user or AnonymousUser())
    return grid(expert, library, {*voter.opinions(), *shelf.having("owned", "plays", "known")})


@expert_required
def games(request: HttpRequest) -> HttpResponse:
    expert, this, voter = expert_of(request), Round.of(request), voter_of(request)
    if request.method == "POST":
        if (form := GridForm(request.POST)).is_valid():
            mark(expert, form.known_by_game)
            return redirect(this.url("expert_grid" if "more" in request.POST else "expert_pairs"))
        messages.error(request, GONE)
    if not (shown := grid_for(expert, voter, this.library)):
        return redirect(this.url())
    return render(request, "experts/grid.html", {"round": this, "cards": cards_for(shown, voter)})


@expert_required
def pairs(request: HttpRequest) -> HttpResponse:
    expert, this = expert_of(request), Round.of(request)
    if request.method == "POST":
        with telling(request):
            return redirect(_act(request, this))
        return redirect(request.get_full_path())
    # An undone pair comes back, whatever would be asked next.
    if (again := PairForm(request.GET)).is_valid() and not expert.ratings.filter(**again.pair._asdict()):
        pair: ratings.Pair | None = again.pair
    else:
        pair = next_pair(expert, this.library) if this.done < PAIRS else None
    context = {
        "round": this,
        "length": PAIRS,
        "last": expert.ratings.select_related("enjoyed", "suggested").latest("rated_at")
        if this.done and expert.ratings.exists()
        else None,
    }
    if pair:
        return render(request, "experts/pairs.html", context | question(request, pair))
    context |= {
        "next_round": replace(this, done=0).url("expert_grid"),
        "can_go_on": bool(grid(expert, this.library) or next_pair(expert, this.library)),
        "rated": expert.ratings.exclude(strength=None).count(),
    }
    return render(request, "experts/finished.html", context)


def _act(request: HttpRequest, this: Round) -> str:
    """Do what the pressed button says, and return where to go on."""
    expert, form, action = expert_of(request), AnswerForm(request.POST), request.POST.get("action")
    if not form.is_valid():
        raise Refused(GONE)
    if action == "undo":
        ratings.undo(expert, form.pair)
        return this.after(-1).url(enjoyed=form.pair.enjoyed_id, suggested=form.pair.suggested_id)
    if action in ("enjoyed", "suggested"):
        mark(expert, {form.cleaned_data[action].pk: False})
        return this.url()
    strength = None if action == "skip" else form.cleaned_data["strength"]
    if strength is None and action != "skip":
        raise Refused(UNMOVED)
    if not ratings.answer(expert, form.pair, strength):
        messages.info(request, "You had already answered that pair, so your first answer stands.")
    return this.after(1).url()
