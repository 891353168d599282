from games.admin import games, tags, uploads

__all__ = ["games", "tags", "uploads"]
