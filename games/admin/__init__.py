from games.admin import games, refreshes, tags, uploads

__all__ = ["games", "refreshes", "tags", "uploads"]
