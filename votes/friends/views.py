"""Asking, answering, sharing and parting. The page of friends itself needs the engine, so it lives above."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bgrec.shared.limits import JOINS, limited
from bgrec.shared.pages import telling
from votes.friends import befriending


@login_required
@limited(JOINS)
def ask(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(befriending.usable_links(), token=token)
    if request.method != "POST":
        return render(request, "friends/ask.html", {"link": link})
    with telling(request):
        waiting = befriending.ask(request.user, link)
        messages.success(request, f"You have asked {link.user}." if waiting else f"You and {link.user} are friends.")
    return redirect("friends")


@login_required
@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    """Either side can drop a request."""
    asked = get_object_or_404(befriending.requests_of(request.user), pk=pk)
    with telling(request):
        if "accept" in request.POST:
            befriending.accept(request.user, asked)
        else:
            asked.delete()
    return redirect("friends")


@login_required
@require_POST
def change(request: HttpRequest, pk: int) -> HttpResponse:
    friendship = get_object_or_404(befriending.friendships_of(request.user), pk=pk)
    if "remove" in request.POST:
        befriending.unfriend(friendship)
        messages.success(request, f"You and {friendship.friend} are no longer friends.")
    else:
        befriending.share_votes(friendship, request.POST.get("share") == "true")
    return redirect("friends")


@login_required
@require_POST
def renew_link(request: HttpRequest) -> HttpResponse:
    befriending.renew_link(request.user)
    messages.success(request, "You have a new link, and the old one no longer works.")
    return redirect("friends")
