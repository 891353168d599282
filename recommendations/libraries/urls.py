from django.urls import path

from recommendations.libraries import views

urlpatterns = [
    path("libraries/", views.libraries, name="libraries"),
    path("libraries/<str:slug>/", views.library, name="library"),
    path("libraries/<str:slug>/poster/", views.poster, name="library_poster"),
    path("keep/<str:slug>/buy/", views.buy, name="library_buy"),
]
