import shutil
import signal
import socket
import stat
from urllib.request import Request, urlopen

from bgrec.home import secret_key
from bgrec.server import lan_addresses
from tests import services


def assert_refused(result, cause):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line


def test_the_secret_key_is_private_and_lasts(tmp_path):
    assert secret_key(tmp_path) == secret_key(tmp_path)
    [file] = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_command_before_migrate_names_the_fix(tmp_path):
    assert_refused(services.bgrec(tmp_path, "clearsessions"), "bgrec migrate")


def test_an_unusable_home_names_the_fix(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(services.bgrec(tmp_path / "file", "migrate"), "Set BGREC_HOME")


def test_a_taken_port_names_the_fix(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        assert_refused(services.bgrec(tmp_path, "serve", "--port", taken.getsockname()[1]), "--port")


def test_a_site_starts_stops_cleanly_and_survives_a_move(tmp_path):
    with services.Site(tmp_path / "old") as site:
        assert urlopen(f"{site.url}/static/bgrec.css").status == 200
        link = site.staff_link.removeprefix(site.url)
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(20) == 0
        assert site.output().endswith("Press Ctrl-C to stop.\n")

    shutil.move(tmp_path / "old", tmp_path / "new")
    with services.Site(tmp_path / "new", *(["--lan"] if lan_addresses() else [])) as site:
        assert site.output().startswith("bgrec is running")
        assert "/accounts/signup/" in urlopen(site.url + link).url
        assert b'class="card"' in urlopen(site.url).read()
        for address in lan_addresses():
            assert f"http://{address}:" in site.output()
            assert urlopen(Request(site.url, headers={"Host": address})).status == 200
