from django.urls import path

from votes.friends import views

urlpatterns = [
    path("friends/add/<slug:token>/", views.ask, name="friend_link"),
    path("friends/link/", views.renew_link, name="renew_friend_link"),
    path("friends/requests/<int:pk>/", views.answer, name="friend_request"),
    path("friends/<int:pk>/", views.change, name="friendship"),
]
