from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from bgrec.shared.limits import IMPORTS, limited
from bgrec.shared.pages import from_htmx, paginate, telling
from games.libraries.access import libraries_kept_by
from games.models import Game
from votes.imports import reviewing
from votes.imports.forms import ImportForm, read_choices, read_id
from votes.imports.matching import SEARCHED, candidates_for
from votes.imports.models import Import, Outcome, Row
from votes.imports.reading import MAX_BYTES
from votes.imports.reading.entries import MAX_ROWS
from votes.imports.to_library import departed

ROWS_A_PAGE = 100
CHOICES_A_PAGE = 20
RECENT = 20


@login_required
@limited(IMPORTS)
def imports(request: HttpRequest, slug: str = "") -> HttpResponse:
    library = get_object_or_404(libraries_kept_by(request.user), slug=slug) if slug else None
    holder: Any = library or request.user
    form = ImportForm(holder, *([request.POST, request.FILES] if request.method == "POST" else []))
    if job := form.start():
        return redirect(job)
    context = {
        "form": form,
        "library": library,
        "jobs": holder.imports.order_by("-pk")[:RECENT],
        "max_rows": MAX_ROWS,
        "max_bytes": MAX_BYTES,
    }
    return render(request, "imports/start.html", context)


@login_required
@require_safe
@vary_on_headers("HX-Request")
def report(request: HttpRequest, pk: int) -> HttpResponse:
    """htmx polls it for the progress alone."""
    job = _job(request, pk)
    if from_htmx(request):
        return render(request, "imports/progress.html", {"job": job}) if job.is_busy else HttpResponseClientRefresh()
    counts = job.counts()
    shown = request.GET.get("show", "")
    rows = job.rows.filter(outcome=shown) if shown in counts else job.rows.all()
    rows = rows.select_related("game").defer("says", "facts", "game__description", "game__origins")
    context = {
        "job": job,
        "counts": counts,
        "total": sum(counts.values()),
        "undecided": counts.get(Outcome.CHOICE),
        "departed": departed(job).count(),
        "shown": shown if shown in counts else "",
        "page": paginate(request, rows, ROWS_A_PAGE),
    }
    return render(request, "imports/report.html", context)


@login_required
def choices(request: HttpRequest, pk: int, row_id: int | None = None) -> HttpResponse:
    """The rows that need a choice; or one row, with a search of its own."""
    job = _job(request, pk)
    undecided = job.rows.filter(outcome=Outcome.CHOICE)
    if request.method == "POST":
        with telling(request):
            chosen = read_choices(request.POST)
            if "keep_rest" in request.POST:
                chosen = {row.pk: reviewing.KEEP for row in undecided.only("job")} | chosen
            messages.success(request, f"Choices saved: {reviewing.choose(job, chosen):,}.")
        return redirect("import_choices", pk) if undecided.exists() else redirect(job)
    search = request.GET.get("title", "")
    rows = [get_object_or_404(reviewing.open_to_choice(job), pk=row_id)] if row_id else undecided
    page = paginate(request, rows, CHOICES_A_PAGE)
    if row_id:
        page[0].candidates = candidates_for(search or page[0].title, SEARCHED)
    context = {"job": job, "page": page, "rows": _with_candidates(page), "single": row_id, "search": search}
    return render(request, "imports/choices.html", context)


@login_required
def departures(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    if request.method == "POST":
        with telling(request):
            ids = None if "all" in request.POST else [read_id(each) for each in request.POST.getlist("copy")]
            messages.success(request, f"Copies removed: {reviewing.remove_departed(job, ids):,}.")
        return redirect(job)
    copies = departed(job).select_related("game").order_by("game__name", "pk")
    page = paginate(request, copies, ROWS_A_PAGE)
    return render(request, "imports/departures.html", {"job": job, "page": page})


@login_required
@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    job = _job(request, pk)
    with telling(request):
        reviewing.undo(job)
    return redirect(job)


def _job(request: HttpRequest, pk: int) -> Import:
    return get_object_or_404(reviewing.imports_of(request.user), pk=pk)


def _with_candidates(rows: Iterable[Row]) -> list[tuple[Row, list[Game]]]:
    ids = {pk for row in rows for pk in row.candidates}
    games = Game.objects.filter(status=Game.Status.LISTED).in_bulk(ids)
    return [(row, [games[pk] for pk in row.candidates if pk in games]) for row in rows]
