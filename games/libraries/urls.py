from django.urls import path

from games.libraries import views

urlpatterns = [
    path("keep/<str:slug>/", views.copies, name="library_copies"),
    path("keep/<str:slug>/copies/<int:pk>/", views.copy, name="library_copy"),
    path("keep/<str:slug>/copies/<int:pk>/loan/", views.loan, name="library_loan"),
    path("keep/<str:slug>/games/new/", views.unlisted_game, name="library_new_game"),
    path("keep/<str:slug>/games/<int:pk>/", views.unlisted_game, name="library_game"),
    path("keep/<str:slug>/members/", views.members, name="library_members"),
    path("membership/join/<slug:token>/", views.invitation, name="library_invitation"),
    path("membership/leave/<str:slug>/", views.leave, name="leave_library"),
]
