"""What the schema says of the parameters that it takes from the pages' forms, where a label is not enough."""

_TAGS = "Names of tags, designers or publishers, as `tags/` gives them."

MEANINGS = {
    "players": "The game can be played by this many.",
    "fit": "With `players`: BGG's poll must call that number recommended, or best.",
    "minutes": "Ranges such as `30-60`, `0-45` or `120-`. A game must fall in one of them.",
    "age": "The age of the youngest player.",
    "text": "The most in-game text, from 1 (none) to 5 (unplayable in another language).",
    "must": f"A game must have all of these. {_TAGS}",
    "never": f"A game must have none of these. {_TAGS}",
    "like": f"These add points. {_TAGS}",
    "dislike": f"These take points away. {_TAGS}",
    "library": "A library's slug: only its games.",
    "expansions": "Include expansions.",
    "weight": "The preferred weight, from 1 (light) to 5 (heavy).",
    "easy": "Prefer games that are easy to teach.",
    "quality": "How much a game's ratings count, if not once.",
    "taste": "Leave your own votes out of the score.",
    "hidden": "Include the games that your thumbs down hide.",
    "editions": "Give every edition of a game, not only the best.",
    "show": "Where the games come from. By default, games that are new to you.",
    "discovery": "From 0 (safe bets) to 4 (hidden gems).",
    "owned": "Include games that you own.",
    "game": "The `id` of each game to go by. At least one.",
    "variety": "From 0 (very alike) to 4 (varied).",
}
BY_PREFIX = {
    "matters": "How much this counts, from 0 to 3. Giving any of these replaces the usual likeness.",
    "close": "How much it adds to be close in this, from 0 to 3.",
}


def meaning_of(parameter: str) -> str:
    return MEANINGS.get(parameter) or BY_PREFIX.get(parameter.partition("_")[0], "")
