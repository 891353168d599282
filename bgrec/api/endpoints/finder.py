from collections.abc import Callable

from rest_framework.exceptions import ValidationError

from bgrec.api.inputs import valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing
from bgrec.api.shapes import MatchPage, Row, match_rows
from recommendations.finder.constraints import ConstraintsForm
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.game.alike import MoreLike
from recommendations.game.forms import LikenessForm
from recommendations.live import live_model
from recommendations.people import advice_for


class Finder(Endpoint):
    @operation(MatchPage, query=FinderForm)
    def get(self) -> Listing:
        """Search by constraints, which filter, and preferences, which score."""
        model = live_model()
        form = valid(FinderForm(self.query, live_scoring(model.catalogue), self.member))
        search = Search(form, advice_for(model, self.voter) if self.voter.opinions() else None)
        editions = form.cleaned_data["editions"]
        loosenings = [] if search.count else form.loosenings(search.within, all_editions=editions)
        return Listing(search.count, _fetcher(self, search, form), {"loosenings": loosenings})


class MoreLikeThese(Endpoint):
    @operation(MatchPage, query=LikenessForm)
    def get(self) -> Listing:
        """Find more games like one or several, on your own terms."""
        model = live_model()
        form = valid(LikenessForm(self.query, model.catalogue, self.member))
        if not form.games:
            raise ValidationError({"game": ["Give the id of at least one game."]})
        more = MoreLike(form, advice_for(model, self.voter))
        loosenings = [] if more.count else form.loosenings(more.within)
        return Listing(more.count, _fetcher(self, more, form), {"loosenings": loosenings})


def _fetcher(endpoint: Endpoint, search: Search | MoreLike, form: ConstraintsForm) -> Callable[[int, int], list[Row]]:
    def fetch(size: int, start: int) -> list[Row]:
        matches = search.matches(size, start)
        return match_rows(matches, endpoint.voter, form.notes(match.game_id for match in matches))

    return fetch
