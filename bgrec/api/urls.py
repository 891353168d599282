from django.urls import include, path

from bgrec.api import views

urlpatterns = [
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke, name="revoke_token"),
    path("api/v1/", views.index, name="api_index"),
    path("api/v1/docs/", views.docs, name="api_docs"),
    path("api/v1/schema/", views.schema, name="api_schema"),
    path("api/v1/", include("bgrec.api.endpoints.urls")),
]
