from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from bgrec.shared.admin import CountsDeletions
from games import curation
from games.lookup import tag_key
from games.models import Tag
from games.search.tags import matching_tags


class TagForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        twins = Tag.objects.filter(kind=data.get("kind", self.instance.kind), key=tag_key(data.get("name", "")))
        if twin := twins.exclude(pk=self.instance.pk).first():
            self.add_error("name", f"There is already a {twin.kind} named “{twin.name}”.")
        return data


@admin.register(Tag)
class TagAdmin(CountsDeletions):
    form = TagForm
    fields = ["kind", "name"]
    list_display = ["name", "kind"]
    list_filter = ["kind"]
    ordering = ["key", "kind"]
    search_fields = ["key"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_readonly_fields(self, request: HttpRequest, obj: Tag | None = None) -> list[str]:
        return ["kind"] if obj else []

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tag], search_term: str
    ) -> tuple[QuerySet[Tag], bool]:
        return (matching_tags(queryset, search_term) if search_term else queryset), False

    def save_model(self, request: HttpRequest, obj: Tag, form: Any, change: bool) -> None:
        curation.save_tag(obj)

    def delete_model(self, request: HttpRequest, obj: Tag) -> None:
        curation.delete_tags(Tag.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Tag]) -> None:
        curation.delete_tags(queryset)
