import os
import sys
import time
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from recommendations.models import Build
from recommendations.training.run import run_training
from recommendations.training.schedule import request_training


def _give_way_to_pages() -> None:
    # A merely nice process still finishes its turn, every time that a request wakes.
    if sys.platform == "linux":
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.nice(19)


class Command(SiteCommand):
    help = "Learn from the catalogue and the votes, check the result and publish it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--build", type=int, help=SUPPRESS)  # how the Celery task runs a queued build

    def handle(self, *args: Any, build: int | None, **options: Any) -> None:
        if build is None:
            self.train_now()
        elif claimed := Build.claim(build):
            _give_way_to_pages()
            run_training(claimed)

    def train_now(self) -> None:
        if not (build := Build.claim(request_training().pk)):
            self.say("Waiting for the training that is already running...")
            while not (build := Build.claim(request_training().pk)):
                time.sleep(1)
        run_training(build, lambda step, share: self.say(f"{share:4.0%} {step}"))
        if build.error:
            raise Refused(build.error)
        self.say(
            f"{build} is live, after {build.seconds:.1f} s: "
            f"{build.games:,} games, and {build.votes:,} votes by {build.people:,} people."
        )
