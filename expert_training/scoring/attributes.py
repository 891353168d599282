"""What the finder can score, and the values that a new site starts with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attribute:
    label: str
    about: str
    points: int
    curve: dict[str, int]  # for each step, its percentage of the points
    offered: bool | None = True  # None if people have no control for it that could be left out


def _tags(label: str, points: int, second: int, further: int, *, offered: bool = True) -> Attribute:
    about = "Won for each one that a person likes, and lost for each that they dislike."
    curve = {"The first that a game has": 100, "The second": second, "Each further one": further}
    return Attribute(label, about, points, curve, offered)


# The steps stand in the order in which recommendations.engine.preferences reads them.
ATTRIBUTES = {
    "weight": Attribute(
        "Weight",
        "How near a game is to the weight asked for, in steps from light to heavy.",
        30,
        {"As asked": 100, "One step off": 75, "Two steps off": 45, "Three steps off": 10, "Four steps off": 0},
    ),
    "easy": Attribute(
        "Easy to teach",
        "Gateway games first, and the rest by their weight.",
        30,
        {"Gateway game": 100, "Weight 1": 85, "Weight 2": 65, "Weight 3": 20, "Weight 4": 0, "Weight 5": 0},
    ),
    "players": Attribute(
        "Player count",
        "What the poll says of the number of players asked for.",
        15,
        {"Frowned on": 0, "No poll": 45, "Recommended": 75, "Best": 100},
        offered=None,
    ),
    "quality": Attribute(
        "Quality",
        "The average rating, trusted less where few have rated.",
        25,
        {"Rated 5": 0, "Rated 6": 15, "Rated 7": 55, "Rated 8": 88, "Rated 9": 100},
    ),
    "renown": Attribute(
        "Renown",
        "How many people have rated a game. It counts whenever quality does.",
        15,
        {"10 ratings": 0, "100": 10, "1,000": 40, "10,000": 80, "100,000": 100},
        offered=None,
    ),
    "taste": Attribute(
        "Personal taste",
        "Where a game stands among the well-known ones in the person’s own feed.",
        20,
        {"Last": -50, "Half way": 0, "Top tenth": 50, "Top hundredth": 85, "First": 100},
        offered=None,
    ),
    "type": _tags("Kinds of game", 20, 75, 50),
    "mechanic": _tags("Mechanics", 20, 90, 75),
    "category": _tags("Categories", 20, 75, 50),
    "designer": _tags("Designers", 25, 50, 25),
    "publisher": _tags("Publishers", 12, 50, 25),
    "family": _tags("Families", 15, 75, 50, offered=False),
}
