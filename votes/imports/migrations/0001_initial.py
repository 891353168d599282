import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("libraries", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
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
                ("name", models.CharField(max_length=255)),
                (
                    "unmarked",
                    models.CharField(
                        choices=[("owned", "Games I own"), ("wishlist", "My wishlist"), ("known", "Games I know")],
                        default="owned",
                        help_text="What a row means by itself.",
                        max_length=10,
                    ),
                ),
                ("bgg_username", models.CharField(blank=True, max_length=100)),
                (
                    "replies",
                    models.PositiveSmallIntegerField(default=0, help_text="How many of BGG's have been stored."),
                ),
                ("notice", models.TextField(blank=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "library",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="libraries.library",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("said", models.JSONField(default=dict)),
                ("before", models.JSONField(default=dict)),
                ("after", models.JSONField(default=dict)),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.game"),
                ),
                (
                    "job",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="imports.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Row",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("line", models.PositiveIntegerField()),
                ("title", models.CharField(blank=True, max_length=500)),
                ("bgg_id", models.PositiveIntegerField(null=True)),
                ("says", models.JSONField(default=dict)),
                ("facts", models.JSONField(default=dict)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("choice", "Needs a choice"),
                            ("refused", "Refused"),
                            ("matched", "Matched"),
                            ("added", "Added"),
                            ("duplicate", "Duplicate"),
                            ("left out", "Left out"),
                            ("pending", "Not done"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("candidates", models.JSONField(default=list, help_text="Game ids, the likeliest first.")),
                (
                    "chosen",
                    models.BooleanField(default=False, help_text="By a person, so the next import need not ask."),
                ),
                ("note", models.TextField(blank=True, help_text="About the match, or why the row was refused.")),
                ("effect", models.TextField(blank=True, help_text="What it changed.")),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.game"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="imports.import"
                    ),
                ),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.AddConstraint(
            model_name="import",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("library", None), _connector="XOR"),
                name="import_for_a_member_or_a_library",
            ),
        ),
        migrations.AddIndex(model_name="change", index=models.Index(fields=["job", "game"], name="changes_by_import")),
    ]
