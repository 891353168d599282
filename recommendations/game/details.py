"""What the catalogue says of one game, ready to be shown."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bgrec.shared.pages import url_format
from bgrec.shared.prepared import Prepared
from games.labels import span, weight_label, year_label
from games.models import Game, Origin, Tag, Title
from recommendations.engine.catalogue import Catalogue
from recommendations.game.alike import Relatives

TAGS_SHOWN, RELATIVES_SHOWN, FEWEST_FOLDED = 8, 4, 3
OPENING_LENGTH = 400
TAG_TITLES = {
    Tag.Kind.DESIGNER: "Designers",
    Tag.Kind.TYPE: "Type",
    Tag.Kind.MECHANIC: "Mechanics",
    Tag.Kind.CATEGORY: "Themes",
    Tag.Kind.FAMILY: "Families",
    Tag.Kind.PUBLISHER: "Publishers",
}

_TAGS = Prepared(lambda pk: Tag.objects.filter(games=pk).order_by("key").values_list("pk", "kind", "name"))
_TITLES = Prepared(lambda pk: Title.objects.filter(game=pk).values_list("text"))


class Fact(NamedTuple):
    label: str
    value: str
    remark: str = ""


class Links(NamedTuple):
    """Addresses with their texts. Those beyond the first few are folded away."""

    title: str
    first: list[tuple[str, str]]
    rest: list[tuple[str, str]]

    @classmethod
    def of(cls, title: str, links: list[tuple[str, str]], shown: int) -> "Links":
        return cls(title, links, []) if len(links) < shown + FEWEST_FOLDED else cls(title, links[:shown], links[shown:])


class Seats(NamedTuple):
    """One row of the player poll, in per cent."""

    players: str
    verdict: str
    best: int
    fine: int  # best or recommended


def facts_of(game: Game) -> list[Fact]:
    minutes = span(game.min_minutes, game.max_minutes)
    facts = [
        Fact("Players", span(game.min_players, game.max_players)),
        Fact("Length", minutes and f"{minutes} min"),
        Fact("Age", f"{game.min_age}+" if game.min_age else ""),
    ]
    if game.weight:
        estimated = game.origins.get("weight") == Origin.ESTIMATE
        facts.append(
            Fact("Weight", weight_label(game.weight), "an estimate" if estimated else f"{game.weight:.1f} of 5")
        )
    if game.average and not game.estimated:
        count = game.ratings_count
        facts.append(
            Fact(
                "Rating",
                f"{game.average:.1f}",
                f"from {count:,} {'person' if count == 1 else 'people'}" if count else "",
            )
        )
    if game.rank:
        facts.append(Fact("BGG rank", f"{game.rank:,}"))
    return [fact for fact in facts if fact.value]


def folded(description: str) -> tuple[str, str]:
    """Its opening paragraphs, and the rest."""
    end = description.find("\n\n", OPENING_LENGTH)
    return (description, "") if end < 0 else (description[:end], description[end:].strip())


def titles_of(game: Game) -> list[str]:
    return sorted(text for (text,) in _TITLES.rows(game.pk))


def tags_of(game: Game) -> list[Links]:
    url, by_kind = url_format("tag"), defaultdict(list)
    for pk, kind, name in _TAGS.rows(game.pk):
        by_kind[kind].append((url.format(pk), name))
    return [
        Links.of(f"{title} (estimated)" if _is_estimate(game, kind) else title, by_kind[kind], TAGS_SHOWN)
        for kind, title in TAG_TITLES.items()
        if kind in by_kind
    ]


def links_to(relatives: Relatives, catalogue: Catalogue) -> list[Links]:
    url = url_format("game")
    groups = {
        "An expansion for": relatives.expands,
        "Other editions": relatives.editions,
        "Expansions": relatives.expansions,
    }
    return [
        Links.of(title, [(url.format(game), dated_name(catalogue, game)) for game in games], RELATIVES_SHOWN)
        for title, games in groups.items()
        if games
    ]


def dated_name(catalogue: Catalogue, game: int) -> str:
    name, year = catalogue.name(game), catalogue.facts.year[game]
    return f"{name} ({year_label(int(year))})" if np.isfinite(year) else name


def player_poll(game: Game) -> list[Seats]:
    rows = []
    for players in sorted(game.player_poll, key=lambda players: (int(players.rstrip("+")), players)):
        best, recommended, against = game.player_poll[players]
        if total := best + recommended + against:
            verdict = "No" if against >= best + recommended else "Best" if best > recommended else "Good"
            label = f"Over {players[:-1]}" if players.endswith("+") else players
            rows.append(Seats(label, verdict, round(100 * best / total), round(100 * (best + recommended) / total)))
    return rows


def age_poll(game: Game) -> list[tuple[int, int, int]]:
    """Each age that has votes, its votes, and those as a per cent of the most."""
    votes = sorted((int(age), count) for age, count in game.age_poll.items() if count)
    return [(age, count, round(100 * count / max(game.age_poll.values()))) for age, count in votes]


def _is_estimate(game: Game, kind: str) -> bool:
    # Who designed a game is a fact, wherever it came from.
    return kind != Tag.Kind.DESIGNER and game.origins.get(kind) == Origin.ESTIMATE
