"""The model that this process answers from: the live build, plus catalogue edits made since."""

import threading
import time
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.db.models import Subquery

from bgrec.shared.prepared import Prepared
from games.models import Revision
from recommendations.builds import open_live
from recommendations.catalogue import changed_since, followed
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.model import Model
from recommendations.models import Build

# A running import changes more games than this again and again; catching up each time would stall every page.
BULK_CHANGE, SECONDS_BETWEEN_BULK_CHANGES = 200, 30
SECONDS_BETWEEN_COPIES = 10


class Version(NamedTuple):
    series: object
    revision: int
    build: UUID | None


@dataclass(frozen=True)
class _Held:
    version: Version
    model: Model
    whole: Catalogue  # what the model's own is patched from
    since: float
    opened: UUID | None  # Not version.build, if that could not be copied to this machine.

    @property
    def is_behind(self) -> bool:
        return self.opened != self.version.build

    @property
    def should_retry(self) -> bool:
        return self.is_behind and time.monotonic() - self.since > SECONDS_BETWEEN_COPIES


_VERSION = Prepared(
    lambda pk: Revision.objects.filter(pk=pk).values_list(
        "series", "number", Subquery(Build.published().values("label")[:1])
    )
)

_held: _Held | None = None
_lock = threading.Lock()


def live_model() -> Model:
    """Ask once for each request. While one thread catches up, the others answer from the model before."""
    global _held
    version, held = _version(), _held
    if held and held.version.series != version.series:
        held = None
    if held and not held.should_retry and (held.version == version or _can_wait(held, version)):
        return held.model
    if not _lock.acquire(blocking=held is None):
        assert held
        return held.model
    try:
        if not _held or _held.version != version or _held.should_retry:
            _held = _catch_up(held, version)
        return _held.model
    finally:
        _lock.release()


def is_behind() -> bool:
    """Whether this process has had to do without the live build."""
    live_model()
    return bool(_held and _held.is_behind)


def _version() -> Version:
    for series, revision, label in _VERSION.rows(1):
        return Version(series, revision, label and UUID(str(label)))
    return Version(None, 0, None)  # The catalogue has never held a game, so a build has nothing to add.


def _can_wait(held: _Held, version: Version) -> bool:
    return (
        held.version.build == version.build
        and time.monotonic() - held.since < SECONDS_BETWEEN_BULK_CHANGES
        and changed_since(held.version.revision)[BULK_CHANGE:].exists()
    )


def _catch_up(held: _Held | None, version: Version) -> _Held:
    model, opened = (held.model, held.opened) if held else (Model(Catalogue.empty()), None)
    whole = held.whole if held else model.catalogue
    if opened != version.build:
        if found := open_live():
            if found[0].label != opened:
                model, whole, opened = found[1], found[1].catalogue, found[0].label
        elif not Build.published().exists():
            model, opened = Model(model.catalogue), None
    whole, catalogue = followed(whole, model.catalogue)
    if catalogue is not model.catalogue:
        model = replace(model, catalogue=catalogue, label="")
    return _Held(version, model, whole, time.monotonic(), opened)
