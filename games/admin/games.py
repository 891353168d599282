from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ORDER_VAR
from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from games import curation
from games.admin import actions
from games.admin.forms import GameForm
from games.admin.pickers import Picker, PickerField, PickerView
from games.libraries.arrivals import absorb_unlisted
from games.models import Game, Revision, Tag, Title
from games.search import search_titles

MAX_FOUND = 200


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):
    form = GameForm
    actions = [actions.retire, actions.relist, actions.merge, actions.mark_editions, actions.refresh]
    list_display = ["name", "year", "bgg_id", "ratings_count", "is_expansion", "status"]
    list_filter = ["status", "is_expansion", "estimated"]
    list_per_page = 50
    ordering = ["name", "pk"]
    search_fields = ["name"]
    search_help_text = "A title in any language, or a BGG id."
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    readonly_fields = ["estimated", "merged_into"]
    fieldsets = [
        (None, {"fields": ["name", ("year", "bgg_id"), "status", "description", "titles", "tags"]}),
        (
            "Play",
            {"fields": [("min_players", "max_players"), ("min_minutes", "max_minutes"), "min_age", "weight", "text"]},
        ),
        ("Related games", {"fields": ["is_expansion", "expands", "edition_of"]}),
        (
            "Images, polls and ratings",
            {
                "classes": ["collapse"],
                "fields": [
                    *("image_url", "thumbnail_url", "player_poll", "age_poll"),
                    *(("ratings_count", "rank"), ("average", "bayes_average"), "estimated"),
                ],
            },
        ),
        ("Imports", {"fields": ["give_back", "seen_revision"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request) & Game.catalogued()

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "status":
            kwargs["choices"] = [choice for choice in db_field.choices if choice[0] != Game.Status.UNLISTED]
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def get_fieldsets(self, request: HttpRequest, obj: Game | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["name", "year", "bgg_id", "status", "merged_into", "description", "tags"]})]
        return super().get_fieldsets(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return not (obj and obj.merged_into_id) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        choices = self.admin_site.admin_view(PickerView.as_view(admin_site=self.admin_site))
        return [path("choices/", choices, name="games_game_choices"), *super().get_urls()]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.many_to_many:
            picker = Picker(db_field, self.admin_site, attrs={"data-width": "min(44em, 75vw)"})
            kwargs |= {"form_class": PickerField, "widget": picker}
            if db_field.name == "tags":
                kwargs["queryset"] = Tag.objects.order_by("kind", "key")
        elif db_field.name.endswith("_url"):
            kwargs["assume_scheme"] = "https"
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        term = search_term.replace("\0", "").strip()
        if "field_name" in request.GET:  # A picker asks.
            queryset = queryset.filter(merged_into=None)
        if not term:
            return queryset, False
        ids = search_titles(term, MAX_FOUND)
        unindexed = Q(status=Game.Status.RETIRED, name__icontains=term)
        if term.isdecimal() and len(term) < 10:
            unindexed |= Q(bgg_id=int(term))
        ids += Game.objects.filter(unindexed).values_list("pk", flat=True)[:MAX_FOUND]
        found = queryset.filter(pk__in=ids)
        if ids and ORDER_VAR not in request.GET:
            found = found.order_by(Case(*(When(pk=pk, then=place) for place, pk in enumerate(ids))))
        return found, False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with transaction.atomic():
            if request.method == "POST":
                Revision.lock()  # Before the game is read, so that no import writes in between.
            return super().changeform_view(request, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        game, titles = form.instance, form.cleaned_data["titles"]
        once_linked = curation.linked_ids(game)
        super().save_related(request, form, formsets, change)
        game.titles.exclude(text__in=titles).delete()
        Title.objects.bulk_create([Title(game=game, text=text) for text in titles], ignore_conflicts=True)
        curation.record_edit(game, form.edited(), form.cleaned_data["give_back"], once_linked)
        absorb_unlisted([game])
