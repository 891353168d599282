from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict

from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from bgrec.shared.exports import write_table
from bgrec.shared.text import normalise
from games.libraries.models import Library
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.live import live_model
from recommendations.management import inputs

USUAL_TOP = 10


class Command(SiteCommand):
    help = "Print the games that fit some constraints, best first by some preferences."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--title", metavar="TEXT")
        add("--players", metavar="N")
        add("--fit", choices=["recommended", "best"], help="by the poll for that many; default: by the box")
        add("--minutes", action="append", metavar="MIN-MAX", help="repeat it for several intervals")
        add("--age", metavar="N", help="of the youngest player")
        add("--since", metavar="YEAR")
        add("--until", metavar="YEAR")
        add("--text", metavar="1..5", help="the most in-game text that will do, from none to essential")
        add("--weight", metavar="1..5", help="from light to heavy")
        add("--easy", action="store_true", help="prefer games that are easy to teach")
        for name in ("like", "dislike", "must", "never"):
            add(f"--{name}", action="append", metavar="TAG", help="a tag, designer or publisher; repeatable")
        add("--library", metavar="NAME", help="with no other constraint, everything that it holds")
        add("--expansions", action="store_true", help="include expansions")
        add("--top", type=inputs.positive, metavar="N", help=f"default: {USUAL_TOP}")
        add("--all-editions", action="store_true", help="list every edition of a game")

    def handle(self, *args: Any, top: int | None, library: str | None, **options: Any) -> None:
        options |= {"editions": options["all_editions"], "library": None if library is None else _slug(library)}
        search = _search(options)
        if search.form.constraints.only_at_hand:
            search = _search(options | {"expansions": True})
            top = top or search.count
        matches, catalogue = search.matches(top or USUAL_TOP), search.catalogue
        rows = (
            [
                inputs.bgg_id(catalogue, match.game_id),
                catalogue.name(match.game_id),
                round(match.score, 1),
                match.explanation,
            ]
            for match in matches
        )
        write_table(self.stdout, ["game_id", "name", "score", "reasons"], rows)
        if not matches:
            self.say("No game fits all of that.")
            for label, _, games in search.loosenings():
                self.say(f"{label}: {games:,}")


def _search(options: dict[str, Any]) -> Search:
    given = {name: options[name] for name in FinderForm.base_fields if options.get(name)}
    query, scoring = QueryDict(urlencode(given, doseq=True)), live_scoring(live_model().catalogue)
    form = FinderForm(query, scoring, AnonymousUser(), libraries=Library.objects.all())
    if form.problems:
        raise Refused("\n".join(form.problems))
    return Search(form)


def _slug(name: str) -> str:
    slugs = dict(Library.objects.values_list("name", "slug"))
    found = [name] if name in slugs else [each for each in slugs if normalise(each) == normalise(name)]
    if len(found) != 1:
        known = f"There are: {', '.join(found or slugs)}." if slugs else "Make one with import_library."
        raise Refused(f"No library is called “{name}”. {known}")
    return slugs[found[0]]
