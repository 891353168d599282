import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Vote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("thumb", models.SmallIntegerField(blank=True, choices=[(1, "Up"), (-1, "Down")], null=True)),
                ("rating", models.FloatField(blank=True, null=True)),
                ("cast_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="votes", to="games.game"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "cast_at", "id", "game", "thumb", "rating"], name="votes_in_order")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="one_vote_per_game"),
                    models.CheckConstraint(
                        condition=models.Q(("thumb__isnull", False), ("rating__isnull", False), _connector="OR"),
                        name="vote_says_something",
                    ),
                    models.CheckConstraint(condition=models.Q(("rating__range", (1, 10))), name="rating_from_1_to_10"),
                    models.CheckConstraint(condition=models.Q(("thumb__in", [1, -1])), name="thumb_up_or_down"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("rating__lt", 7), ("thumb", 1), _negated=True),
                            models.Q(("rating__gt", 5), ("thumb", -1), _negated=True),
                        ),
                        name="thumb_agrees_with_rating",
                    ),
                ],
            },
        )
    ]
