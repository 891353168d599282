import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import bgrec.shared.tokens
import recommendations.nights.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        ("libraries", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(blank=True, max_length=60)),
                (
                    "invitation",
                    models.CharField(default=bgrec.shared.tokens.new_token, editable=False, max_length=32, unique=True),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        default=120,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("library", "A library"),
                            ("shelves", "The players’ shelves"),
                            ("everything", "Every game there is"),
                        ],
                        default="everything",
                        max_length=10,
                    ),
                ),
                (
                    "mood",
                    models.CharField(
                        choices=[
                            ("any", "Anything"),
                            ("known", "Something we know"),
                            ("new", "Learn something new"),
                            ("surprise", "Surprise us"),
                        ],
                        default="any",
                        max_length=10,
                    ),
                ),
                (
                    "phoneless",
                    models.PositiveSmallIntegerField(
                        default=0, validators=[django.core.validators.MaxValueValidator(30)]
                    ),
                ),
                ("draw", models.PositiveIntegerField(default=0, editable=False)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "expires_at",
                    models.DateTimeField(
                        db_index=True, default=recommendations.nights.models.end_of_lifetime, editable=False
                    ),
                ),
                (
                    "chosen",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="libraries.library",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("guest_name", models.CharField(blank=True, max_length=30)),
                (
                    "key",
                    models.CharField(default=bgrec.shared.tokens.new_token, editable=False, max_length=32, unique=True),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="nights.night",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.CreateModel(
            name="GuestVote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("thumb", models.SmallIntegerField(null=True)),
                ("rating", models.FloatField(null=True)),
                (
                    "game",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="nights.player",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("night", "user"), name="one_seat_per_member"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("guest_name", ""), _connector="XOR"), name="a_member_or_a_guest"
            ),
        ),
        migrations.AddConstraint(
            model_name="guestvote",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_guest_vote_per_game"),
        ),
    ]
