"""The model that this process answers from: the live build, plus catalogue edits made since."""

import logging
import threading
import time
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from games.models import Game, Revision
from recommendations.builds import open_live
from recommendations.catalogue import refreshed
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.model import Model
from recommendations.models import Build

logger = logging.getLogger(__name__)

# A running import changes more games than this again and again; catching up each time would stall every page.
BULK_CHANGE, SECONDS_BETWEEN_BULK_CHANGES = 200, 30


class Version(NamedTuple):
    series: UUID | None
    revision: int
    build: UUID | None


@dataclass(frozen=True)
class _Held:
    version: Version
    model: Model
    since: float


_held: _Held | None = None
_lock = threading.Lock()


def live_model() -> Model:
    """Ask once for each request. While one thread catches up, the others answer from the model before."""
    global _held
    version, held = _version(), _held
    if held and held.version.series != version.series:
        held = None
    if held and (held.version == version or _can_wait(held, version)):
        return held.model
    if not _lock.acquire(blocking=held is None):
        assert held
        return held.model
    try:
        if not _held or _held.version != version:
            _held = _Held(version, _catch_up(held, version), time.monotonic())
        return _held.model
    finally:
        _lock.release()


def _version() -> Version:
    series, revision = Revision.objects.filter(pk=1).values_list("series", "number").first() or (None, 0)
    return Version(series, revision, Build.published().values_list("label", flat=True).first())


def _can_wait(held: _Held, version: Version) -> bool:
    return (
        held.version.build == version.build
        and time.monotonic() - held.since < SECONDS_BETWEEN_BULK_CHANGES
        and Game.objects.filter(revision__gt=held.version.revision)[BULK_CHANGE:].exists()
    )


def _catch_up(held: _Held | None, version: Version) -> Model:
    model = held.model if held else Model(Catalogue.empty())
    if not held or held.version.build != version.build:
        try:
            model = opened[1] if (opened := open_live()) else Model(model.catalogue)
        except OSError:
            logger.exception("Cannot copy the live build to this machine; answering without it.")
    catalogue = refreshed(model.catalogue)
    return model if catalogue is model.catalogue else replace(model, catalogue=catalogue, label="")
