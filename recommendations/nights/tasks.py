from celery import shared_task

from recommendations.nights.hosting import delete_expired


@shared_task
def delete_expired_nights() -> None:
    delete_expired()
