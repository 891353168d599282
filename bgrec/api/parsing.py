"""JSON that is safe to hand to forms and to either database."""

import re
from typing import IO, Any

from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.utils import json

from bgrec.shared.files import MB

MAX_JSON = 2 * MB
MAX_DEPTH = 8
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP = f"The JSON is nested deeper than the limit of {MAX_DEPTH} levels."


class JsonParser(parsers.JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        if len(content := stream.read(MAX_JSON + 1)) > MAX_JSON:
            raise ParseError(f"The JSON is larger than the limit of {MAX_JSON // MB} MB.")
        try:
            data = json.loads(content)
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
        _check(data, MAX_DEPTH)
        return data


def _check(value: Any, levels: int) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ParseError("Text cannot hold a NUL character or half of a surrogate pair.")
    if isinstance(value, dict | list):
        if not levels:
            raise ParseError(_TOO_DEEP)
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, levels - 1)
