import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="AttributeRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(help_text="One of attributes.ATTRIBUTES.", max_length=20, unique=True)),
                ("points", models.PositiveSmallIntegerField()),
                ("curve", models.JSONField(help_text="The percentage of the points at each of the attribute's steps.")),
                ("offered", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.UUIDField(default=uuid.uuid4)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("summary", models.TextField()),
                ("before", models.JSONField(help_text="All the tables, as they were.")),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"ordering": ["-pk"]},
        ),
        migrations.CreateModel(
            name="Gateway",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TagRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "offered",
                    models.BooleanField(help_text="None: if it is among the most played of its kind.", null=True),
                ),
                ("points", models.PositiveSmallIntegerField(help_text="None: those of its kind.", null=True)),
                ("meaning", models.CharField(blank=True, max_length=160)),
                (
                    "tag",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.tag"),
                ),
            ],
        ),
    ]
