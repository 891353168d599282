import subprocess
import sys

from celery import shared_task
from django.conf import settings

from recommendations import similar_sets
from recommendations.live import live_model
from recommendations.models import Build
from recommendations.training.schedule import request_training, training_is_due

SECONDS_TO_WAIT = 120  # The schedule will have sent another by then.


@shared_task
def train(build_id: int) -> None:
    """In a process of its own, which holds no page's GIL, and gives its memory back when it ends."""
    if not Build.unattended().filter(pk=build_id).exists():
        return
    if subprocess.call([sys.executable, "-m", "bgrec", "train", "--build", str(build_id)]) < 0:
        Build.presume_dead(build_id)  # A signal ended it, perhaps for lack of memory.


@shared_task
def retrain_if_changed() -> None:
    if training_is_due():
        request_training().enqueue()
    elif settings.REDIS_URL:
        write_similar_sets.apply_async(expires=SECONDS_TO_WAIT)


@shared_task
def write_similar_sets() -> None:
    similar_sets.write(live_model())
