from games.search.tags import search_tags
from games.search.titles import search_titles, title_index

__all__ = ["search_tags", "search_titles", "title_index"]
