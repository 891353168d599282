import logging
import runpy
import secrets

import pytest

import bgrec.settings
from bgrec.logs import Discreet
from bgrec.shared.errors import Refused
from tests import services

PUBLIC = {"SITE_URL": "https://games.example.org", "SECRET_KEY": secrets.token_urlsafe(50)}


@pytest.fixture
def read(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(bgrec.settings.__file__)

    return read


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "games.example.org"),
        ("SITE_URL", "https://example.org/games"),
        ("SECRET_KEY", ""),
        ("SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://bgrec:hunter2@host/name"),
        ("DATABASE_URL", "postgres://bgrec:hunter2/x@host/name"),
        ("DATABASE_URL", "postgres://bgrec:hunter2@host"),
        ("REDIS_URL", "host:6379"),
        ("REDIS_URL", "redis://:hunter2@host/first"),
        ("EMAIL_URL", "mail.example.org"),
        ("STORAGE_URL", "/no/such/share"),
        ("STORAGE_URL", "s3://key:hunter2@bucket"),
        ("STORAGE_URL", "s3://bucket?default_acl=public-read"),
        ("TRUSTED_PROXIES", "0"),
        ("RATE_LIMIT_FACTOR", "lots"),
        ("SIGN_UP", "invite"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(read, name, value):
    with pytest.raises(Refused, match=name) as refusal:
        read(**PUBLIC | {name: value})
    assert "hunter2" not in str(refusal.value)


def test_a_public_address_is_all_that_the_deployment_check_needs(tmp_path):
    result = services.bgrec(tmp_path, "check", "--deploy", **PUBLIC)
    assert (result.stdout, result.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_a_public_site_answers_only_its_own_name_and_only_over_tls(read, settings, client, db):
    for name, value in read(**PUBLIC | {"SITE_URL": "https://Games.example.org/"}).items():
        if name.startswith(("SECURE_", "CSRF_", "ALLOWED_HOSTS")):
            setattr(settings, name, value)
    proxied = {"Host": "games.example.org", "X-Forwarded-Proto": "https"}
    assert client.get("/accounts/login/", headers=proxied).cookies["csrftoken"]["secure"]
    assert client.get("/", headers=proxied | {"Host": "other.example.org"}).status_code == 400
    assert client.get("/feed/", headers={"Host": "localhost"}).url == "https://games.example.org/feed/"
    assert client.get("/healthz", headers={"Host": "localhost"}).status_code == 200


def test_several_machines_are_not_served_with_a_key_each(tmp_path):
    nowhere = f"127.0.0.1:{services.free_port()}"
    shared = {"DATABASE_URL": f"postgres://{nowhere}/bgrec", "REDIS_URL": f"redis://{nowhere}"}
    assert "set SECRET_KEY" in services.bgrec(tmp_path, "serve", **shared).stderr


def test_a_database_that_is_not_there_names_the_fix(tmp_path):
    url = f"postgres://bgrec:hunter2@127.0.0.1:{services.free_port()}/bgrec"
    said = services.bgrec(tmp_path, "migrate", DATABASE_URL=url).stderr
    assert ("Check DATABASE_URL" in said, "hunter2" in said, "Traceback" in said) == (True, False, False)


def test_the_log_shows_neither_tokens_nor_secrets(rf, monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://:hunter2@host")
    request = rf.get("/accounts/first-staff/t0ken/")
    record = logging.makeLogRecord({"msg": "%s: hunter2 refused", "args": (request.path,), "request": request})
    assert Discreet().format(record) == "/accounts/first-staff/<token>/: [secret] refused"
