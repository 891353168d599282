"""The Celery app, as `celery -A bgrec` finds it."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bgrec.settings")

app = Celery("bgrec")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
