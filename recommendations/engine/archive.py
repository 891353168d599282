"""A tree of dataclasses as one file of plain arrays and JSON, read by mapping it into memory."""

import json
import mmap
import struct
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import IO, Any, TypeVar, get_args, get_type_hints

import numpy as np

from recommendations.engine.arrays import Rows

T = TypeVar("T")

_ALIGNMENT = 64
_FOOTER = struct.Struct("<Q")  # where the JSON that follows the arrays begins


def save(value: object, file: IO[bytes]) -> None:
    layout = json.dumps(_write(value, file))
    footer = _FOOTER.pack(file.tell())
    file.write(layout.encode() + footer)


def load(kind: type[T], path: Path) -> T:
    """The arrays are read-only, and shared with every other process that loads the file."""
    with path.open("rb") as file:
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    (start,) = _FOOTER.unpack(memory[-_FOOTER.size :])
    return _read(kind, json.loads(memory[start : -_FOOTER.size]), memory)


def _write(value: Any, file: IO[bytes]) -> dict[str, Any]:
    if is_dataclass(value):
        return {"fields": {part.name: _write(getattr(value, part.name), file) for part in fields(value)}}
    if isinstance(value, Rows):
        return {
            "rows": [_write(part, file) for part in (value.data, value.indices, value.indptr)],
            "shape": [int(n) for n in value.shape],
        }
    if isinstance(value, np.ndarray):
        file.write(bytes(-file.tell() % _ALIGNMENT))
        layout = {"offset": file.tell(), "dtype": value.dtype.str, "shape": value.shape}
        file.write(value.tobytes())
        return layout
    return {"value": value.item() if isinstance(value, np.generic) else value}


def _read(kind: Any, layout: dict[str, Any], memory: mmap.mmap) -> Any:
    if "fields" in layout:
        kind = next(option for option in (kind, *get_args(kind)) if is_dataclass(option))
        hints = get_type_hints(kind)
        return kind(**{name: _read(hints[name], part, memory) for name, part in layout["fields"].items()})
    if "rows" in layout:
        return Rows(tuple(_read(None, part, memory) for part in layout["rows"]), tuple(layout["shape"]))
    if "offset" in layout:
        return np.ndarray(layout["shape"], layout["dtype"], memory, layout["offset"])
    return layout["value"]
