import re
import unicodedata

_SILENT = re.compile(r"[\u0300-\u036f'’‘ʼ`´™®©]")
_WORD = re.compile(r"[^\W_]+")
# Unicode counts these as letters of their own, so it does not split their accents off.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def normalise(text: str) -> str:
    """The words of `text` without case, accents or punctuation: "Memoir '44" gives "memoir 44"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _SILENT.sub("", text)).casefold().translate(_PLAIN)
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", _SILENT.sub("", text.lower()))))
