from django.apps import AppConfig


class RatingSetsConfig(AppConfig):
    name = "votes.rating_sets"
    verbose_name = "Rating sets"
