from itertools import islice

from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def move(apps: Apps, schema_editor: object) -> None:
    """Members stay signed in, and visitors keep their votes."""
    old, new = apps.get_model("sessions", "Session"), apps.get_model("accounts", "Session")
    members = {str(pk): pk for pk in apps.get_model("accounts", "User").objects.values_list("pk", flat=True)}
    rows, decode = old.objects.values().iterator(), SessionStore().decode
    while batch := list(islice(rows, 2000)):
        new.objects.bulk_create(
            new(**row, user_id=members.get(decode(row["session_data"]).get("_auth_user_id", ""))) for row in batch
        )
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_session"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(move)]
