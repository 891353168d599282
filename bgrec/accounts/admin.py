from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from bgrec.accounts.links import password_reset_path
from bgrec.accounts.models import Invitation, User
from bgrec.privacy.erasing import erase, is_last_staff
from bgrec.shared.addresses import public_address
from bgrec.shared.admin import CountsDeletions

# Members look after their own addresses, and these would make a second section named "Accounts".
admin.site.unregister(EmailAddress)


@admin.register(User)
class MemberAdmin(CountsDeletions, UserAdmin):
    list_display = ["username", "email", "date_joined", "last_login", "is_staff"]
    actions = ["make_reset_links"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """One's own account goes by its own page, which asks for the password and keeps the last staff."""
        may = obj is None or (obj != request.user and not is_last_staff(obj))
        return may and super().has_delete_permission(request, obj)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for member in queryset:
            erase(member)

    @admin.action(description="Make password reset links", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = {user.username: public_address(request, password_reset_path(user)).url for user in users}
        context = {**self.admin_site.each_context(request), "title": "Password reset links", "links": links}
        return render(request, "accounts/reset_links.html", context)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    def get_list_display(self, request: HttpRequest) -> Any:
        def link(invitation: Invitation) -> str:
            return public_address(request, reverse("invitation", args=[invitation.token])).url

        return ["note", "places", "expires_at", link]
