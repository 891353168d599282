from django.urls import path

from votes import views

urlpatterns = [path("votes/", views.my_votes, name="my_votes"), path("votes/<int:game_id>/", views.vote, name="vote")]
