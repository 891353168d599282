"""What an expert has said so far, and changing it."""

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from bgrec.shared.pages import paginate
from expert_training import ratings
from expert_training.access import expert_of, expert_required
from expert_training.familiarity import known_games, mark, rateable
from expert_training.forms import AnswerForm, GridForm, PairForm
from games.libraries.access import libraries_visible_to
from games.models import Game
from games.search import search_titles
from recommendations.experts.questions import GONE, UNMOVED, question
from recommendations.experts.rounds import PAIRS
from recommendations.live import live_model
from votes.cards import cards_for
from votes.voting import voter_of

PAGE_SIZE = 48
SEARCHED, OFFERED = 30, 5
ROLES = {"enjoyed": "Someone enjoyed", "suggested": "Would you recommend"}


@expert_required
def home(request: HttpRequest) -> HttpResponse:
    expert, teaching = expert_of(request), live_model().teaching
    context = {
        **expert.ratings.aggregate(rated=Count("strength")),
        "known": known_games(expert).count(),
        "length": PAIRS,
        "libraries": libraries_visible_to(request.user),
        "report": teaching and teaching.report,
    }
    return render(request, "experts/home.html", context)


@expert_required
def games(request: HttpRequest) -> HttpResponse:
    """The games that the expert has been asked about, or any found by title, to tick and untick."""
    expert, text = expert_of(request), request.GET.get("title", "")
    if request.method == "POST":
        if (form := GridForm(request.POST)).is_valid():
            mark(expert, form.known_by_game)
            messages.success(request, "Saved.")
        else:
            messages.error(request, GONE)
        return redirect(request.get_full_path())
    said = expert.familiarities.filter(Exists(rateable().filter(pk=OuterRef("game")))).order_by("game__name")
    known = dict(said.values_list("game", "known"))
    unknown = request.GET.get("show") == "unknown"
    ids = [game.pk for game in _found(text)] if text else [game for game in known if known[game] != unknown]
    page = paginate(request, ids, PAGE_SIZE)
    context = {
        "page": page,
        "cards": cards_for(page, voter_of(request)),
        "ticked": {game for game in known if known[game]},
        "unknown": unknown,
        "title": text,
    }
    return render(request, "experts/games.html", context)


@expert_required
def answers(request: HttpRequest) -> HttpResponse:
    given = expert_of(request).ratings.order_by("-rated_at", "-pk")
    if text := request.GET.get("title", ""):
        found = _found(text)
        given = given.filter(Q(enjoyed__in=found) | Q(suggested__in=found))
    rows = given.values("enjoyed", "suggested", "enjoyed__name", "suggested__name", "strength")
    page = paginate(request, rows, PAGE_SIZE)
    return render(request, "experts/answers.html", {"page": page, "title": text})


@expert_required
def choose(request: HttpRequest) -> HttpResponse:
    sides = []
    for role, label in ROLES.items():
        text, chosen = request.GET.get(f"{role}_title", ""), request.GET.get(role)
        found = _found(text)[:OFFERED]
        chosen_game = next((game for game in found if str(game.pk) == chosen), found[0] if found else None)
        sides.append({"role": role, "label": label, "text": text, "games": found, "chosen": chosen_game})
    first, second = (side["chosen"] for side in sides)
    if "rate" in request.GET and isinstance(first, Game) and isinstance(second, Game):
        if first != second:
            return redirect(reverse("expert_pair", query={"enjoyed": first.pk, "suggested": second.pk}))
        messages.error(request, "Choose two different games.")
    return render(request, "experts/choose.html", {"sides": sides})


@expert_required
def pair(request: HttpRequest) -> HttpResponse:
    """Rate any pair, or revise an answer."""
    expert, chosen = expert_of(request), PairForm(request.GET)
    if not chosen.is_valid() or len(set(chosen.pair)) < 2:
        raise Http404
    if request.method == "POST":
        if request.POST.get("action") == "undo":
            ratings.undo(expert, chosen.pair)
            messages.success(request, "Your answer is withdrawn.")
            return redirect("expert_answers")
        form = AnswerForm(request.POST)
        if form.is_valid() and form.cleaned_data["strength"] is not None:
            ratings.revise(expert, chosen.pair, form.cleaned_data["strength"])
            messages.success(request, "Saved.")
            return redirect("expert_answers")
        messages.error(request, UNMOVED)
    strength = expert.ratings.filter(**chosen.pair._asdict()).values_list("strength", flat=True).first()
    return render(request, "experts/pair.html", question(request, chosen.pair, strength))


def _found(text: str) -> list[Game]:
    ids = search_titles(text, SEARCHED) if text else []
    games = rateable().only("name", "year").in_bulk(ids)
    return [games[pk] for pk in ids if pk in games]
