from django.apps.registry import Apps
from django.db import migrations

from expert_training.scoring.tables import STARTING_RULES


def seed(apps: Apps, schema_editor: object) -> None:
    row = apps.get_model("scoring", "AttributeRow")
    row.objects.bulk_create(row(key=key, **rule._asdict()) for key, rule in STARTING_RULES.items())


class Migration(migrations.Migration):
    dependencies = [("scoring", "0001_initial")]
    operations = [migrations.RunPython(seed, migrations.RunPython.noop)]
