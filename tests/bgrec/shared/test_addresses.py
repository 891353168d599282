import pytest

from bgrec.shared.addresses import public_address


@pytest.mark.parametrize(
    ("site_url", "allowed", "host", "expected"),
    [
        ("https://games.example", [], "127.0.0.1:8000", "https://games.example/x/"),
        ("", ["172.17.0.1", "192.168.1.7"], "127.0.0.1:8000", "http://192.168.1.7:8000/x/"),
        ("", ["192.168.1.7", "10.0.0.4"], "10.0.0.4:8000", "http://10.0.0.4:8000/x/"),
    ],
)
def test_a_link_names_the_site_as_other_people_reach_it(rf, settings, site_url, allowed, host, expected):
    settings.SITE_URL, settings.ALLOWED_HOSTS = site_url, ["127.0.0.1", "localhost", *allowed]
    address = public_address(rf.get("/", HTTP_HOST=host), "/x/")
    assert address.url == expected
    assert address.qr_code.startswith("<svg")


def test_a_site_that_no_phone_can_reach_draws_no_qr_code(rf, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
    assert public_address(rf.get("/", HTTP_HOST="localhost:8000"), "/x/").qr_code is None
