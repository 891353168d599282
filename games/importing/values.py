"""BGG's ways of writing values, which its API and the tables made from it share."""

import html
import re
from collections.abc import Iterable, Mapping

from bgrec.shared.errors import Refused

# BGG's subdomains, by the name of their ranking.
TYPES = {
    "strategygames": "Strategy",
    "familygames": "Family",
    "partygames": "Party",
    "thematic": "Thematic",
    "wargames": "Wargame",
    "abstracts": "Abstract",
    "childrensgames": "Children's",
    "cgs": "Customizable",
}

_UNKNOWN = {"", "not ranked", "n/a", "na", "nan", "null", "none", "-"}
_PLAYER_ANSWERS = ("Best", "Recommended", "Not Recommended")
PLAYER_COUNT = re.compile(r"[1-9][0-9]{0,4}\+?")
AGE = re.compile(r"[0-9]{1,2}")
_TEXT_LEVELS = ("No necessary", "Some necessary", "Moderate", "Extensive", "Unplayable")
_MAX_URL = 500

_BYTE = r"&#(?:12[89]|1[3-8]\d|19[01]);"
_ESCAPED_UTF8 = re.compile(
    rf"&#(?:19[4-9]|2[01]\d|22[0-3]);{_BYTE}|&#(?:22[4-9]|23\d);(?:{_BYTE}){{2}}|&#24[0-4];(?:{_BYTE}){{3}}"
)
# Only with its semicolon: in text that was escaped once, "R&D&copy" means what it says.
_ENTITY = re.compile(r"&#?\w{1,32};")
_UNPRINTABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BLANK_LINES = re.compile(r"\n\s*\n")


def is_unknown(text: str) -> bool:
    return text.strip().lower() in _UNKNOWN


def number(text: str | None, what: str) -> float | None:
    """None for zero and BGG's other ways to say "unknown"."""
    try:
        return None if text is None or is_unknown(text) else float(text) or None
    except ValueError:
        raise Refused(f"The {what} is “{text!s:.40}”, which is not a number.") from None


def whole(text: str | None, what: str) -> int | None:
    value = number(text, what)
    if value is not None and not value.is_integer():
        raise Refused(f"The {what} is “{text!s:.40}”, which is not a whole number.")
    return None if value is None else int(value)


def line(text: str | None) -> str:
    text = " ".join((text or "").split())
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def prose(text: str | None) -> str:
    """A description, less the second layer of escapes, in which UTF-8 may be spelled byte by byte."""
    text = _ESCAPED_UTF8.sub(_decode_bytes, text or "")
    text = text.replace("&#10;", "\n")
    for _ in range(2):  # A few descriptions were pasted in already escaped.
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    return _BLANK_LINES.sub("\n\n", _UNPRINTABLE.sub("", text)).strip()


def _decode_bytes(match: re.Match[str]) -> str:
    return bytes(map(int, re.findall(r"\d+", match[0]))).decode(errors="replace")


def image_url(text: str | None) -> str | None:
    url = line(text)
    url = f"https:{url}" if url.startswith("//") else url
    return url if url.startswith(("https://", "http://")) and len(url) <= _MAX_URL else None


def votes(text: str | None) -> int:
    if text is None or not (text.isdecimal() and len(text) < 10):
        raise Refused(f"A poll has “{text!s:.40}” votes, which is not a count.")
    return int(text)


def player_poll(rows: Iterable[tuple[str, Mapping[str, int]]]) -> dict[str, list[int]]:
    """`Game.player_poll`, from each player count's votes by answer."""
    return {
        players: [answers.get(answer, 0) for answer in _PLAYER_ANSWERS]
        for players, answers in rows
        if any(answers.values()) and PLAYER_COUNT.fullmatch(players)
    }


def age_poll(answers: Mapping[str, int]) -> dict[str, int]:
    ages = {answer.removesuffix(" and up"): count for answer, count in answers.items()}
    return {age: count for age, count in ages.items() if count and AGE.fullmatch(age)}


def text_level(answers: Mapping[str, int]) -> int | None:
    """The median answer of the language poll. Its `level` numbers run on through a reply, so words decide."""
    counts = [sum(n for answer, n in answers.items() if answer.startswith(words)) for words in _TEXT_LEVELS]
    levels = range(1, len(counts) + 1)
    return next(level for level in levels if 2 * sum(counts[:level]) >= sum(counts)) if any(counts) else None
