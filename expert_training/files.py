"""Pair ratings as a table, in and out."""

from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from bgrec.shared.errors import Refused
from bgrec.shared.exports import write_table
from bgrec.shared.files import MB, Source
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import Row, read_table
from expert_training.models import Expert, PairRating
from expert_training.ratings import Pair, check, store
from games.lookup import game_ids_by_bgg_id

COLUMNS = {"expert": [], "enjoyed_id": [], "suggested_id": [], "strength": ["rating"]}
MAX_BYTES, MAX_ROWS, MAX_EXPERTS = 50 * MB, 200_000, 1000
MAX_NAME = 150
PROBLEMS_SHOWN = 20


@dataclass
class Report:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        summary = (
            f"Pair ratings: {self.added:,} added, {self.changed:,} changed, {self.unchanged:,} already here, "
            f"{len(self.problems):,} refused."
        )
        more = len(self.problems) - PROBLEMS_SHOWN
        return "\n".join([summary, *self.problems[:PROBLEMS_SHOWN], *[f"And {more:,} more."] * (more > 0)])


def import_pairs(source: Source) -> Report:
    """A row replaces that expert's earlier answer, in the file or on the site. Bad rows spare the rest."""
    report, games = Report(), game_ids_by_bgg_id()
    answers: dict[tuple[str, Pair], float] = {}
    for count, row in enumerate(read_table(source, COLUMNS, limit=MAX_BYTES)):
        if count == MAX_ROWS:
            raise Refused(f"The file has more than the limit of {MAX_ROWS:,} rows. Split it.")
        try:
            name, pair, strength = _parse(row, games)
            answers[name, pair] = strength
        except Refused as refusal:
            report.problems.append(str(refusal))
    with transaction.atomic():
        experts = _experts(list(dict.fromkeys(name for name, _ in answers)))
        given = {(experts[name], *pair): strength for (name, pair), strength in answers.items()}
        rows = PairRating.answered().filter(expert__in=experts.values())
        held = {row[:3]: row[3] for row in rows.values_list("expert", "enjoyed", "suggested", "strength")}
        news = {key: strength for key, strength in given.items() if held.get(key) != strength}
        store(
            PairRating(expert_id=expert, enjoyed_id=enjoyed, suggested_id=suggested, strength=strength)
            for (expert, enjoyed, suggested), strength in news.items()
        )
    report.changed = len(news.keys() & held.keys())
    report.added, report.unchanged = len(news) - report.changed, len(given) - len(news)
    return report


def export_pairs(out: Any, ratings: QuerySet[PairRating]) -> None:
    """Skipped pairs are left out. A game without a BGG id has only its name, which an import reports."""
    names = {expert.pk: str(expert) for expert in Expert.objects.select_related("user")}
    columns = ("enjoyed__bgg_id", "suggested__bgg_id", "strength", "enjoyed__name", "suggested__name")
    rows = ratings.filter(strength__isnull=False).order_by("pk").values_list("expert", *columns)
    write_table(out, [*COLUMNS, "enjoyed", "suggested"], ([names[row[0]], *row[1:]] for row in rows))


def _parse(row: Row, games: dict[int, int]) -> tuple[str, Pair, float]:
    def game(cell: str) -> int:
        if (bgg_id := whole_number(cell)) not in games:
            raise Refused(f"The catalogue has no game with the BGG id {bgg_id}.")
        return games[bgg_id]

    def strength(cell: str) -> float:
        check(pair, value := decimal_number(cell))
        return value

    pair = Pair(row.parse("enjoyed_id", game), row.parse("suggested_id", game))
    return row.parse("expert", _name), pair, row.parse("strength", strength)


def _name(cell: str) -> str:
    # An export puts an apostrophe before a name that a spreadsheet would take for a formula.
    name = " ".join(cell.removeprefix("'").split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"An expert needs a name of up to {MAX_NAME} characters.")
    return name


def _experts(names: list[str]) -> dict[str, int]:
    """Each name's expert, in any letter case. A new one gets no account, even if a member has that name."""
    if len(names) > MAX_EXPERTS:
        raise Refused(f"The file names more than the limit of {MAX_EXPERTS:,} experts. Are they all experts?")
    ids = {_name(str(expert)).casefold(): expert.pk for expert in Expert.objects.select_related("user")}
    for name in names:
        if name.casefold() not in ids:
            ids[name.casefold()] = Expert.objects.get_or_create(name=name)[0].pk
    return {name: ids[name.casefold()] for name in names}
