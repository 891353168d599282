from django.contrib import admin

from bgrec.shared.admin import CountsDeletions
from games.libraries.models import Library


@admin.register(Library)
class LibraryAdmin(CountsDeletions):
    list_display = ["name", "is_public"]
    search_fields = ["name"]
    prepopulated_fields = {"slug": ["name"]}
    autocomplete_fields = ["keepers", "members"]
