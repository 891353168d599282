"""Generate a catalogue and ratings with long tails and planted tastes.

python -m benchmarks.generate FOLDER [--scale 1]

Scale 1 is 90,000 games, 500,000 people and 26 million ratings. Each game belongs to a scene, which gives it
its tags, words and weight. Each person follows two scenes, whose games they pick more often and rate higher.
"""

import argparse
import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

GAMES, PEOPLE, RATINGS = 90_000, 500_000, 26_000_000
SCENES = 40
LOYALTY = 0.6  # the share of a person's picks that come from their own scenes
MOST_RATINGS_EACH = 16_000
# For each kind of link: how many exist at scale 1, and how many a game has.
LINKS = {
    "mechanic": (190, 4),
    "category": (85, 3),
    "family": (5000, 3),
    "designer": (30_000, 1),
    "publisher": (20_000, 3),
}
TYPES = ["strategygames", "familygames", "partygames", "thematic", "wargames", "abstracts"]
SYLLABLES = [consonant + vowel for consonant in "bcdfghjklmnprstvwz" for vowel in ["a", "e", "i", "o", "u", "ar", "en"]]
VOCABULARY, DESCRIPTION_WORDS = 40_000, 140

random = np.random.default_rng(0)


@dataclass(frozen=True)
class World:
    scenes: np.ndarray
    fame: np.ndarray
    quality: np.ndarray


def long_tailed(size: int, count: int) -> np.ndarray:
    """Numbers below `size`, each about as likely as one over itself."""
    return ((size + 1) ** random.random(count)).astype(int) - 1


def word(number: int) -> str:
    return "".join(SYLLABLES[(number * 7919 + 13) // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3))


def ratings(world: World, people: int, total: int) -> pl.DataFrame:
    activity = np.minimum(random.lognormal(0, 1.75, people), MOST_RATINGS_EACH / 11)
    # People draw some games twice, the more so from a smaller catalogue, so ask for more than will be left.
    draws = 1.55 * total * (GAMES / len(world.fame)) ** 0.4
    person = np.repeat(np.arange(people, dtype=np.int32), np.ceil(draws * activity / activity.sum()).astype(int))
    followed = random.integers(SCENES, size=(people, 2))
    source = np.where(random.random(len(person)) < LOYALTY, followed[person, random.integers(2, size=len(person))], -1)
    game = np.empty(len(person), np.int32)
    for scene in range(-1, SCENES):
        odds = world.fame * ((world.scenes == scene) | (scene < 0))
        game[source == scene] = random.choice(len(odds), np.count_nonzero(source == scene), p=odds / odds.sum())
    at_home = (followed[person] == world.scenes[game, None]).any(axis=1)
    rating = (
        world.quality[game] + random.normal(0, 0.7, people)[person] + 1.2 * at_home + random.normal(0, 1.1, len(game))
    )
    rows = pl.DataFrame({"user": person, "game_id": game + 1, "rating": np.clip(rating.round(), 1, 10).astype(np.int8)})
    distinct = rows.unique(["user", "game_id"], keep="first", maintain_order=True)
    return distinct.sample(min(total, len(distinct)), seed=0).sort("game_id", "user")


def things(world: World, rated: pl.DataFrame, scale: float) -> Iterator[str]:
    totals = {game: rest for game, *rest in rated.group_by("game_id").agg(pl.len(), pl.mean("rating")).rows()}
    words = np.array([word(number) for number in range(VOCABULARY)])
    for game, scene in enumerate(world.scenes.tolist(), 1):
        count, average = totals.get(game, (0, 0))
        weight = np.clip(1 + 3.5 * scene / SCENES + random.normal(0, 0.4), 1, 5)
        most, minutes = random.integers(2, 9), 15 * int(1 + weight**2 / 2 * random.lognormal(0, 0.3))
        said = long_tailed(VOCABULARY, DESCRIPTION_WORDS)
        said[:20] = (said[:20] + 997 * scene) % VOCABULARY
        titles = [" ".join(random.choice(words, random.integers(1, 4))).title() for _ in range(random.integers(1, 4))]
        links = [
            f'<link type="boardgame{kind}" id="{tag + 1}" value="{word(tag).title()} {kind}"/>'
            for kind, (tags, each) in LINKS.items()
            for size in [max(int(tags * scale), min(tags, 200))]
            for tag in set(((long_tailed(size, each) + scene * size // SCENES) % size).tolist())
        ]
        expansion = game > 100 and game % 5 == 0
        if expansion or (game > 100 and game % 17 == 0):
            kind, base = "expansion" if expansion else "implementation", 5 * random.integers(game // 5) + 1
            links.append(f'<link type="boardgame{kind}" id="{base}" value="Base" inbound="true"/>')
        poll = "".join(
            f'<results numplayers="{players}">'
            + "".join(
                f'<result value="{verdict}" numvotes="{random.poisson(count / 300)}"/>'
                for verdict in ["Best", "Recommended", "Not Recommended"]
            )
            + "</results>"
            for players in range(1, most + 1)
        )
        facts = {
            "yearpublished": 2025 - int(random.exponential(12)),
            "minplayers": random.integers(1, 3),
            "maxplayers": most,
        }
        facts |= {"minplaytime": minutes // 2, "maxplaytime": minutes, "minage": int(5 + 2 * weight)}
        yield (
            f'<item type="boardgame{"expansion" * expansion}" id="{game}">'
            + "".join(
                f'<name type="{"alternate" if n else "primary"}" value="{title}"/>' for n, title in enumerate(titles)
            )
            + f"<description>{' '.join(words[said])}</description>"
            + "".join(f'<{name} value="{value}"/>' for name, value in facts.items())
            + f'<poll name="suggested_numplayers">{poll}</poll>{"".join(links)}<statistics><ratings>'
            f'<usersrated value="{count}"/><average value="{average:.3f}"/>'
            f'<averageweight value="{weight:.2f}"/>'
            f'<ranks><rank type="family" name="{TYPES[scene % len(TYPES)]}" value="{game}"/></ranks>'
            "</ratings></statistics></item>\n"
        )


def generate(folder: Path, scale: float) -> tuple[Path, Path]:
    """The catalogue file and the ratings file."""
    games = int(GAMES * scale)
    # About BGG's curve: the first game has 130,000 ratings, the 1,000th 4,500 and the 20,000th under 100.
    fame = (np.arange(games) + 110 * scale) ** -1.4
    quality = 5.6 + 0.25 * np.log(fame / np.median(fame)).clip(0, 5) + random.normal(0, 0.6, games)
    world = World(random.integers(SCENES, size=games), fame, quality)
    rated = ratings(world, int(PEOPLE * scale), int(RATINGS * scale))
    folder.mkdir(parents=True, exist_ok=True)
    rated.write_csv(folder / "ratings.csv")
    with gzip.open(folder / "things.xml.gz", "wt", compresslevel=1) as file:
        file.writelines(["<items>", *things(world, rated, scale), "</items>"])
    return folder / "things.xml.gz", folder / "ratings.csv"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    print(*generate(**vars(parser.parse_args())), sep="\n")
