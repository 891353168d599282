from django.urls import include, path

urlpatterns = [
    path("", include("recommendations.finder.urls")),
    path("", include("recommendations.feed.urls")),
    path("", include("recommendations.game.urls")),
    path("", include("recommendations.experts.urls")),
    path("", include("recommendations.libraries.urls")),
    path("", include("recommendations.nights.urls")),
    path("", include("recommendations.friends.urls")),
]
