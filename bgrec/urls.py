from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from bgrec import views

# Admin's own sign-in page has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "bgrec admin"
admin.site.index_template = "admin/site_index.html"

handler500 = views.server_error

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("accounts/", include("bgrec.accounts.urls")),
    path("accounts/", include("bgrec.privacy.urls")),
    path("", include("bgrec.api.urls")),
    path("", include("games.libraries.urls")),
    path("", include("votes.urls")),
    path("", include("votes.shelves.urls")),
    path("", include("votes.imports.urls")),
    path("", include("votes.friends.urls")),
    path("", include("expert_training.scoring.urls")),
    path("", include("recommendations.urls")),
]
