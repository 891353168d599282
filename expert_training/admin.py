from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from bgrec.shared.admin import CountsDeletions
from expert_training.agreement import agreements, disputed
from expert_training.files import export_pairs
from expert_training.models import Expert, Familiarity, PairRating
from expert_training.ratings import retrain_soon


class ExpertForm(forms.ModelForm):
    def clean(self) -> None:
        """Files tell experts apart by name alone."""
        super().clean()
        name = str(self.cleaned_data.get("name") or self.cleaned_data.get("user"))
        if name.casefold() in {str(other).casefold() for other in Expert.objects.exclude(pk=self.instance.pk)}:
            self.add_error("name", f"There is an expert called {name}. Edit that one, or give another name.")


@admin.register(Expert)
class ExpertAdmin(CountsDeletions):
    form = ExpertForm
    autocomplete_fields = ["user"]
    list_display = ["__str__", "in_training", "games_known", "rated", "skipped", "last_rated", "agreement"]
    list_editable = ["in_training"]
    list_select_related = ["user"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Expert]:
        known = Familiarity.objects.filter(expert=OuterRef("pk"), known=True).values("expert")
        return Expert.objects.annotate(
            games_known=Subquery(known.annotate(count=Count("pk")).values("count")),
            rated=Count("ratings__strength"),
            skipped=Count("ratings", filter=Q(ratings__strength=None)),
            last_rated=Max("ratings__rated_at"),
        )

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist, by_expert = super().get_changelist_instance(request), agreements()
        for expert in changelist.result_list:
            expert.agreement = by_expert.get(expert.pk)
        return changelist

    def save_model(self, request: HttpRequest, obj: Expert, form: forms.ModelForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        retrain_soon()

    @admin.display(ordering="games_known")
    def games_known(self, expert: Any) -> int:
        return expert.games_known or 0

    @admin.display(ordering="rated")
    def rated(self, expert: Any) -> str:
        ratings = reverse("admin:expert_training_pairrating_changelist", query={"expert__id__exact": expert.pk})
        return format_html('<a href="{}">{}</a>', ratings, expert.rated)

    @admin.display(ordering="skipped")
    def skipped(self, expert: Any) -> int:
        return expert.skipped

    @admin.display(ordering="last_rated")
    def last_rated(self, expert: Any) -> Any:
        return expert.last_rated

    @admin.display(description="agreement with the others")
    def agreement(self, expert: Any) -> str:
        if not expert.agreement:
            return "No pairs in common"
        return f"{1 - expert.agreement.distance:.0%} (pairs in common: {expert.agreement.pairs:,})"


class DisputedFilter(admin.SimpleListFilter):
    title = parameter_name = "agreement"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("disputed", "Disputed pairs")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[PairRating]) -> QuerySet[PairRating]:
        return disputed(queryset) if self.value() else queryset


@admin.register(PairRating)
class PairRatingAdmin(admin.ModelAdmin):
    """Only its expert changes a rating. Staff read, export and remove them."""

    actions = ["export"]
    list_display = ["enjoyed", "suggested", "expert", "strength", "rated_at"]
    list_filter = [DisputedFilter, "expert"]
    list_select_related = ["enjoyed", "suggested", "expert__user"]
    ordering = ["enjoyed__name", "suggested__name", "strength"]
    search_fields = ["enjoyed__name", "suggested__name"]
    empty_value_display = "skipped"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: PairRating | None = None) -> bool:
        return False

    @admin.action(description="Export as CSV", permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[PairRating]) -> HttpResponse:
        disposition = 'attachment; filename="pair-ratings.csv"'
        response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": disposition})
        export_pairs(response, queryset)
        return response
