"""One training, from the database to a published build."""

import hashlib
import time
from dataclasses import asdict

import numpy as np
from celery import current_app
from django.conf import settings

from bgrec.shared.errors import Refused
from recommendations import builds
from recommendations.catalogue import refreshed
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.evaluation import Quality
from recommendations.engine.learning import Crowd, Progress, learn
from recommendations.engine.model import Model
from recommendations.experts.training import read_teaching, write_queues
from recommendations.models import Build
from recommendations.training.crowd import read_crowd
from recommendations.training.schedule import site_inputs

SEED = 0


def run_training(build: Build, progress: Progress = lambda step, share: None) -> None:
    """`build` has been claimed. However this ends, the build before stays live until this one is sound."""

    def report(step: str, share: float) -> None:
        build.report(step, share)
        progress(step, share)

    with build.running():
        started = time.monotonic()
        build.inputs = site_inputs()
        build.save(update_fields=["inputs"])
        live, old = builds.open_live() or (None, Model(Catalogue.empty()))
        model = _train(build, live, old, report)
        report("Storing the build", 0.95)
        builds.store(build, model)
        build.seconds = time.monotonic() - started
        build.save(update_fields=["votes_digest", "games", "people", "votes", "quality", "seconds"])
        try:
            _check(build, live)
            builds.publish(build)
        finally:
            builds.prune()
    if settings.REDIS_URL and build.state == Build.State.DONE:
        current_app.send_task("recommendations.tasks.write_similar_sets")


def _train(build: Build, live: Build | None, old: Model, report: Progress) -> Model:
    report("Reading the catalogue", 0)
    catalogue = refreshed(old.catalogue)
    report("Reading the votes", 0.1)
    crowd = read_crowd(len(catalogue))
    build.games = int(catalogue.facts.listed.sum())
    build.people, build.votes = int(np.count_nonzero(np.diff(crowd.votes.indptr))), crowd.votes.nnz
    build.votes_digest = _digest(catalogue, crowd)
    if live and live.votes_digest == build.votes_digest:
        learned, build.quality = old.learned, live.quality
    else:
        learned, quality = learn(catalogue, crowd, SEED, lambda step, share: report(step, 0.15 + 0.75 * share))
        build.quality = quality and asdict(quality)
    report("Learning from experts", 0.9)
    model = Model(catalogue, learned, str(build.label), read_teaching(catalogue, old.teaching))
    write_queues(model)
    return model


def _digest(catalogue: Catalogue, crowd: Crowd) -> str:
    votes, digest = crowd.votes, hashlib.sha256()
    averages = catalogue.facts.average[catalogue.mask(votes.indices)]
    for part in (votes.indptr, votes.indices, votes.data, averages):
        digest.update(np.ascontiguousarray(part).data)
    return digest.hexdigest()


def _check(build: Build, live: Build | None) -> None:
    # With no build at all, anything is better; and votes that were deleted must go, whatever that costs.
    if not build.quality or not live or build.votes < live.votes or build.votes_digest == live.votes_digest:
        return
    quality = Quality(**build.quality)
    if quality.clearly_worse(Quality(**live.quality) if live.quality else None):
        raise Refused(
            f"Held back as clearly worse: nDCG@10 is {quality.ndcg:.3f}, where “most liked” gets "
            f"{quality.most_liked_ndcg:.3f}. {live} stays live. Check the newest rating set, or publish this "
            "build from the training dashboard."
        )
