from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from votes.rating_sets.models import RatingSet
from votes.rating_sets.sets import remove_set


@admin.register(RatingSet)
class RatingSetAdmin(admin.ModelAdmin):
    """Sets come from `bgrec import_ratings` and never change. Here they are listed and removed."""

    list_display = fields = ("name", "ratings", "people", "games", "imported_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: RatingSet | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: RatingSet) -> None:
        remove_set(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[RatingSet]) -> None:
        for rating_set in queryset:
            remove_set(rating_set)
