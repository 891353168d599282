"""The training dashboard: the list of builds, under a summary of the live one."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from bgrec.shared.errors import Refused
from bgrec.shared.pages import telling
from recommendations.builds import publish
from recommendations.live import live_model
from recommendations.models import Build
from recommendations.training.schedule import request_training

CHARTED = 40
CHART_WIDTH, CHART_HEIGHT = 560, 140


@admin.register(Build)
class BuildAdmin(admin.ModelAdmin):
    list_display = ["__str__", "outcome", "created_at", "took", "games", "people", "votes", "ndcg", "most_liked"]
    list_display_links = None
    actions = ["make_live"]

    def get_urls(self) -> list[URLPattern]:
        train = self.admin_site.admin_view(require_POST(self.train))
        return [path("train/", train, name="recommendations_build_train"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Build | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        builds = Build.objects.order_by("-pk")
        context = {
            "title": "Training",
            "live": Build.published().first(),
            "training": Build.unfinished().first(),
            "failure": builds.filter(state=Build.State.FAILED).first(),
            "chart": Chart.of(
                list(builds.filter(quality__isnull=False).values_list("quality", flat=True)[:CHARTED])[::-1]
            ),
            "experts_report": teaching.report if (teaching := live_model().teaching) else None,
            "may_train": self.has_change_permission(request),
        }
        return super().changelist_view(request, context)

    def train(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        request_training().enqueue()
        return redirect("admin:recommendations_build_changelist")

    @admin.action(description="Make this build live (roll back)", permissions=["change"])
    def make_live(self, request: HttpRequest, queryset: QuerySet[Build]) -> None:
        with telling(request):
            if len(queryset) != 1:
                raise Refused("Choose one build.")
            publish(queryset[0])
            self.message_user(request, f"{queryset[0]} is live, until the site's data next changes.")

    @admin.display
    def outcome(self, build: Build) -> str:
        if build.published_at and not build.error:
            return "published" if build.file else "published, since pruned"
        return build.error or build.state

    @admin.display
    def took(self, build: Build) -> str | None:
        return f"{build.seconds:.0f} s" if build.seconds else None

    @admin.display(description="nDCG@10")
    def ndcg(self, build: Build) -> str | None:
        return build.quality and f"{build.quality['ndcg']:.3f}"

    @admin.display
    def most_liked(self, build: Build) -> str | None:
        return build.quality and f"{build.quality['most_liked_ndcg']:.3f}"


@dataclass(frozen=True)
class Chart:
    """Two lines as SVG points, with the value at the top of the scale."""

    ours: str
    most_liked: str
    top: float

    @classmethod
    def of(cls, qualities: list[Any]) -> "Chart | None":
        if not qualities:
            return None
        qualities = qualities * 2 if len(qualities) == 1 else qualities
        top = round(max(max(each["ndcg"], each["most_liked_ndcg"]) for each in qualities) + 0.06, 1)
        step = CHART_WIDTH / (len(qualities) - 1)

        def line(measure: str) -> str:
            heights = (CHART_HEIGHT * (1 - each[measure] / top) for each in qualities)
            return " ".join(f"{index * step:.0f},{height:.0f}" for index, height in enumerate(heights))

        return cls(line("ndcg"), line("most_liked_ndcg"), top)
