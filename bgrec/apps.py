from django.apps import AppConfig

from bgrec.celery import app


class SiteConfig(AppConfig):
    name = "bgrec"

    def ready(self) -> None:
        # Otherwise `current_app` is an unconfigured app on every thread but this one.
        app.set_default()
