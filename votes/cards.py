"""The one game card that every page shows, with components/cards.html.

Cards hold ready-made text, because a template is slow at formatting numbers and reversing URLs.
"""

import zlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bgrec.shared.pages import url_format
from games.labels import span, weight_label, year_label
from games.models import Game
from games.summaries import summaries
from votes.voting import Opinion, Voter

PALETTES = 11  # .palette-N in bgrec.css
SCENES = 14  # #scene-N in covers.svg
LONG_TITLE = 26
PARTS_REMEMBERED = 8192


class Explanation(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def points(self) -> float: ...


class Cover(NamedTuple):
    """A game's image, if it has one, over a drawing that its name picks."""

    name: str
    image_url: str
    classes: str
    scene: str


@dataclass(frozen=True, slots=True)
class Ballot:
    """What components/ballot.html needs to show and change one vote."""

    game_id: int
    name: str
    url: str
    opinion: Opinion | None

    @property
    def buttons(self) -> SafeString:
        return _drawn("components/ballot_buttons.html", ballot=self)


class Choices(NamedTuple):
    """A row of small buttons for components/choices.html. Each posts its value to `url`, as `choice`."""

    url: str
    offered: tuple[tuple[str, str], ...] = ()  # values and their labels
    said: str = ""  # what has been chosen so far
    dims: bool = False  # whether that takes the game off the list that shows it

    @property
    def buttons(self) -> SafeString:
        return _drawn("components/choice_buttons.html", choices=self)


@dataclass(frozen=True, slots=True)
class Card:
    game_id: int
    name: str
    url: str
    year: str
    is_expansion: bool
    is_unlisted: bool
    facts: tuple[str, ...]
    cover: Cover
    ballot: Ballot
    reasons: Sequence[Explanation] = ()
    note: str = ""
    prediction: str = ""
    choices: Choices | None = None

    @property
    def picture(self) -> SafeString:
        return _drawn("components/card_cover.html", cover=self.cover)

    @property
    def heading(self) -> SafeString:
        return _drawn(
            "components/card_heading.html",
            name=self.name,
            url=self.url,
            year=self.year,
            is_expansion=self.is_expansion,
            facts=self.facts,
        )

    @property
    def top_reason(self) -> str:
        return self.reasons[0].text

    @property
    def bars(self) -> SafeString:
        """The reasons, best first, and last their sum, drawn from one zero line."""
        rows = sorted(((reason.text, reason.points) for reason in self.reasons), key=lambda row: -row[1])
        rows.append(("Score", sum(points for _, points in rows)))
        low, high = min(0, *(row[1] for row in rows)), max(0, *(row[1] for row in rows))
        scale = 100 / (high - low or 1)
        return SafeString(
            "".join(
                f'<li class="{"minus" if points < 0 else "plus"}">{escape(text)} <b>{signed(points)}</b>'
                f'<svg aria-hidden="true"><rect x="{(min(points, 0) - low) * scale:.0f}%" '
                f'width="{abs(points) * scale:.0f}%" height="100%"/></svg></li>'
                for text, points in rows
            )
        )


def cards_for(
    game_ids: Iterable[int],
    voter: Voter,
    *,
    reasons: Mapping[int, Sequence[Explanation]] | None = None,
    notes: Mapping[int, str] | None = None,
    predictions: Mapping[int, str] | None = None,
    choices: Mapping[int, Choices] | None = None,
) -> list[Card]:
    """Cards in the order given, leaving out unknown ids. The mappings are by game id and may have gaps."""
    opinions = voter.opinions()
    game_url, vote_url = url_format("game"), url_format("vote")
    cards = []
    for game in summaries(game_ids).values():
        players = span(game.min_players, game.max_players)
        minutes = span(game.min_minutes, game.max_minutes)
        facts = [
            players and ("1 player" if players == "1" else f"{players} players"),
            minutes and f"{minutes} min",
            weight_label(game.weight),
        ]
        cards.append(
            Card(
                game_id=game.id,
                name=game.name,
                url=game_url.format(game.id),
                year=year_label(game.year),
                is_expansion=bool(game.is_expansion),
                is_unlisted=game.status == Game.Status.UNLISTED,
                facts=tuple(fact for fact in facts if fact),
                cover=cover_for(game.name, game.thumbnail_url),
                ballot=Ballot(game.id, game.name, vote_url.format(game.id), opinions.get(game.id)),
                reasons=(reasons or {}).get(game.id, ()),
                note=(notes or {}).get(game.id, ""),
                prediction=(predictions or {}).get(game.id, ""),
                choices=(choices or {}).get(game.id),
            )
        )
    return cards


def cover_for(name: str, image_url: str = "") -> Cover:
    seed = zlib.crc32(name.encode())
    classes = f"palette-{seed % PALETTES}"
    if seed >> 16 & 1:
        classes += " mirrored"
    if len(name) > LONG_TITLE or any(len(word) > LONG_TITLE / 2.5 for word in name.split()):
        classes += " wordy"
    return Cover(name, image_url, classes, f"scene-{seed % SCENES}")


@lru_cache(maxsize=PARTS_REMEMBERED)
def _drawn(template: str, **context: Hashable) -> SafeString:
    """The same games stand on many people's pages. A part shows only its key, so none goes stale."""
    return render_to_string(template, context)


def signed(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")
