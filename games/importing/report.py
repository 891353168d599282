from dataclasses import dataclass, field

from games.importing.records import Problem

MAX_LISTED = 1000


@dataclass
class Report:
    """What became of every row. Each is counted once."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    problems: list[Problem] = field(default_factory=list)  # why the first MAX_LISTED were skipped

    @property
    def rows(self) -> int:
        return self.added + self.updated + self.unchanged + self.skipped

    def skip(self, problem: Problem) -> None:
        self.skipped += 1
        if len(self.problems) < MAX_LISTED:
            self.problems.append(problem)

    def __str__(self) -> str:
        summary = (
            f"{self.rows:,} read: {self.added:,} added, {self.updated:,} updated, "
            f"{self.unchanged:,} unchanged, {self.skipped:,} skipped."
        )
        unlisted = self.skipped - len(self.problems)
        return "\n".join([*map(str, self.problems), *([f"And {unlisted:,} more."] if unlisted else []), summary])
