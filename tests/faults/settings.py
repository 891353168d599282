"""The site's settings with shorter waits, for the processes that these tests start."""

from bgrec.settings import *  # noqa: F403
from bgrec.settings import CELERY_BEAT_SCHEDULE

JOB_PRESUMED_DEAD_SECONDS = 4
CELERY_BEAT_SCHEDULE["bgrec.tasks.requeue_unattended_jobs"]["schedule"] = 0.5
del CELERY_BEAT_SCHEDULE["recommendations.tasks.retrain_if_changed"]  # Tests decide when to train.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
