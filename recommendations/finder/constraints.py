"""The constraints in a query string, for every page that lists games. See templates/finder/sidebar.html."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from games.libraries.access import Person, library_menu
from games.libraries.models import Library
from games.models import Game
from recommendations.engine.arrays import Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Constraints, Interval, Named
from recommendations.engine.seating import Seating, Verdict
from recommendations.engine.selection import count_games
from recommendations.finder.fields import Intervals, Number, Texts, Word
from recommendations.finder.tags import near_matches, tags_named

FITS = {"recommended": Verdict.RECOMMENDED, "best": Verdict.BEST}
LENGTHS = {
    Interval(0, 30): "Up to 30 min",
    Interval(31, 60): "30–60 min",
    Interval(61, 90): "60–90 min",
    Interval(91, 120): "90 min–2 h",
    Interval(121, 180): "2–3 h",
    Interval(181, None): "Over 3 h",
}
OFFERED_PLAYERS = range(1, 11)
OFFERED_AGES = (4, 6, 8, 10, 12, 14, 16)
# Looking for near matches reads every tag.
MOST_CORRECTED = 3

_DROPPING = {
    "players": "Any number of players",
    "fit": "Go by the box, not the poll",
    "minutes": "Any length",
    "age": "Any age",
    "since": "Older games too",
    "until": "Newer games too",
    "text": "Any amount of text",
}


class Option(NamedTuple):
    value: str
    label: str
    chosen: bool


class Loosening(NamedTuple):
    label: str
    query: str
    games: int


class ConstraintsForm(forms.Form):
    """Always usable: a bad value is left out, and `problems` says why."""

    players = Number("Players", 1, 999)
    fit = Word("Player poll", *FITS)
    minutes = Intervals("Length")
    age = Number("Youngest player", 1, 120)
    since = Number("From the year", -9999, 9999)
    until = Number("Up to the year", -9999, 9999)
    text = Number("In-game text", 1, 5)
    must = Texts("Must have")
    never = Texts("Never")
    library = forms.CharField(label="Library", required=False)
    expansions = forms.BooleanField(required=False)

    # No name may stand in both fields of a pair.
    tag_fields = [("must", "never")]

    def __init__(
        self, query: QueryDict, catalogue: Catalogue, user: Person, *, libraries: Iterable[Library] | None = None
    ) -> None:
        """`libraries` are those to choose from, if not the ones that `user` may see."""
        super().__init__(query)
        self.query, self.catalogue = query, catalogue
        self.libraries = library_menu(user) if libraries is None else libraries
        self.offers: dict[str, list[str]] = {}  # by field, the near matches for names that no tag has
        self.full_clean()

    def clean_library(self) -> Library | None:
        if not (slug := self.cleaned_data["library"]):
            return None
        for library in self.libraries:  # The sidebar lists them all anyway.
            if library.slug == slug:
                return library
        raise forms.ValidationError("There is none at that address, or it is for its members only.")

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if None not in (values.get("since"), values.get("until")) and values["until"] < values["since"]:
            self.add_error("until", f"{values['until']} is before {values['since']}.")
        typed = {field: values.get(field, []) for pair in self.tag_fields for field in pair}
        known = tags_named({name for names in typed.values() for name in names})
        unknown = [(field, name) for field, names in typed.items() for name in names if name not in known]
        for field, name in unknown[:MOST_CORRECTED]:
            near = near_matches(name)
            self.offers.setdefault(field, []).extend(near)
            hint = f" Did you mean {' or '.join(f'“{each}”' for each in near)}?" if near else ""
            self.add_error(field, f"No tag, designer or publisher is called “{name}”.{hint}")
        for field, name in unknown[MOST_CORRECTED:]:
            self.add_error(field, f"Nor is any called “{name}”.")
        chosen = {
            field: list(dict.fromkeys(known[name] for name in names if name in known)) for field, names in typed.items()
        }
        for first, second in self.tag_fields:
            for both in sorted(set(chosen[first]) & set(chosen[second])):
                self.add_error(second, f"“{both.name}” is under “{self.fields[first].label}” too. Choose one.")
        return {**dict.fromkeys(self.fields), **values, **chosen}

    @cached_property
    def constraints(self) -> Constraints:
        values = {**self.cleaned_data, "fit": FITS.get(self.cleaned_data["fit"])}
        if library := values["library"]:
            values["at_hand"] = self.catalogue.mask(list(library.game_ids()))
        given = {part.name: values.get(part.name) for part in fields(Constraints)}
        return Constraints(**{name: value for name, value in given.items() if value is not None})

    @cached_property
    def seating(self) -> Seating | None:
        return self._seating(self.constraints)

    def _seating(self, asked: Constraints) -> Seating | None:
        """A game on loan is still listed, but an expansion on loan seats nobody."""
        if asked.players and asked.at_hand is not None and (library := self.cleaned_data["library"]):
            asked = replace(asked, at_hand=asked.at_hand & ~self.catalogue.mask(library.lent_game_ids()))
        return asked.seating(self.catalogue)

    @cached_property
    def allowed(self) -> Mask:
        return self.constraints.mask(self.catalogue, self.seating)

    @property
    def problems(self) -> list[str]:
        return [f"{self.fields[name].label}: {error}" for name, errors in self.errors.items() for error in errors]

    def notes(self, games: Iterable[int]) -> dict[int, str]:
        """By game, for its card: the expansion that it needs for this many players."""
        if not (seating := self.seating):
            return {}
        return {
            game: f"Needs {self.catalogue.name(seating.needs[game])} for {seating.players}"
            for game in games
            if game in seating.needs
        }

    def loosenings(self, within: Mask | None = None, *, all_editions: bool = False) -> list[Loosening]:
        """For an empty result: each single step that brings games, the most first.

        `within` is what the page could show if there were no constraints.
        """
        found = []
        for label, looser, parameter, values in self._looser():
            allowed = looser.mask(self.catalogue, self._seating(looser))
            allowed &= True if within is None else within
            if games := count_games(self.catalogue, allowed, all_editions=all_editions or looser.only_at_hand):
                query = self.query.copy()
                query.setlist(parameter, values)
                query.pop("page", None)
                found.append(Loosening(label, query.urlencode(), games))
        return sorted(found, key=lambda loosening: -loosening.games)

    def _looser(self) -> Iterator[tuple[str, Constraints, str, list[str]]]:
        """A label, the looser constraints, and the parameter and values that ask for them."""
        now, free = self.constraints, Constraints()
        for name, label in _DROPPING.items():
            if getattr(now, name) not in (None, [], ()):
                yield label, replace(now, **{name: getattr(free, name)}), name, []
        for name, label in (("must", "With or without {}"), ("never", "Allow {}")):
            for dropped in getattr(now, name):
                rest: Any = [named for named in getattr(now, name) if named != dropped]
                yield label.format(dropped.name), replace(now, **{name: rest}), name, [n.name for n in rest]
        if now.at_hand is not None:
            yield "Look beyond this library", replace(now, at_hand=None), "library", []
        if not now.expansions:
            yield "Include expansions", replace(now, expansions=True), "expansions", ["on"]

    @cached_property
    def options(self) -> dict[str, list[Option]]:
        """By field, what the sidebar offers. Django's widgets take ten times as long to draw."""
        texts = dict(Game.Text.choices[:-1])
        return {
            "players": self._options("players", {None: "Any"} | {n: str(n) for n in OFFERED_PLAYERS}),
            "fit": self._options("fit", {None: "By the box", "recommended": "Recommended", "best": "Best"}),
            "minutes": self._options("minutes", LENGTHS),
            "age": self._options("age", {None: "Any"} | {age: str(age) for age in OFFERED_AGES}),
            "text": self._options("text", {None: "Any"} | texts),
            **{field: self._picked(field, self.cleaned_data[field]) for field in ("must", "never")},
        }

    def _options(self, field: str, offered: dict[Any, str]) -> list[Option]:
        """A value that only the address holds is offered too, so that the next change keeps it."""
        value = self.cleaned_data[field] or None
        chosen = value if isinstance(value, list) else [value]
        labels = offered | {each: str(each) for each in chosen if each and each not in offered}
        return [Option(str(each or ""), label, each in chosen) for each, label in labels.items()]

    def _picked(self, field: str, chosen: Iterable[Named]) -> list[Option]:
        names = dict.fromkeys(self.offers.get(field, ()), False) | {named.name: True for named in chosen}
        return [Option(name, name, ticked) for name, ticked in names.items()]
