from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.libraries.models import Copy, Library


@admin.register(Library)
class LibraryAdmin(admin.ModelAdmin):
    list_display = ["name", "is_public"]
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}
    autocomplete_fields = ["keepers", "members"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every copy, and every row of every import.
        counts = {"libraries": len(objs), "copies": Copy.objects.filter(library__in=objs).count()}
        return [str(library) for library in objs], counts, set(), []
