from django.urls import path

from recommendations.friends import views

urlpatterns = [path("friends/", views.friends, name="friends")]
