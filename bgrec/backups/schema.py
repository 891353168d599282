"""The tables that a backup carries, as the migrations of its day define them."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, FileField, Model

from bgrec.shared.errors import Refused

Migration = tuple[str, str]
Table = type[Model]

# Every other model is carried, so a new one needs no thought.
REBUILT = {"recommendations.build"}


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def known(migrations: Collection[Migration]) -> list[Migration]:
    return [migration for migration in migrations if migration in _graph().nodes]


def require_known(migrations: Collection[Migration], whose: str) -> None:
    if unknown := sorted(set(migrations) - set(known(migrations))):
        raise Refused(f"{whose} is from a later release: it has {'.'.join(unknown[0])}. Upgrade bgrec first.")


def tables_at(migrations: Collection[Migration]) -> dict[str, Table]:
    """By label, with the tables behind many-to-many fields."""
    return _tables_at(frozenset(migrations))


@cache
def _tables_at(migrations: frozenset[Migration]) -> dict[str, Table]:
    state = _graph().make_state(sorted(migrations), real_apps=set())
    tables = state.apps.get_models(include_auto_created=True)
    return {table._meta.label_lower: table for table in tables if not table._meta.proxy}


def carried(migrations: Collection[Migration]) -> dict[str, Table]:
    return {label: table for label, table in tables_at(migrations).items() if label not in REBUILT}


def columns(table: Table) -> list["Field[Any, Any]"]:
    return [field for field in table._meta.local_fields if field.concrete]


def file_names(tables: Collection[Table]) -> Iterator[str]:
    for table in tables:
        for field in columns(table):
            if isinstance(field, FileField):
                yield from filter(None, table._base_manager.values_list(field.name, flat=True))


def empty(migrations: Collection[Migration]) -> None:
    """Leave the database with empty tables only, as they were after those migrations."""
    wanted = {table._meta.db_table for table in tables_at(migrations).values()}
    if applied() != sorted(migrations) or wanted - set(connection.introspection.table_names()):
        _recreate(migrations)
    names = set(connection.introspection.table_names()) - {MigrationRecorder.Migration._meta.db_table}
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(names)))


def _recreate(migrations: Collection[Migration]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
    graph = _graph()
    steps = {step: None for migration in migrations for step in graph.forwards_plan(migration)}
    MigrationExecutor(connection).migrate(list(migrations), [(graph.nodes[step], False) for step in steps])
    connection.check_constraints()  # PostgreSQL will not empty a table that has checks pending.


@cache
def _graph() -> Any:
    return MigrationLoader(None).graph
