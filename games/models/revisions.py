import uuid

from django.db import models, transaction

from bgrec.shared.prepared import Prepared


class Revision(models.Model):
    """One row that counts changes to the catalogue, so that copies in memory know when they are stale."""

    number = models.BigIntegerField(default=0)
    series = models.UUIDField(default=uuid.uuid4, help_text="Differs once the database is emptied or replaced.")

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @classmethod
    def current(cls) -> int:
        return cls.version()[1]

    @classmethod
    def version(cls) -> tuple[object, int]:
        """The series and the number; None and 0 until the catalogue has held a game."""
        return next(iter(_REVISION.rows(1)), (None, 0))

    @classmethod
    def lock(cls) -> "Revision":
        """Hold off every other change to the catalogue until the enclosing transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    @classmethod
    def advance(cls) -> int:
        """The number to stamp on the games that the enclosing transaction changes.

        The row stays locked until that commits, so numbers become visible in order.
        """
        with transaction.atomic():
            row = cls.lock()
            row.number += 1
            row.save()
        return row.number


_REVISION = Prepared(lambda pk: Revision.objects.filter(pk=pk).values_list("series", "number"))
