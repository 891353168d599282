from games.models.catalogue import LETTERS, AwaitedLink, FormerTag, Game, Origin, Tag, Title
from games.models.jobs import BggPace, CatalogueRefresh, CatalogueUpload
from games.models.revisions import Revision

__all__ = [
    "LETTERS",
    "AwaitedLink",
    "BggPace",
    "CatalogueRefresh",
    "CatalogueUpload",
    "FormerTag",
    "Game",
    "Origin",
    "Revision",
    "Tag",
    "Title",
]
