import re
import unicodedata

_SILENT = re.compile(r"[\u0300-\u036f'’ʼ`]")
_WORD = re.compile(r"[^\W_]+")


def normalise(text: str) -> str:
    """The words of `text` without case, accents or punctuation: "Memoir '44" gives "memoir 44"."""
    return " ".join(_WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())))
