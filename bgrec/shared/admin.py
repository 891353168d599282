"""What the admins of every app share."""

from collections import Counter
from typing import Any

from django.contrib import admin
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.deletion import Collector
from django.http import HttpRequest


class CountsDeletions(admin.ModelAdmin):
    """Before a deletion, Django names every row that goes with it. That is slow, and shows what is private."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        collector = Collector(DEFAULT_DB_ALIAS)
        collector.collect(objs)
        going: Counter[type[Model]] = Counter({model: len(rows) for model, rows in collector.data.items()})
        for rows in collector.fast_deletes:
            going[rows.model] += rows.count()
        counts = {model._meta.verbose_name_plural: count for model, count in going.items() if count}
        forbidden = {row._meta.verbose_name for row in objs if not self.has_delete_permission(request, row)}
        site = self.admin_site
        for model in +going:
            if site.is_registered(model) and not site.get_model_admin(model).has_delete_permission(request):
                forbidden.add(model._meta.verbose_name)
        return [str(row) for row in objs], counts, forbidden, []
