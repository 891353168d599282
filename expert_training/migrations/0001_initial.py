import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Expert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="Their name in files of pair ratings; the username if empty.",
                        max_length=150,
                    ),
                ),
                (
                    "in_training",
                    models.BooleanField(default=True, help_text="Untick to leave their ratings out of training."),
                ),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        help_text="To shut someone out and keep their ratings, clear this and give a name.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="expert",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Familiarity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("known", models.BooleanField()),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "expert",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="familiarities",
                        to="expert_training.expert",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
            ],
            options={"verbose_name_plural": "familiarities"},
        ),
        migrations.CreateModel(
            name="PairRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "strength",
                    models.FloatField(
                        help_text="From 0 (never) to 1 (highly). None if the expert skipped the pair.", null=True
                    ),
                ),
                ("rated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "enjoyed",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
                (
                    "expert",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="expert_training.expert",
                    ),
                ),
                (
                    "suggested",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QueuedPair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "enjoyed",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
                (
                    "expert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="queue", to="expert_training.expert"
                    ),
                ),
                (
                    "suggested",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="expert",
            constraint=models.UniqueConstraint(
                condition=models.Q(("name", ""), _negated=True), fields=("name",), name="one_expert_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="expert",
            constraint=models.CheckConstraint(
                condition=models.Q(("user__isnull", False), models.Q(("name", ""), _negated=True), _connector="OR"),
                name="expert_has_account_or_name",
                violation_error_message="Choose an account, or give a name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="familiarity",
            constraint=models.UniqueConstraint(fields=("expert", "game"), name="one_familiarity_per_game"),
        ),
        migrations.AddIndex(
            model_name="pairrating", index=models.Index(fields=["expert", "-rated_at"], name="pair_ratings_by_time")
        ),
        migrations.AddConstraint(
            model_name="pairrating",
            constraint=models.UniqueConstraint(fields=("expert", "enjoyed", "suggested"), name="one_rating_per_pair"),
        ),
        migrations.AddConstraint(
            model_name="pairrating",
            constraint=models.CheckConstraint(
                condition=models.Q(("enjoyed", models.F("suggested")), _negated=True), name="pair_has_two_games"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairrating",
            constraint=models.CheckConstraint(
                condition=models.Q(("strength__range", (0, 1))), name="strength_from_0_to_1"
            ),
        ),
    ]
