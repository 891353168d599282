"""The pages on which experts edit the scoring tables, and see how sample searches would change."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from expert_training.access import expert_required
from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.editing import differences, save
from expert_training.scoring.forms import EditForm, GoBackForm, RuleForm, TagForm
from expert_training.scoring.models import Change
from expert_training.scoring.tables import Tables
from games.models import Tag
from recommendations.engine.advice import Advice
from recommendations.engine.selection import Match
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import Scoring, live_scoring
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.voting import voter_of

# How many games a sample shows, and how far down it looks for where they stood before.
SHOWN, FOLLOWED = 8, 100
SAMPLES = {
    "No preferences": "taste=off",
    "Light, for four": "players=4&weight=1&taste=off",
    "Heavy, for two": "players=2&weight=5&taste=off",
    "Easy to teach": "easy=on&taste=off",
}
MY_TASTE = {"With your own votes": ""}


class Place(NamedTuple):
    name: str
    score: float
    was: int | None  # None if it stood lower than is followed


class Sample(NamedTuple):
    label: str
    places: list[Place]
    dropped: list[str]


def compare(label: str, query: str, old: Scoring, new: Scoring, advice: Advice | None = None) -> Sample:
    def best(scoring: Scoring, count: int) -> list[Match]:
        return Search(FinderForm(QueryDict(query), scoring, AnonymousUser()), advice).matches(count)

    before = {match.game_id: place for place, match in enumerate(best(old, FOLLOWED), 1)}
    after, name = {match.game_id: match.score for match in best(new, SHOWN)}, new.catalogue.name
    return Sample(
        label,
        [Place(name(game), score, before.get(game)) for game, score in after.items()],
        [name(game) for game, place in before.items() if place <= SHOWN and game not in after],
    )


@expert_required
def edit_attribute(request: HttpRequest, key: str) -> HttpResponse:
    if key not in ATTRIBUTES:
        raise Http404
    samples = MY_TASTE if key == "taste" else {}
    if key in Tag.Kind.values:
        steps = len(ATTRIBUTES[key].curve)
        samples = _liking([tag.name for tag in live_scoring(live_model().catalogue).foremost(key, steps)[:steps]])
    form = RuleForm(request.POST or None, key, Tables.read())
    return _edit(request, form, samples, "scoring_tables", ATTRIBUTES[key].label, ATTRIBUTES[key].about)


@expert_required
def edit_tag(request: HttpRequest, pk: int) -> HttpResponse:
    tag = get_object_or_404(Tag, pk=pk)
    form = TagForm(request.POST or None, tag, Tables.read())
    return _edit(request, form, _liking([tag.name]), "scoring_tags", tag.name, tag.get_kind_display())


@expert_required
def go_back(request: HttpRequest, pk: int) -> HttpResponse:
    form = GoBackForm(request.POST, get_object_or_404(Change, pk=pk))
    about = "This undoes that change and every later one. It joins the history, so it can be undone in turn."
    return _edit(request, form, {}, "scoring_history", "Go back", about)


def _liking(names: Sequence[str]) -> dict[str, str]:
    query = urlencode({"like": names, "weight": 3, "taste": "off"}, doseq=True)
    return {f"Medium weight; likes {', '.join(names)}": query} if names else {}


def _edit(
    request: HttpRequest, form: EditForm, samples: dict[str, str], back: str, heading: str, about: str
) -> HttpResponse:
    if "save" in request.POST and form.is_valid():
        change = save(form.edit, request.user.pk)
        messages.success(request, "Saved. The finder uses it from now on." if change else "Nothing changed.")
        return redirect(back)
    model, voter = live_model(), voter_of(request)
    old = live_scoring(model.catalogue)
    new = Scoring(model.catalogue, form.edit(old.tables)) if form.is_valid() else old
    advice = advice_for(model, voter) if samples is MY_TASTE else None
    context = {
        "form": form,
        "heading": heading,
        "about": about,
        "back": back,
        "differences": list(differences(old.tables, new.tables)),
        "samples": [
            *(compare(label, query, old, new, advice) for label, query in samples.items()),
            *(compare(label, query, old, new) for label, query in SAMPLES.items()),
        ],
    }
    return render(request, "scoring/edit.html", context)
