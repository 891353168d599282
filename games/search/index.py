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
ONE_TYPO_FROM, TWO_TYPOS_FROM = 4, 9  # letters in a word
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
        self.word_counts = np.array([title.count(" ") + 1 for title in titles], np.int16)

        unspaced = [title.replace(" ", "").encode() for title in titles]
        self.hashes = np.array([hash(title) for title in unspaced], np.int64)
        self.text = b"\n".join(unspaced)
        self.ends = np.cumsum([len(title) + 1 for title in unspaced])

        # The titles with word i are postings[starts[i]:starts[i + 1]]; those with a prefix are one slice too.
        numbers: dict[str, int] = {}
        used = np.fromiter((numbers.setdefault(w, len(numbers)) for t in titles for w in t.split()), np.int32)
        self.words = sorted(numbers)
        used = np.argsort([numbers[word] for word in self.words])[used]
        self.postings = np.repeat(np.arange(len(titles), dtype=np.int32), self.word_counts)[np.argsort(used)]
        self.starts = np.concatenate([[0], np.cumsum(np.bincount(used))])
        self.lengths = np.array([len(word) for word in self.words], np.int16)
        self.letters = _letter_sets(self.words)

    def search(self, text: str, limit: int, without: Collection[int] = ()) -> list[Hit]:
        """Hits that include the best `limit` games outside `without`. A game may have several."""
        words = words_of(text)
        if not words or not self.words:
            return []
        unspaced = "".join(words).encode(errors="replace")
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

        for place, (word, mask) in enumerate(zip(words, masks, strict=True), 1):
            for near in self._near(word, unfinished=place == len(words)):
                mask[self.postings[self.starts[near] : self.starts[near + 1]]] = True
        loose = np.flatnonzero(np.logical_and.reduce(masks))
        hits += best(loose, LOOSE)
        hits += best(loose[self.word_counts[loose] == len(words)], LOOSE, WHOLE_WITH_TYPO)
        return hits + best(self._containing(unspaced), LOOSE, INSIDE_A_WORD)

    def _starting(self, prefix: str) -> range:
        return range(bisect_left(self.words, prefix), bisect_left(self.words, prefix + "\U0010ffff"))

    def _titles_with(self, words: range) -> Mask:
        mask = np.zeros(len(self.game_ids), np.bool_)
        mask[self.postings[self.starts[words.start] : self.starts[words.stop]]] = True
        return mask

    def _containing(self, unspaced: bytes) -> Iterator[int]:
        found = self.text.find(unspaced) if len(unspaced) >= 3 else -1
        while found >= 0:
            title = int(np.searchsorted(self.ends, found, "right"))
            yield title
            found = self.text.find(unspaced, self.ends[title])

    def _near(self, word: str, unfinished: bool) -> Iterator[int]:
        """The words that `word` could be a typo for or, if it is unfinished, for the start of."""
        if len(word) < ONE_TYPO_FROM - 1 or word.isdecimal():
            return
        typos = 1 + (len(word) >= TWO_TYPOS_FROM)
        # A typo adds one letter to a word's set and takes one away, at most. That rules out nearly all.
        alike = np.flatnonzero(np.bitwise_count(self.letters ^ _letter_sets([word])[0]) <= 2 * typos)
        lengths = self.lengths[alike]
        alike = alike[(abs(lengths - len(word)) <= typos) & (np.maximum(lengths, len(word)) >= ONE_TYPO_FROM)]
        choices = {number: self.words[number] for number in alike.tolist()}
        yield from _within(typos, word, choices)
        if unfinished and len(word) > ONE_TYPO_FROM:
            yield from _within(1, word, {n: self.words[n][: len(word)] for n in self._starting(word[:3])})


def _within(typos: int, word: str, choices: dict[int, str]) -> list[int]:
    return [
        match[2]
        for match in process.extract(word, choices, scorer=OSA.distance, score_cutoff=typos, limit=None)
    ]


def _letter_sets(words: list[str]) -> NDArray[np.uint64]:
    """Each word's letters as bits."""
    if not words:
        return np.zeros(0, np.uint64)
    codes = np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    starts = np.cumsum([0, *map(len, words[:-1])])
    return np.bitwise_or.reduceat(np.uint64(1) << codes % np.uint64(64), starts)
