from django.urls import path

from recommendations.finder import previews, search, views

urlpatterns = [
    path("", views.finder, name="finder"),
    path("search/", search.search, name="search"),
    path("search/suggest/", search.suggest, name="suggest"),
    path("tags/suggest/", search.suggest_tags, name="suggest_tags"),
    path("tags/<int:pk>/", search.tag_page, name="tag"),
    path("scoring/attributes/<slug:key>/", previews.edit_attribute, name="scoring_attribute"),
    path("scoring/tags/<int:pk>/", previews.edit_tag, name="scoring_tag"),
    path("scoring/history/<int:pk>/", previews.go_back, name="scoring_go_back"),
]
