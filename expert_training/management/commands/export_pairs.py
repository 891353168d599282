from typing import Any

from django.core.management.base import BaseCommand

from expert_training.files import export_pairs
from expert_training.models import PairRating


class Command(BaseCommand):
    help = "Print every pair rating as CSV that import_pairs reads."

    def handle(self, *args: Any, **options: Any) -> None:
        export_pairs(self.stdout, PairRating.objects.all())
