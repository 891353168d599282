import errno
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from bgrec.shared.errors import Refused
from games.models import Game, Revision
from recommendations import builds, live
from recommendations.engine import archive
from recommendations.live import live_model
from recommendations.models import Build
from recommendations.similar import similar_games
from recommendations.training import run
from recommendations.training.crowd import read_crowd
from recommendations.training.schedule import request_training, training_is_due
from tests.games.factories import make_game
from tests.recommendations.engine.planted import PARTY, WAR, camp, two_camps
from tests.recommendations.sites import plant_games, plant_ratings, train
from votes.rating_sets.sets import remove_set
from votes.voting import Member, cast

pytestmark = pytest.mark.django_db
DASHBOARD = "/admin/recommendations/build/"


@pytest.fixture
def games():
    return plant_games()


def is_due():
    Build.objects.update(heard_at=timezone.now() - timedelta(hours=1))
    return training_is_due()


def serving():
    return Build.objects.get(label=live_model().label)


def test_an_empty_site_trains():
    assert train().published_at
    assert not builds.needs_first_build()


def test_training_reads_sets_and_thumbs_together_but_not_inactive_members(games, member):
    plant_ratings([{1: 9, 999: 7}])
    cast(Member(member), games[2].pk, thumb=-1)
    cast(Member(member), games[3].pk, rating=6.5)
    width = games[60].pk + 1
    votes = read_crowd(width).votes[:, [games[n].pk for n in (1, 2, 3)]]
    assert votes.toarray().tolist() == [[9, 0, 0], [0, 4, 6.5]]
    member.is_active = False
    member.save()
    assert read_crowd(width).votes.nnz == 1


def test_training_is_due_after_every_kind_of_change_and_not_otherwise(games, member):
    voter, sets = Member(member), []
    changes = [
        lambda: cast(voter, games[1].pk, thumb=1),
        lambda: cast(voter, games[1].pk, thumb=-1),
        lambda: voter.retract(games[1].pk),
        lambda: sets.append(plant_ratings([{1: 9}])),
        lambda: remove_set(sets[0]),
        lambda: make_game("New"),
    ]
    for change in changes:
        train()
        assert not is_due()
        change()
        assert is_due()


def test_only_one_training_exists_at_a_time():
    build = request_training()
    assert Build.claim(build.pk)
    assert not Build.claim(build.pk)
    assert request_training() == build
    with pytest.raises(IntegrityError), transaction.atomic():
        Build.objects.create()


def test_a_catalogue_edit_does_not_relearn_taste(games, monkeypatch):
    plant_ratings(camp(5, (WAR, 8)))
    train()
    make_game("New")
    monkeypatch.delattr(run, "learn")
    assert train().games == 61
    assert live_model().learned.taste.people == 5


def test_a_game_added_since_the_build_has_neighbours_and_a_retired_one_goes(games):
    rails = [make_game(name, mechanics=["Rails"], year=2003) for name in ["East", "West"]]
    train()
    live_model()
    added = make_game("North", mechanics=["Rails"], year=2003)
    Game.objects.filter(pk=rails[0].pk).update(status=Game.Status.RETIRED, revision=Revision.advance())
    found = [match.game_id for match in similar_games(live_model(), added.pk, 70)]
    assert found[0] == rails[1].pk
    assert rails[0].pk not in found


def test_a_crash_or_a_full_disk_leaves_the_old_build_serving_and_tells_staff(games, monkeypatch, admin_client):
    old = train()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(archive, "save", full)
    with pytest.raises(OSError, match="No space"):
        train()
    assert serving() == old
    assert "No space left" in admin_client.get(DASHBOARD).text


def test_a_build_learned_from_noise_is_held_back_until_staff_publish_it(games, admin_client):
    plant_ratings([*camp(150, (WAR, 9)), *camp(150, (PARTY, 9)), *camp(150, (range(41, 61), 9))])
    old = train()
    plant_ratings(camp(1500, (range(1, 61), 7), share=0.2, noise=2), prefix="noise")
    with pytest.raises(Refused, match="clearly worse"):
        train()
    assert serving() == old
    held = Build.objects.latest("pk")
    admin_client.post(DASHBOARD, {"action": "make_live", "_selected_action": held.pk})
    assert serving() == held


def test_staff_roll_back_and_old_builds_are_pruned(games, admin_client, settings):
    made = [train() for _ in range(5)]
    assert serving() == made[-1]
    assert len(list(Path(settings.MEDIA_ROOT, "builds").iterdir())) == builds.FILES_KEPT
    for chosen, then_live in [(made[-2], made[-2]), (made[0], made[-2])]:
        admin_client.post(DASHBOARD, {"action": "make_live", "_selected_action": chosen.pk})
        assert serving() == then_live
    assert not is_due()


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[::-1])])
def test_a_damaged_build_is_withdrawn_for_the_one_before(games, damage):
    old, new = train(), train()
    damage(Path(new.file.path))
    assert serving() == old
    new.refresh_from_db()
    assert "damaged" in new.error
    assert training_is_due()


def test_a_damaged_local_copy_is_fetched_again(games, settings, monkeypatch):
    build = train()
    live_model()
    monkeypatch.setattr(live, "_held", None)
    copy = Path(settings.BGREC_HOME, "cache", f"{build.checksum}.bin")
    copy.unlink()
    copy.write_bytes(b"rot")
    assert serving() == build


def test_the_dashboard_shows_quality_and_starts_a_training(games, admin_client):
    plant_ratings(two_camps(20))
    quality = train().quality
    assert quality["ndcg"] > quality["most_liked_ndcg"]
    assert np.isfinite(list(quality.values())).all()
    assert f"{quality['ndcg']:.3f}" in admin_client.get(DASHBOARD).text
    assert "Waiting for a worker" in admin_client.post(f"{DASHBOARD}train/", follow=True).text
