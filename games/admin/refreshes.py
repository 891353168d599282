from django.contrib import admin
from django.http import HttpRequest

from games.models import CatalogueRefresh


@admin.register(CatalogueRefresh)
class CatalogueRefreshAdmin(admin.ModelAdmin):
    list_display = ["__str__", "asked", "state", "step", "created_at"]
    fields = ["asked", "state", "step", "error", "problems", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: CatalogueRefresh | None = None) -> bool:
        return False
