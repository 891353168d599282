from django.urls import path

from bgrec.privacy import views

urlpatterns = [
    path("export/collection.csv", views.export_collection, name="export_collection"),
    path("export/everything.json", views.export_everything, name="export_everything"),
    path("delete/", views.delete_account, name="delete_account"),
]
