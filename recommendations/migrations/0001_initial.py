import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Threshold",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("votes", models.PositiveIntegerField(help_text="Null asks for untested games only.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Build",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, editable=False, max_length=200)),
                ("progress", models.FloatField(default=0, editable=False, help_text="From 0 to 1.")),
                ("error", models.TextField(blank=True, editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "heard_at",
                    models.DateTimeField(editable=False, help_text="The worker's last sign of life.", null=True),
                ),
                (
                    "interruptions",
                    models.PositiveSmallIntegerField(
                        default=0, editable=False, help_text="How often a worker has died on it."
                    ),
                ),
                ("label", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "inputs",
                    models.CharField(
                        editable=False, help_text="A digest of the site's data as it began.", max_length=64
                    ),
                ),
                (
                    "votes_digest",
                    models.CharField(editable=False, help_text="Equal digests learn the same taste.", max_length=64),
                ),
                ("format", models.PositiveSmallIntegerField(editable=False, null=True)),
                ("file", models.FileField(editable=False, upload_to="builds")),
                ("checksum", models.CharField(editable=False, max_length=64)),
                ("games", models.PositiveIntegerField(default=0, editable=False)),
                ("people", models.PositiveIntegerField(default=0, editable=False)),
                ("votes", models.PositiveBigIntegerField(default=0, editable=False)),
                (
                    "quality",
                    models.JSONField(editable=False, help_text="Null with too few people to hold any out.", null=True),
                ),
                ("seconds", models.FloatField(default=0, editable=False)),
                ("published_at", models.DateTimeField(db_index=True, editable=False, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.Value(1),
                        condition=models.Q(("state__in", ["waiting", "running"])),
                        name="one_training_at_a_time",
                    )
                ]
            },
        ),
        migrations.CreateModel(
            name="Pardon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pardons",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("user", "game"), name="one_pardon_per_game")]},
        ),
    ]
