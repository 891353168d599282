from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

from bgrec.health import examine
from games.models import Game

CREDIT_SECONDS = 60
_IMPORTED = Game.objects.filter(bgg_id__isnull=False, estimated=False)


def site(request: HttpRequest) -> dict[str, object]:
    # Functions are left uncalled, so that only the templates that use them pay for them.
    return {"credits_bgg": credits_bgg, "health": examine, "sign_up": settings.SIGN_UP}


def credits_bgg() -> bool:
    """Whether the catalogue holds BoardGameGeek's data, and not only our own estimates."""
    return bool(caches["local"].get_or_set("credits-bgg", _IMPORTED.exists, CREDIT_SECONDS))
