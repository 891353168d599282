"""An immutable index of titles, in a few arrays."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bgrec.shared.text import normalise

MAX_WORDS = 16
# Lengths in letters, below which a loose match means nothing.
SHORTEST_WITH_TYPO, SHORTEST_UNFINISHED, TWO_TYPOS_FROM = 3, 5, 9
SHORTEST_PART = 3  # bytes, which is one Chinese character
OPTIONAL_WORDS = {"the", "and"}  # People add the first, and boxes print "&" for the second.
EXACT, WORDS, LOOSE = range(3)
# Among loose matches, how many times better known a title counts for matching in this way.
WHOLE_WITH_TYPO, INSIDE_A_WORD = 30, 10

Mask = NDArray[np.bool_]


class Entry(NamedTuple):
    fame: float
    game_id: int
    title: str


class Hit(NamedTuple):
    """Sorts best first."""

    tier: int
    obscurity: float
    game_id: int


def words_of(text: str) -> list[str]:
    """A title that is all punctuation is its own word."""
    return (normalise(text) or text).split()


class Index:
    """Titles are numbered from the best known, so the first matches found are the best."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        ordered = sorted(entries, key=lambda entry: (-entry.fame, entry.game_id))
        self.fame = np.array([entry.fame for entry in ordered], np.float64)
        self.game_ids = np.array([entry.game_id for entry in ordered], np.int64)
        titles = [" ".join(words_of(entry.title)) or "?" for entry in ordered]
        word_counts = np.array([title.count(" ") + 1 for title in titles], np.int16)

        self.title_shapes = _Shapes([title.replace(" ", "") for title in titles])
        unspaced = [title.replace(" ", "").encode() for title in titles]
        self.hashes = np.array([hash(title) for title in unspaced], np.int64)
        self.text = b"\n".join(unspaced)
        self.offsets = np.cumsum([0] + [len(title) + 1 for title in unspaced])

        # The titles with word i are postings[starts[i]:starts[i + 1]]; those with a prefix are one slice too.
        numbers: dict[str, int] = {}
        found = np.fromiter((numbers.setdefault(w, len(numbers)) for t in titles for w in t.split()), np.int32)
        self.words = sorted(numbers)
        used = np.argsort([numbers[word] for word in self.words])[found]
        self.postings = np.repeat(np.arange(len(titles), dtype=np.int32), word_counts)[np.argsort(used)]
        self.starts = np.concatenate([[0], np.cumsum(np.bincount(used))])
        self.word_shapes = _Shapes(self.words)

    def search(self, text: str, limit: int, without: Collection[int] = ()) -> list[Hit]:
        """Hits that include the best `limit` games outside `without`. A game may have several."""
        words = words_of(text)
        if not words or not self.words:
            return []
        whole = "".join(words)
        unspaced = whole.encode(errors="replace")
        words = [word for word in words[:-1] if word not in OPTIONAL_WORDS][:MAX_WORDS] + words[-1:]

        def best(titles: Iterable[int], tier: int, boost: float = 1) -> list[Hit]:
            hits: dict[int, Hit] = {}
            for title in titles:
                if len(hits) >= limit:
                    break
                if (game_id := int(self.game_ids[title])) not in hits and game_id not in without:
                    hits[game_id] = Hit(tier, -boost * float(self.fame[title]), game_id)
            return list(hits.values())

        masks = [self._titles_with(self._starting(word)) for word in words]
        hits = best(np.flatnonzero(self.hashes == hash(unspaced)), EXACT)
        hits += best(np.flatnonzero(np.logical_and.reduce(masks)), WORDS)
        if len({hit.game_id for hit in hits}) >= limit:
            return hits

        if len(whole) >= SHORTEST_WITH_TYPO:
            for place, (word, mask) in enumerate(zip(words, masks, strict=True), 1):
                for near in self._near_words(word, unfinished=place == len(words)):
                    mask[self.postings[self.starts[near] : self.starts[near + 1]]] = True
            hits += best(np.flatnonzero(np.logical_and.reduce(masks)), LOOSE)
            hits += best(self._near_titles(whole), LOOSE, WHOLE_WITH_TYPO)
        if len(unspaced) >= SHORTEST_PART:
            hits += best(self._containing(unspaced), LOOSE, INSIDE_A_WORD)
        return hits

    def _starting(self, prefix: str) -> range:
        return range(bisect_left(self.words, prefix), bisect_left(self.words, prefix + "\U0010ffff"))

    def _titles_with(self, words: range) -> Mask:
        mask = np.zeros(len(self.game_ids), np.bool_)
        mask[self.postings[self.starts[words.start] : self.starts[words.stop]]] = True
        return mask

    def _containing(self, unspaced: bytes) -> Iterator[int]:
        title = -1
        while (found := self.text.find(unspaced, self.offsets[title + 1])) >= 0:
            title = int(np.searchsorted(self.offsets, found, "right")) - 1
            yield title

    def _near_titles(self, whole: str) -> list[int]:
        """The titles that `whole`, without spaces, could be a typo for."""
        alike = self.title_shapes.alike(whole)
        return _typos_for(whole, {n: self.text[self.offsets[n] : self.offsets[n + 1] - 1].decode() for n in alike})

    def _near_words(self, word: str, unfinished: bool) -> list[int]:
        """The words that `word` could be a typo for or, if it is unfinished, for the start of."""
        if len(word) < 2 or word.isdecimal():
            return []
        near = _typos_for(word, {n: self.words[n] for n in self.word_shapes.alike(word)})
        if unfinished and len(word) >= SHORTEST_UNFINISHED:
            near += _typos_for(word, {n: self.words[n][: len(word)] for n in self._starting(word[:3])})
        return near


class _Shapes:
    """The length and the set of letters of many strings: enough to rule nearly all of them out."""

    def __init__(self, strings: list[str]) -> None:
        self.lengths = np.array([len(string) for string in strings], np.int16)
        codes = np.frombuffer("".join(strings).encode("utf-32-le", "replace"), np.uint32)
        self.letters = np.bitwise_or.reduceat(np.uint32(1) << codes % 32, np.cumsum(self.lengths) - self.lengths)

    def alike(self, string: str) -> list[int]:
        # A typo adds one letter to the set and takes one away, at most.
        typos = _allowed_typos(string)
        near = np.flatnonzero(np.bitwise_count(self.letters ^ _Shapes([string]).letters[0]) <= 2 * typos)
        return near[abs(self.lengths[near] - len(string)) <= typos].tolist()


def _allowed_typos(typed: str) -> int:
    return 2 if len(typed) >= TWO_TYPOS_FROM else 1


def _typos_for(typed: str, choices: dict[int, str]) -> list[int]:
    matches = process.extract(typed, choices, scorer=OSA.distance, score_cutoff=_allowed_typos(typed), limit=None)
    return sorted(number for _, _, number in matches)
