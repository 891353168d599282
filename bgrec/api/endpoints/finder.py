from rest_framework.exceptions import ValidationError

from bgrec.api.inputs import valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing
from bgrec.api.shapes import MatchPage, Row, match_rows
from recommendations.finder.finding import Search
from recommendations.finder.forms import FinderForm
from recommendations.finder.scoring import live_scoring
from recommendations.game.alike import MoreLike
from recommendations.game.forms import LikenessForm
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.voting import Voter


class Finder(Endpoint):
    @operation(MatchPage, query=FinderForm)
    def get(self) -> Listing:
        """Search by constraints, which filter, and preferences, which score."""
        model = live_model()
        form = valid(FinderForm(self.query, live_scoring(model.catalogue), self.member))
        return _listing(Search(form, advice_for(model, self.voter)), self.voter)


class MoreLikeThese(Endpoint):
    @operation(MatchPage, query=LikenessForm)
    def get(self) -> Listing:
        """Find more games like one or several, on your own terms."""
        model = live_model()
        form = valid(LikenessForm(self.query, model.catalogue, self.member))
        if not form.games:
            raise ValidationError({"game": ["Give the id of at least one game."]})
        return _listing(MoreLike(form, advice_for(model, self.voter)), self.voter)


def _listing(found: Search | MoreLike, voter: Voter) -> Listing:
    def fetch(size: int, start: int) -> list[Row]:
        matches = found.matches(size, start)
        return match_rows(matches, voter, found.form.notes(match.game_id for match in matches))

    return Listing(found.count, fetch, {"loosenings": found.loosenings()})
