from django.db import models
from django.urls import reverse


class Origin(models.IntegerChoices):
    """Where a value came from. It gives way to a value from the same origin or a higher one."""

    ESTIMATE = 1
    RANKING = 2, "A list of ranks"
    SUMMARY = 3, "A summary table"
    DETAILS = 4, "A table of details"
    API = 5, "BGG's API"
    STAFF = 6


# A key without its spaces. Spelled out, since SQLite matches no index to an expression that has parameters.
LETTERS = models.Func("key", template="REPLACE(%(expressions)s, ' ', '')", output_field=models.CharField())


class Tag(models.Model):
    """Something that games share: a mechanic, a theme, a designer."""

    class Kind(models.TextChoices):
        MECHANIC = "mechanic"
        CATEGORY = "category"
        FAMILY = "family"
        DESIGNER = "designer"
        PUBLISHER = "publisher"
        TYPE = "type"  # BGG's subdomains: Strategy, Family, Party, Wargame...

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=300)
    key = models.CharField(max_length=300, editable=False, help_text="The name without case or punctuation.")

    class Meta:
        indexes = [models.Index(LETTERS, name="tags_by_letters")]
        constraints = [models.UniqueConstraint(fields=["key", "kind"], name="one_tag_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tag", args=[self.pk])


class FormerTag(models.Model):
    """A name that staff took from a tag, so that imports do not bring it back."""

    kind = models.CharField(max_length=10, choices=Tag.Kind)
    key = models.CharField(max_length=300)
    tag = models.ForeignKey(Tag, models.SET_NULL, null=True, related_name="+", help_text="None if deleted.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "kind"], name="one_former_tag_per_name")]

    def __str__(self) -> str:
        return self.key


class Game(models.Model):
    """A game or an expansion. None means unknown. Games are retired, never deleted."""

    class Status(models.TextChoices):
        LISTED = "listed"
        RETIRED = "retired"
        UNLISTED = "unlisted"  # Not in the catalogue: one member's or library's own account of a game.

    class Text(models.IntegerChoices):
        NONE = 1, "No text"
        LITTLE = 2, "A little text"
        MODERATE = 3, "Moderate text"
        MUCH = 4, "Much text"
        ESSENTIAL = 5, "Unplayable in another language"

    bgg_id = models.PositiveIntegerField("BGG id", null=True, blank=True, db_index=True)
    name = models.CharField(max_length=500)
    status = models.CharField(max_length=10, choices=Status, default=Status.LISTED)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")
    is_expansion = models.BooleanField(default=False)
    year = models.SmallIntegerField(null=True, blank=True)
    description = models.TextField(blank=True)
    image_url = models.URLField(max_length=500, blank=True)
    thumbnail_url = models.URLField(max_length=500, blank=True)

    min_players = models.PositiveSmallIntegerField(null=True, blank=True)
    max_players = models.PositiveSmallIntegerField(null=True, blank=True)
    player_poll = models.JSONField(
        default=dict, blank=True, help_text='Votes for best, recommended and not: {"3": [8, 13, 1], "4+": [0, 0, 9]}.'
    )
    min_minutes = models.PositiveIntegerField(null=True, blank=True)
    max_minutes = models.PositiveIntegerField(null=True, blank=True)
    min_age = models.PositiveSmallIntegerField(null=True, blank=True, help_text="As on the box.")
    age_poll = models.JSONField(default=dict, blank=True, help_text='Votes for each age: {"8": 1, "10": 7}.')
    text = models.PositiveSmallIntegerField("in-game text", choices=Text, null=True, blank=True)
    weight = models.FloatField(null=True, blank=True, help_text="From 1 (light) to 5 (heavy).")

    ratings_count = models.PositiveIntegerField(null=True, blank=True)
    average = models.FloatField(null=True, blank=True)
    bayes_average = models.FloatField(null=True, blank=True)
    rank = models.PositiveIntegerField(null=True, blank=True)
    estimated = models.BooleanField(
        default=False, editable=False, help_text="The ratings are guesses: good for ranking, not for showing."
    )

    tags = models.ManyToManyField(Tag, related_name="games", blank=True)
    expands = models.ManyToManyField("self", symmetrical=False, related_name="expansions", blank=True)
    edition_of = models.ManyToManyField(
        "self",
        symmetrical=False,
        related_name="editions",
        blank=True,
        help_text="The games that this reimplements, or collects in one box.",
    )

    origins = models.JSONField(
        default=dict, editable=False, help_text='The Origin of each field and kind of tag: {"year": 5}.'
    )
    revision = models.BigIntegerField(default=0, db_index=True, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["name"], name="games_by_name"),
            models.Index(fields=["ratings_count", "status"], name="games_by_renown"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["bgg_id"],
                condition=~models.Q(status="unlisted"),
                name="one_game_per_bgg_id",
                violation_error_message="Another game has this BGG id.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @classmethod
    def catalogued(cls) -> models.QuerySet["Game"]:
        """The games that everyone may see, retired ones included."""
        return cls.objects.exclude(status=cls.Status.UNLISTED)


class Title(models.Model):
    """Another name for a game, often a translation."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="titles")
    text = models.CharField(max_length=500)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "text"], name="one_title_per_text")]

    def __str__(self) -> str:
        return self.text


class AwaitedLink(models.Model):
    """A link to a game that the catalogue lacks. It forms when that game arrives."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    relation = models.CharField(max_length=10, help_text="expands, expansions, edition_of or editions.")
    bgg_id = models.PositiveIntegerField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "relation", "bgg_id"], name="one_awaited_link")]

    def __str__(self) -> str:
        return f"{self.relation} {self.bgg_id}"
