from django.core.cache import caches
from django.http import HttpRequest

from games.models import Game

CREDIT_SECONDS = 60


def credit(request: HttpRequest) -> dict[str, object]:
    # Left uncalled, so that only templates that show the credit pay for it.
    return {"credits_bgg": credits_bgg}


def credits_bgg() -> bool:
    """Whether the catalogue holds BoardGameGeek's data, and not only our own estimates."""
    imported = Game.objects.filter(bgg_id__isnull=False, estimated=False)
    return bool(caches["local"].get_or_set("credits-bgg", imported.exists, CREDIT_SECONDS))
