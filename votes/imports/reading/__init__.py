from votes.imports.reading.entries import Collection, Entry
from votes.imports.reading.sources import MAX_BYTES, read_collection

__all__ = ["MAX_BYTES", "Collection", "Entry", "read_collection"]
