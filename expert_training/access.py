from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from bgrec.shared.pages import View
from expert_training.models import Expert


def expert_of(request: HttpRequest) -> Expert:
    expert: Expert | None = getattr(request.user, "expert", None)
    if expert is None:
        raise PermissionDenied("These pages are for experts. Staff can make you one.")
    return expert


def expert_required(view: View) -> View:
    """Visitors are asked to sign in; members who are not experts, staff included, get a 403."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        expert_of(request)
        return view(request, *args, **kwargs)

    return login_required(guarded)
