import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import bgrec.shared.tokens


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Library",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(allow_unicode=True, max_length=100, unique=True)),
                (
                    "is_public",
                    models.BooleanField(
                        default=False,
                        help_text="Anyone can see its games. Otherwise only its members can.",
                        verbose_name="public",
                    ),
                ),
                (
                    "invitation",
                    models.CharField(default=bgrec.shared.tokens.new_token, editable=False, max_length=32, unique=True),
                ),
                (
                    "keepers",
                    models.ManyToManyField(blank=True, related_name="kept_libraries", to=settings.AUTH_USER_MODEL),
                ),
                ("members", models.ManyToManyField(blank=True, related_name="libraries", to=settings.AUTH_USER_MODEL)),
            ],
            options={"verbose_name_plural": "libraries", "ordering": ["name"]},
        ),
        migrations.CreateModel(
            name="Holder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="holder", to="games.game"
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
                (
                    "library",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="libraries.library"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("location", models.CharField(blank=True, max_length=100, verbose_name="shelf location")),
                ("language", models.CharField(blank=True, max_length=100)),
                ("on_loan", models.BooleanField(default=False)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="copies", to="games.game"
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="libraries.library",
                    ),
                ),
            ],
            options={"verbose_name_plural": "copies"},
        ),
        migrations.AddConstraint(
            model_name="library",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("name"),
                name="one_library_per_name",
                violation_error_message="That name is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="holder",
            constraint=models.CheckConstraint(
                condition=models.Q(("user", None), ("library", None), _connector="XOR"),
                name="held_by_a_member_or_a_library",
            ),
        ),
        migrations.AddIndex(
            model_name="copy", index=models.Index(fields=["library", "on_loan", "game"], name="copies_by_library")
        ),
    ]
