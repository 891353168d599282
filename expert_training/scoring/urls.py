from django.urls import path

from expert_training.scoring import views

urlpatterns = [
    path("scoring/", views.attributes, name="scoring_tables"),
    path("scoring/tags/", views.tags, name="scoring_tags"),
    path("scoring/gateways/", views.gateways, name="scoring_gateways"),
    path("scoring/gateways/<int:pk>/", views.mark_gateway, name="mark_gateway"),
    path("scoring/history/", views.history, name="scoring_history"),
]
