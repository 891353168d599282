import pytest
from rest_framework.test import APIClient

from bgrec.api.tokens import issue
from tests.world import make_world


class Program(APIClient):
    """Speaks JSON to /api/v1/, with a member's token and no CSRF token."""

    def __init__(self, member):
        super().__init__(enforce_csrf_checks=True)
        self.default_format = "json"
        self.credentials(HTTP_AUTHORIZATION=f"Bearer {issue(member, 'tests')}")

    def generic(self, method, path, *args, **kwargs):
        return super().generic(method, path if path.startswith("http") else f"/api/v1/{path}", *args, **kwargs)

    def read(self, path, **query):
        response = self.get(path, query)
        assert response.status_code == 200, response.text
        return response.json()

    def ids(self, path, **query):
        return [row.get("game", row)["id"] for row in self.read(path, **query)["results"]]


@pytest.fixture
def api(member):
    return Program(member)


@pytest.fixture
def world(db):
    return make_world()
