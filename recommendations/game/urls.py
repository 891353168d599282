from django.urls import path

from recommendations.game import more, views

urlpatterns = [
    path("games/<int:pk>/", views.game_page, name="game"),
    path("games/like/", more.more_like, name="more_like"),
]
