from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bgrec.shared.addresses import public_address
from bgrec.shared.pages import paginate
from recommendations.engine.friends import FEWEST_VOTES, Comparison
from recommendations.friends.circle import Circle
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.cards import cards_for
from votes.friends.befriending import friendships_of, link_of, requests_of
from votes.voting import voter_of

FRIENDS_PER_PAGE = 12


@never_cache
@login_required
@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    member, voter = request.user, voter_of(request)
    circle = Circle(member, advice_for(live_model(), voter))
    page = paginate(request, friendships_of(member), FRIENDS_PER_PAGE)
    comparisons = circle.comparisons(friendship.friend_id for friendship in page)
    favourites, same_designers = circle.favourites(), circle.same_designers()
    context = {
        "link": public_address(request, reverse("friend_link", args=[link_of(member).token])),
        "requests": requests_of(member),
        "page": page,
        "friends": [(each, comparisons.get(each.friend_id, Comparison(None, 0, 0))) for each in page],
        "fewest": FEWEST_VOTES,
        "favourites": cards_for(favourites, voter, notes=favourites),
        "same_designers": cards_for(same_designers, voter, notes=same_designers),
    }
    return render(request, "friends/friends.html", context)
