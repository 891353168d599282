from tests.games.bgg.server import bgg

__all__ = ["bgg"]
