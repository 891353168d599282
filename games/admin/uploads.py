from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from bgrec.shared.files import MB
from games.models import CatalogueUpload

MAX_UPLOAD = 1024 * MB
REFRESH_SECONDS = 2


class UploadForm(forms.ModelForm):
    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_UPLOAD:
            raise forms.ValidationError(f"The file is over {MAX_UPLOAD // MB:,} MB. Compress it first.")
        return file


@admin.register(CatalogueUpload)
class CatalogueUploadAdmin(admin.ModelAdmin):
    form = UploadForm
    list_display = ["name", "state", "created_at"]

    def get_fields(self, request: HttpRequest, obj: CatalogueUpload | None = None) -> Any:
        if obj is None:
            return ["file"]
        return ["state", "error" if obj.error else "how_far", "outcome", "created_at"]

    @admin.display(description="Progress")
    def how_far(self, upload: CatalogueUpload) -> str:
        return format_html('<progress aria-label="Progress" value="{}"></progress> {}', upload.progress, upload.step)

    def has_change_permission(self, request: HttpRequest, obj: CatalogueUpload | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: CatalogueUpload | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: CatalogueUpload, form: Any, change: bool) -> None:
        obj.name = form.cleaned_data["file"].name
        obj.save()
        obj.enqueue()

    def has_view_permission(self, request: HttpRequest, obj: CatalogueUpload | None = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def response_add(self, request: HttpRequest, obj: CatalogueUpload, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:games_catalogueupload_change", obj.pk)

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        response = super().render_change_form(request, context, *args, **kwargs)
        if (upload := context["original"]) and upload.state in (upload.State.WAITING, upload.State.RUNNING):
            response["Refresh"] = REFRESH_SECONDS
        return response
