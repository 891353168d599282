from django.urls import path

from votes.shelves import views

urlpatterns = [path("shelf/", views.shelf, name="shelf"), path("shelf/<int:game_id>/", views.shelve, name="shelve")]
