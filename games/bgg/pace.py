"""One rate limit for every process on every machine: a row, and the database's clock."""

import random
from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Now

from bgrec.shared.errors import Refused
from games.bgg.waiting import NotYet
from games.models import BggPace

GAP = timedelta(seconds=5)
LONGEST_CALL = timedelta(minutes=2)  # after which its worker is taken for dead
LONGEST_PAUSE = timedelta(hours=1)
MAX_SETBACKS = 8  # in a row, which takes about twenty minutes

_row = BggPace.objects.filter(pk=1)


def take_turn() -> None:
    """Raises NotYet unless the caller may call now. It must then end its turn."""
    BggPace.objects.get_or_create(pk=1)
    if not _row.filter(next_call_at__lte=Now()).update(next_call_at=Now() + LONGEST_CALL):
        due, now = _row.values_list("next_call_at", Now()).get()
        # A call in progress ends well before its allowance. The jitter keeps one job from taking every turn.
        wait = min(max(due - now, timedelta()), GAP) + random.random() * GAP / 20
        raise NotYet("Waiting for a turn to ask BoardGameGeek", wait.total_seconds())


def end_turn() -> None:
    _row.update(next_call_at=Now() + GAP, setbacks=0)


def back_off(cause: str, at_least: timedelta) -> NotYet:
    """End a turn that BGG throttled or missed. Everybody waits, twice as long each time."""
    setbacks = _row.get().setbacks + 1
    pause = min(max(GAP * 2**setbacks, at_least), LONGEST_PAUSE)
    _row.update(next_call_at=Now() + pause, setbacks=(F("setbacks") + 1) % MAX_SETBACKS)
    if setbacks == MAX_SETBACKS:
        raise Refused(f"BoardGameGeek {cause}, {MAX_SETBACKS} times in a row. Try again later.")
    return NotYet(f"BoardGameGeek {cause}. Trying again soon", pause.total_seconds())
