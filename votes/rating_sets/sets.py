"""Adding, removing and reading rating sets."""

import hashlib
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from django.core.files import File
from django.db import transaction

from bgrec.shared.errors import Refused
from bgrec.shared.files import Source
from games.models import Game
from votes.rating_sets.columns import Columns, Ratings, combine, contradict
from votes.rating_sets.models import PseudonymKey, RatingSet
from votes.rating_sets.reading import Dropped, read_file


@dataclass(frozen=True)
class Report:
    rating_set: RatingSet
    is_new: bool
    dropped: Dropped
    unknown_games: int
    their_ratings: int

    def __str__(self) -> str:
        kept = self.rating_set
        size = f"ratings: {kept.ratings:,}; people: {kept.people:,}; games: {kept.games:,}"
        outcome = "Added the rating set" if self.is_new else "Nothing added: these ratings are already here as"
        lines = [*self.dropped.sentences(), f"{outcome} “{kept}” ({size})."]
        if kept.apart:
            lines.append("Its names are also in an earlier set, with other ratings, so they count as other people.")
        if self.unknown_games:
            lines.append(
                f"The catalogue lacks {self.unknown_games:,} of its games. "
                f"Their ratings ({self.their_ratings:,}) are kept, and count once it has them."
            )
        return "\n".join(lines)


def import_ratings(source: Source, name: str, progress: Callable[[int], object] = lambda lines: None) -> Report:
    """Keep a file's ratings as a set, unless a set has exactly these already."""
    columns, dropped = read_file(source, PseudonymKey.current(), progress)
    if not len(columns.rating):
        raise Refused(" ".join(["The file has no usable rating.", *dropped.sentences()]))
    bgg_ids, counts = np.unique(columns.bgg_id, return_counts=True)
    rating_set, is_new = _store(columns, name, games=len(bgg_ids))
    known = list(Game.catalogued().exclude(bgg_id=None).values_list("bgg_id", flat=True))
    unknown = counts[~np.isin(bgg_ids, np.array(known, np.int64))]
    return Report(rating_set, is_new, dropped, len(unknown), int(unknown.sum()))


def remove_set(rating_set: RatingSet) -> None:
    file = rating_set.file
    rating_set.delete()
    transaction.on_commit(lambda: file.delete(save=False))


def read_ratings() -> Ratings:
    """All sets as one. Where two have a person's rating of the same game, the later set wins."""
    columns = _combined()
    return Ratings(columns.person, columns.bgg_id, columns.rating)


def fingerprint() -> str:
    """Changes whenever `read_ratings` would, at the cost of one small query."""
    digests = RatingSet.objects.order_by("pk").values_list("digest", flat=True)
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def _combined() -> Columns:
    return combine([_load(rating_set) for rating_set in RatingSet.objects.order_by("pk")])


def _store(columns: Columns, name: str, games: int) -> tuple[RatingSet, bool]:
    digest = columns.digest()
    if existing := RatingSet.objects.filter(digest=digest).first():
        return existing, False
    apart = RatingSet.objects.exists() and contradict(_combined(), columns)
    # The file goes first, and outside any transaction: it can be large, and a row must never lack it.
    file = RatingSet().file
    with tempfile.TemporaryFile() as content:
        np.savez(content, allow_pickle=False, **columns._asdict())
        file.save(f"{digest}.npz", File(content), save=False)
    sizes = {"ratings": len(columns.rating), "people": len(columns.pseudonym), "games": games}
    rating_set, is_new = RatingSet.objects.get_or_create(
        digest=digest, defaults={"name": name[:255], "file": file.name, "apart": apart, **sizes}
    )
    if rating_set.file.name != file.name:  # another import of the same ratings finished first
        file.delete(save=False)
    return rating_set, is_new


def _load(rating_set: RatingSet) -> Columns:
    try:
        with rating_set.file.open("rb") as file, np.load(file) as arrays:
            columns = Columns(*(arrays[name] for name in Columns._fields))
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise Refused(
            f"The file of the rating set “{rating_set}” is missing or damaged. "
            "Restore it, or remove the set and import it again."
        ) from error
    salt = np.uint64(int(rating_set.digest[:16], 16) if rating_set.apart else 0)
    return columns._replace(pseudonym=columns.pseudonym ^ salt)
