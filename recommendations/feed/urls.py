from django.urls import path

from recommendations.feed import hidden, taste, views, welcome

urlpatterns = [
    path("feed/", views.feed, name="feed"),
    path("feed/threshold/", views.threshold, name="threshold"),
    path("welcome/", welcome.welcome, name="welcome"),
    path("welcome/progress/", welcome.progress, name="welcome_progress"),
    path("hidden/", hidden.hidden, name="hidden"),
    path("taste/", taste.taste, name="taste"),
    path("games/<int:game_id>/dismiss/", hidden.dismiss, name="dismiss"),
    path("games/<int:game_id>/pardon/", hidden.pardon, name="pardon"),
    path("games/<int:game_id>/effect/", views.effect, name="effect"),
]
