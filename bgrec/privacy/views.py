from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bgrec.accounts.models import User
from bgrec.privacy.erasing import LAST_STAFF, erase, is_last_staff
from bgrec.privacy.exporting import everything, write_collection
from bgrec.shared.errors import Refused
from bgrec.shared.limits import MINUTE, Limit, limited
from games.libraries.models import Library

PASSWORDS = Limit("attempts", per_member=5, per_address=0, seconds=5 * MINUTE)


class DeletionForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


@never_cache
@login_required
@require_safe
def export_collection(request: HttpRequest) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=_saved_as("bgrec-collection.csv"))
    response.write("\N{BYTE ORDER MARK}")  # or Excel misreads accents
    write_collection(response, _member(request))
    return response


@never_cache
@login_required
@require_safe
def export_everything(request: HttpRequest) -> HttpResponse:
    readable = {"indent": 1, "ensure_ascii": False}
    return JsonResponse(everything(_member(request)), json_dumps_params=readable, headers=_saved_as("bgrec-data.json"))


@never_cache
@login_required
@limited(PASSWORDS)
def delete_account(request: HttpRequest) -> HttpResponse:
    member, form = (_member(request), DeletionForm(request.POST if request.method == "POST" else None, label_suffix=""))
    if form.is_valid():
        try:
            if not member.check_password(form.cleaned_data["password"]):
                raise Refused("That is not your password.")
            erase(member)
        except Refused as refusal:
            form.add_error("password", str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account and your data are deleted.")
            return redirect("/")
    context = {
        "form": form,
        "refusal": LAST_STAFF if is_last_staff(member) else "",
        "kept_alone": Library.objects.alias(count=Count("keepers")).filter(pk__in=member.kept_libraries.all(), count=1),
    }
    return render(request, "privacy/delete.html", context)


def _member(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _saved_as(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}
