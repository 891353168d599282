from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bgrec.accounts.adapter import FIRST_STAFF_KEY, INVITATION_KEY
from bgrec.accounts.links import make_first_staff, opens_first_staff
from bgrec.accounts.models import Invitation


@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"sends_mail": settings.SENDS_MAIL})


def reset_password(request: HttpRequest) -> HttpResponse:
    if settings.SENDS_MAIL:
        return allauth_views.password_reset(request)
    return render(request, "accounts/ask_staff.html")


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not Invitation.usable(token).exists():
        return render(request, "accounts/invitation_spent.html", status=404)
    request.session[INVITATION_KEY] = token
    return redirect("account_signup")


def first_staff(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_staff(token):
        return render(request, "accounts/first_staff_spent.html", status=404)
    if not request.user.is_authenticated:
        request.session[FIRST_STAFF_KEY] = token
        messages.info(request, "First make your own account. You will then make it the site's staff account.")
        return redirect_to_login(request.path, "account_signup")
    if request.method == "POST" and make_first_staff(request.user.pk):
        messages.success(request, "You now run this site. Games and members are under Admin.")
        return redirect("/")
    return render(request, "accounts/first_staff.html")
