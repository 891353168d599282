import pytest

from games.libraries.models import Library


@pytest.fixture
def keeper(django_user_model):
    return django_user_model.objects.create_user("kim")


@pytest.fixture
def library(keeper):
    library = Library.objects.create(name="Attic Club", slug="attic")
    library.keepers.add(keeper)
    return library
