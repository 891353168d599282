from django.urls import path

from recommendations.finder import search

urlpatterns = [
    path("tags/suggest/", search.suggest_tags, name="suggest_tags"),
]
