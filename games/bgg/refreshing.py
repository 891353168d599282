"""Filling in and refreshing the catalogue from BGG."""

from collections.abc import Iterable

from games.bgg import client
from games.importing.store import store_records
from games.models import CatalogueRefresh


def start_refresh(bgg_ids: Iterable[int]) -> CatalogueRefresh:
    client.require_token()
    refresh = CatalogueRefresh.objects.create(bgg_ids=sorted(set(bgg_ids)))
    refresh.enqueue()
    return refresh


def run_refresh(refresh: CatalogueRefresh) -> None:
    """Carry on from the last call that was stored."""
    while batch := refresh.bgg_ids[refresh.asked : refresh.asked + client.MAX_IDS]:
        report = store_records(client.things(batch))
        refresh.asked += len(batch)
        refresh.problems += "".join(f"{problem}\n" for problem in report.problems)
        refresh.progress = refresh.asked / len(refresh.bgg_ids)
        refresh.save(update_fields=["asked", "problems", "progress"])
