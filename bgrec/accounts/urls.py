from django.urls import include, path

from bgrec.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("first-staff/<token>/", views.first_staff, name="first_staff"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
    path("password/reset/", views.reset_password),
    path("", include("allauth.urls")),
]
