import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="BggPace",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("next_call_at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                ("setbacks", models.PositiveSmallIntegerField(default=0, help_text="Calls in a row that failed.")),
            ],
        ),
        migrations.CreateModel(
            name="CatalogueRefresh",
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
                ("not_before", models.DateTimeField(editable=False, null=True)),
                ("bgg_ids", models.JSONField()),
                ("asked", models.PositiveIntegerField(default=0, verbose_name="fetched so far")),
                ("problems", models.TextField(blank=True)),
            ],
            options={"verbose_name_plural": "catalogue refreshes"},
        ),
        migrations.CreateModel(
            name="CatalogueUpload",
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
                (
                    "file",
                    models.FileField(
                        help_text="BGG's XML replies, alone or in an archive, or a catalogue as CSV or .xlsx.",
                        max_length=300,
                        upload_to="catalogue-uploads/",
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=255)),
                ("outcome", models.TextField(blank=True, editable=False, verbose_name="report")),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.BigIntegerField(default=0)),
                (
                    "series",
                    models.UUIDField(default=uuid.uuid4, help_text="Differs once the database is emptied or replaced."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("mechanic", "Mechanic"),
                            ("category", "Category"),
                            ("family", "Family"),
                            ("designer", "Designer"),
                            ("publisher", "Publisher"),
                            ("type", "Type"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=300)),
                (
                    "key",
                    models.CharField(editable=False, help_text="The name without case or punctuation.", max_length=300),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("key", "kind"), name="one_tag_per_name")]},
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("bgg_id", models.PositiveIntegerField(blank=True, db_index=True, null=True, verbose_name="BGG id")),
                ("name", models.CharField(max_length=500)),
                (
                    "status",
                    models.CharField(
                        choices=[("listed", "Listed"), ("retired", "Retired"), ("unlisted", "Unlisted")],
                        default="listed",
                        max_length=10,
                    ),
                ),
                ("is_expansion", models.BooleanField(default=False)),
                ("year", models.SmallIntegerField(blank=True, null=True)),
                ("description", models.TextField(blank=True)),
                ("image_url", models.URLField(blank=True, max_length=500)),
                ("thumbnail_url", models.URLField(blank=True, max_length=500)),
                ("min_players", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("max_players", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "player_poll",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text='Votes for best, recommended and not: {"3": [8, 13, 1], "4+": [0, 0, 9]}.',
                    ),
                ),
                ("min_minutes", models.PositiveIntegerField(blank=True, null=True)),
                ("max_minutes", models.PositiveIntegerField(blank=True, null=True)),
                ("min_age", models.PositiveSmallIntegerField(blank=True, help_text="As on the box.", null=True)),
                (
                    "age_poll",
                    models.JSONField(blank=True, default=dict, help_text='Votes for each age: {"8": 1, "10": 7}.'),
                ),
                (
                    "text",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (1, "No text"),
                            (2, "A little text"),
                            (3, "Moderate text"),
                            (4, "Much text"),
                            (5, "Unplayable in another language"),
                        ],
                        null=True,
                        verbose_name="in-game text",
                    ),
                ),
                ("weight", models.FloatField(blank=True, help_text="From 1 (light) to 5 (heavy).", null=True)),
                ("ratings_count", models.PositiveIntegerField(blank=True, null=True)),
                ("average", models.FloatField(blank=True, null=True)),
                ("bayes_average", models.FloatField(blank=True, null=True)),
                ("rank", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "estimated",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="The ratings are guesses: good for ranking, not for showing.",
                    ),
                ),
                (
                    "origins",
                    models.JSONField(
                        default=dict, editable=False, help_text='The Origin of each field and kind of tag: {"year": 5}.'
                    ),
                ),
                ("revision", models.BigIntegerField(db_index=True, default=0, editable=False)),
                (
                    "edition_of",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The games that this reimplements, or collects in one box.",
                        related_name="editions",
                        to="games.game",
                    ),
                ),
                ("expands", models.ManyToManyField(blank=True, related_name="expansions", to="games.game")),
                (
                    "merged_into",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                ("tags", models.ManyToManyField(blank=True, related_name="games", to="games.tag")),
            ],
        ),
        migrations.CreateModel(
            name="FormerTag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("mechanic", "Mechanic"),
                            ("category", "Category"),
                            ("family", "Family"),
                            ("designer", "Designer"),
                            ("publisher", "Publisher"),
                            ("type", "Type"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(max_length=300)),
                (
                    "tag",
                    models.ForeignKey(
                        help_text="None if deleted.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.tag",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Title",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=500)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="titles", to="games.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AwaitedLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("relation", models.CharField(help_text="expands, expansions, edition_of or editions.", max_length=10)),
                ("bgg_id", models.PositiveIntegerField(db_index=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "relation", "bgg_id"), name="one_awaited_link")]
            },
        ),
        migrations.AddIndex(model_name="game", index=models.Index(fields=["name"], name="games_by_name")),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "unlisted"), _negated=True),
                fields=("bgg_id",),
                name="one_game_per_bgg_id",
                violation_error_message="Another game has this BGG id.",
            ),
        ),
        migrations.AddConstraint(
            model_name="formertag",
            constraint=models.UniqueConstraint(fields=("key", "kind"), name="one_former_tag_per_name"),
        ),
        migrations.AddConstraint(
            model_name="title", constraint=models.UniqueConstraint(fields=("game", "text"), name="one_title_per_text")
        ),
    ]
