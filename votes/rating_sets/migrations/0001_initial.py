from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="PseudonymKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret", models.CharField(editable=False, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="RatingSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to="rating-sets")),
                (
                    "digest",
                    models.CharField(help_text="Of the ratings, however they were saved.", max_length=64, unique=True),
                ),
                ("ratings", models.PositiveIntegerField()),
                ("people", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                (
                    "apart",
                    models.BooleanField(
                        default=False, help_text="Its people are not those of the same names in other sets."
                    ),
                ),
                ("imported_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    ]
