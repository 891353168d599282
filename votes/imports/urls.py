from django.urls import path

from votes.imports import views

urlpatterns = [
    path("imports/", views.imports, name="imports"),
    path("keep/<str:slug>/imports/", views.imports, name="library_imports"),
    path("imports/<int:pk>/", views.report, name="import"),
    path("imports/<int:pk>/choices/", views.choices, name="import_choices"),
    path("imports/<int:pk>/choices/<int:row_id>/", views.choices, name="import_choice"),
    path("imports/<int:pk>/departures/", views.departures, name="import_departures"),
    path("imports/<int:pk>/undo/", views.undo, name="undo_import"),
]
