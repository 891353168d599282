import subprocess
import sys

from celery import shared_task
from django.conf import settings

from recommendations import similar_sets
from recommendations.live import live_model
from recommendations.models import Build
from recommendations.training.schedule import request_training, training_is_due


@shared_task
def train(build_id: int) -> None:
    """In a process of its own, which holds no page's GIL, and gives its memory back when it ends."""
    if not Build.unattended().filter(pk=build_id).exists():
        return
    if code := subprocess.call([sys.executable, "-m", "bgrec", "train", "--build", str(build_id)]):
        Build.objects.filter(pk=build_id, state=Build.State.RUNNING).update(
            state=Build.State.FAILED,
            error=f"Training was stopped (exit status {code}), perhaps for lack of memory.",
        )


@shared_task
def retrain_if_changed() -> None:
    if training_is_due():
        request_training().enqueue()
    elif settings.REDIS_URL:
        write_similar_sets.delay()


@shared_task
def write_similar_sets() -> None:
    similar_sets.write(live_model())
