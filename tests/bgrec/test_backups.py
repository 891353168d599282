"""That nothing is left out by accident. tests/faults has the round trips."""

import json
import uuid
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, models

from bgrec.backups import schema
from bgrec.backups.layout import as_text


@pytest.mark.django_db
def test_every_table_is_carried_but_those_that_are_rebuilt():
    carried = {table._meta.db_table for table in schema.carried(schema.applied()).values()}
    left_out = set(connection.introspection.table_names()) - carried
    assert left_out == {"recommendations_build", "bgrec_cache", "django_migrations"}


def test_no_row_depends_on_what_a_backup_lacks():
    for field in (field for model in apps.get_models() for field in model._meta.get_fields()):
        if isinstance(field, models.FileField):
            assert field.storage is default_storage, field
        if field.concrete and field.is_relation:
            assert field.related_model._meta.label_lower not in schema.REBUILT, field


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (models.DateTimeField(), datetime(2026, 3, 1, 20, 0, 0, 123456, UTC)),
        (models.DateField(), date(2026, 3, 1)),
        (models.DurationField(), timedelta(days=-1, microseconds=1)),
        (models.DecimalField(), Decimal("0.10")),
        (models.UUIDField(), uuid.UUID(int=7)),
        (models.BinaryField(), b"\0\xff"),
    ],
)
def test_a_value_that_json_lacks_comes_back_whole(field, value):
    assert field.to_python(json.loads(json.dumps(value, default=as_text))) == value
