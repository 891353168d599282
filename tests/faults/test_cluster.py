import resource
import signal
import subprocess
import sys

import pytest
from redis import Redis

from tests import services
from tests.faults.people import PASSWORD, VOTES, Person, vote_until_killed
from tests.services import eventually

DASHBOARD = "/admin/recommendations/build/"
CARD = 'class="card"'


def newest(cluster, table, columns="state"):
    return cluster.sql(f"SELECT {columns} FROM {table} ORDER BY id DESC LIMIT 1")[0]


def live_checksum(cluster):
    return cluster.sql(
        "SELECT checksum FROM recommendations_build WHERE file <> '' AND published_at IS NOT NULL "
        "ORDER BY published_at DESC"
    )[0][0]


def served_by_both(cluster, staff):
    """The build of which each web server has its own copy, once it has answered a page."""
    copies = set()
    for web in cluster.webs:
        assert CARD in staff.get(f"{web.url}/?players=3").text
        copies |= {path.stem for path in (web.home / "cache").glob("*.bin")}
    [checksum] = copies
    return checksum


def train(cluster, staff):
    assert staff.submit(f"{DASHBOARD}train/").status_code == 302
    eventually(lambda: newest(cluster, "recommendations_build") == ("done",))


def is_blocked(cluster):
    return cluster.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'")


def test_uploads_rating_sets_and_builds_travel_between_machines(cluster, staff):
    cluster.recovers()
    upload = {"file": ("games.csv", "id,name\n999999,Harbour Lights\n")}
    staff.submit("/admin/games/catalogueupload/add/", files=upload)
    eventually(lambda: newest(cluster, "games_catalogueupload") == ("done",))
    assert "Harbour Lights" in staff.get(f"{cluster.webs[1].url}/search/?q=harbor+light", follow_redirects=True).text

    ratings = cluster.folder / "ratings.csv"
    ratings.write_text("user,game_id,rating\nann,13,9\nann,999999,8\nbo,13,7\n")
    assert not services.bgrec(cluster.folder / "desk", "import_ratings", ratings, **cluster.variables).returncode
    before = served_by_both(cluster, staff)
    train(cluster, staff)
    assert newest(cluster, "recommendations_build", "people, votes") == (2, 3)
    assert served_by_both(cluster, staff) == live_checksum(cluster) != before
    assert "tasks.train[" not in cluster.importer.output()
    assert "import_upload[" not in cluster.trainer.output()

    [stored] = cluster.storage.glob("rating-sets/*")
    for prefix in ["", "/media", "/files", "/static"]:
        assert staff.get(f"{prefix}/rating-sets/{stored.name}").status_code == 404


def test_a_worker_killed_mid_training_leaves_the_old_build_and_the_training_reruns(cluster, staff):
    old = live_checksum(cluster)
    with cluster.connect() as obstacle:
        obstacle.execute("LOCK rating_sets_ratingset")
        staff.submit(f"{DASHBOARD}train/")
        eventually(lambda: is_blocked(cluster))
        cluster.trainer.kill()
    assert served_by_both(cluster, staff) == old
    eventually(lambda: cluster.health()["workers"] == "No worker serves the training queue.")
    assert staff.get("/healthz").status_code == 200
    assert staff.get("/healthz?strict").status_code == 503
    cluster.trainer.start()
    eventually(lambda: newest(cluster, "recommendations_build", "state, interruptions") == ("done", 1))
    assert served_by_both(cluster, staff) != old


def test_a_worker_killed_mid_import_is_followed_by_one_that_finishes_it(cluster, staff):
    with cluster.connect() as obstacle:
        obstacle.execute("LOCK shelves_shelfentry IN SHARE MODE")
        staff.submit("/imports/", {"text": "Catan\nAzul\nWingspan"})
        eventually(lambda: is_blocked(cluster))
        cluster.importer.kill()
    cluster.importer.start()
    eventually(lambda: newest(cluster, "imports_import", "state, interruptions") == ("done", 1))
    owned = "SELECT count(*) FROM shelves_shelfentry JOIN accounts_user u ON u.id = user_id WHERE username = %s"
    assert cluster.sql(owned, staff.name) == [(3,)]


@pytest.mark.parametrize("fault", ["flushed", "hung", "stopped"])
def test_without_redis_the_site_carries_on_and_then_recovers(cluster, fault):
    server, person = cluster.redis, Person(cluster.webs[0])
    pages = ["/", "/games/1/", "/feed/", "/imports/", "/healthz"]
    person.vote(4)
    for page in pages:
        person.get(page)
    cluster.recovers()
    cause, mend = {
        "flushed": (Redis.from_url(server.url).flushall, lambda: None),
        "hung": (
            lambda: server.process.send_signal(signal.SIGSTOP),
            lambda: server.process.send_signal(signal.SIGCONT),
        ),
        "stopped": (server.kill, server.start),
    }[fault]
    cause()
    try:
        person.timeout = 1  # for each request
        assert person.submit("/imports/", {"text": "Azul"}).status_code == 302
        assert person.vote(5)
        assert [person.get(page).status_code for page in pages] == [200] * len(pages)
        person.submit("/accounts/logout/")
        signed_in = person.submit("/accounts/login/", {"login": person.name, "password": PASSWORD})
        assert signed_in.headers["Location"] == "/feed/"
        assert fault == "flushed" or "not answering" in cluster.health()["redis"]
    finally:
        mend()
    assert (person.name, 5) in cluster.sql(VOTES)
    eventually(lambda: newest(cluster, "imports_import") == ("done",))
    cluster.recovers()


def test_while_postgresql_restarts_pages_say_so_and_then_all_recovers(cluster, staff):
    cluster.postgresql.stop()
    try:
        page = staff.get("/accounts/invitation/one-time-token/")
        assert (page.status_code, "Retry-After" in page.headers) == (503, True)
        assert "cannot use its database" in page.text
        health = staff.get("/healthz")
        assert (health.status_code, health.json()["status"]) == (503, "down")
    finally:
        cluster.postgresql.start()
    cluster.recovers()
    assert staff.vote(7)
    staff.submit("/imports/", {"text": "Azul"})
    eventually(lambda: newest(cluster, "imports_import") == ("done",))
    log = cluster.webs[0].output()
    assert "/accounts/invitation/<slug:token>/" in log
    assert "one-time-token" not in log


def test_a_build_that_finds_no_room_is_not_served_and_staff_are_told(cluster, staff):
    """A limit on the size of files makes a write fail halfway, as a full disk does."""
    old, stored = served_by_both(cluster, staff), set(cluster.storage.glob("builds/*"))
    training = subprocess.run(
        [sys.executable, "-m", "bgrec", "train"],
        env=services.environment(cluster.webs[0].home, **cluster.variables),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**15, 2**15)),
        capture_output=True,
    )
    assert training.returncode
    assert (served_by_both(cluster, staff), set(cluster.storage.glob("builds/*"))) == (old, stored)
    assert "The last build failed" in staff.get("/admin/").text
    assert "File too large" in staff.get(DASHBOARD).text


def test_a_damaged_build_is_not_served_and_staff_are_told(cluster, staff):
    old = served_by_both(cluster, staff)
    train(cluster, staff)
    file = cluster.storage / newest(cluster, "recommendations_build", "file")[0]
    file.write_bytes(file.read_bytes()[:-1000])
    assert served_by_both(cluster, staff) == old
    assert "The last build failed" in staff.get("/admin/").text
    assert "damaged" in staff.get(DASHBOARD).text


def test_every_acknowledged_vote_outlives_the_web_server(cluster):
    try:
        assert vote_until_killed(cluster.webs[1]) <= set(cluster.sql(VOTES))
    finally:
        cluster.webs[1].start()
