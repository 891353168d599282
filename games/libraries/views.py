"""Keepers' pages, and joining a library."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from bgrec.shared.addresses import public_address
from bgrec.shared.errors import Refused
from bgrec.shared.limits import JOINS, limited
from bgrec.shared.pages import from_htmx, paginate
from games.libraries import keeping
from games.libraries.access import libraries_kept_by
from games.libraries.forms import CopyForm, UnlistedGameForm
from games.libraries.models import Library
from games.libraries.unlisted import held_by
from games.models import Game

PAGE_SIZE = 50


@login_required
@require_safe
def copies(request: HttpRequest, slug: str) -> HttpResponse:
    library = _kept(request, slug)
    shown, search = request.GET.get("show", ""), request.GET.get("title", "")[:200]
    found = keeping.find_copies(library, shown, search)
    context = {
        "library": library,
        "shown": shown if shown in keeping.VIEWS else "",
        "search": search,
        "total": library.copies.count(),
        "counts": {name: library.copies.filter(wanted).count() for name, wanted in keeping.VIEWS.items()},
        "page": paginate(request, found, PAGE_SIZE),
    }
    return render(request, "keeping/copies.html", context)


@login_required
def copy(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    library = _kept(request, slug)
    box = get_object_or_404(library.copies.select_related("game"), pk=pk)
    form = CopyForm(request.POST if request.method == "POST" else None, instance=box, label_suffix="")
    if "remove" in request.POST:
        box.delete()
        messages.success(request, f"Removed a copy of {box.game}.")
        return redirect("library_copies", slug)
    if form.is_valid():
        form.save()
        return _back_to(library, box.game)
    return render(request, "keeping/copy.html", {"library": library, "copy": box, "form": form})


@login_required
@require_POST
def loan(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    library = _kept(request, slug)
    box = get_object_or_404(library.copies.select_related("game"), pk=pk)
    box.on_loan = request.POST.get("on_loan") == "true"
    box.save(update_fields=["on_loan"])
    if from_htmx(request):
        return render(request, "keeping/loan.html", {"library": library, "copy": box})
    return _back_to(library, box.game)


@login_required
def unlisted_game(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    """Add a game that the catalogue lacks, or fill one in."""
    library = _kept(request, slug)
    game = get_object_or_404(held_by(library), pk=pk) if pk else Game(status=Game.Status.UNLISTED)
    form = UnlistedGameForm(request.POST if request.method == "POST" else None, instance=game, label_suffix="")
    if form.is_valid():
        try:
            record = form.record()
            if pk:
                keeping.fill_in(game, record)
                return _back_to(library, game)
            return redirect("library_copy", slug, keeping.add_by_hand(library, record).pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "keeping/game.html", {"library": library, "form": form, "is_new": not pk})


@login_required
def members(request: HttpRequest, slug: str) -> HttpResponse:
    library = _kept(request, slug)
    if request.method == "POST":
        if "renew" in request.POST:
            keeping.renew_invitation(library)
        library.members.remove(*library.members.filter(username=request.POST.get("remove", "").replace("\0", "")))
        return redirect("library_members", slug)
    context = {
        "library": library,
        "invitation": public_address(request, reverse("library_invitation", args=[library.invitation])),
        "page": paginate(request, library.members.order_by("username"), PAGE_SIZE),
    }
    return render(request, "keeping/members.html", context)


@login_required
@limited(JOINS)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    library = get_object_or_404(Library, invitation=token)
    if request.method == "POST":
        library.members.add(request.user.pk or 0)
        return redirect(request.path)
    is_member = library.members.filter(pk=request.user.pk or 0).exists()
    return render(request, "keeping/invitation.html", {"library": library, "is_member": is_member})


@login_required
@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    library = get_object_or_404(Library, slug=slug, members=request.user.pk)
    library.members.remove(request.user.pk or 0)
    messages.success(request, f"You have left {library}.")
    return redirect("shelf")


def _kept(request: HttpRequest, slug: str) -> Library:
    return get_object_or_404(libraries_kept_by(request.user), slug=slug)


def _back_to(library: Library, game: Game) -> HttpResponse:
    return redirect(f"{reverse('library_copies', args=[library.slug])}?{urlencode({'title': game.name})}")
