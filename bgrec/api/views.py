"""The pages around the API: its schema, its docs, and a member's tokens."""

from functools import cache

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from bgrec.api.models import Token
from bgrec.api.tokens import issue
from bgrec.shared.errors import Refused


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    routes = {"docs": "api_docs", "schema": "api_schema", "tokens": "tokens"}
    return JsonResponse({name: request.build_absolute_uri(reverse(route)) for name, route in routes.items()})


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), content_type="application/json")


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    """The secret goes straight into the page: a message would put it in a cookie or the database."""
    form, secret = TokenForm(request.POST if request.method == "POST" else None, label_suffix=""), ""
    if form.is_valid():
        try:
            form, secret = TokenForm(label_suffix=""), issue(request.user, form.cleaned_data["name"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "secret": secret, "tokens": Token.objects.filter(user=request.user.pk)}
    return render(request, "api/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, user=request.user.pk, pk=pk)
    token.delete()
    messages.success(request, f"“{token}” no longer works.")
    return redirect("tokens")


@cache
def _schema() -> bytes:
    """Anyone may ask for it, and it is slow to make."""
    return OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})
