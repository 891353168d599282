from django.apps import AppConfig


class ExpertTrainingConfig(AppConfig):
    name = "expert_training"
    verbose_name = "Experts"
