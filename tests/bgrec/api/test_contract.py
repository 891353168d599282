"""The API against its own schema. `FUZZ_EXAMPLES=25` fuzzes for longer."""

import io
import json
import os
import subprocess
import sys

import requests
import schemathesis
from django.core.management import call_command
from schemathesis import Response

from bgrec.api.tokens import issue
from expert_training.models import Expert
from tests.routes import Walker, methods, routes, rules

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def as_received(reply):
    request = requests.Request(reply.wsgi_request.method, reply.wsgi_request.build_absolute_uri()).prepare()
    headers = {name: [value] for name, value in reply.items()}
    return Response(reply.status_code, headers, reply.content, request, elapsed=0, verify=True)


def test_the_schema_is_valid_and_has_no_warnings():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())


def test_every_operation_succeeds_with_a_reply_that_fits_the_schema(world, client):
    document, views = client.get("/api/v1/schema/").json(), routes()
    schema, succeeded = schemathesis.openapi.from_dict(document), set()
    walkers = {role: Walker(world, role) for role in ("owner", "keeper", "expert")}
    for name, (rule, *_) in rules(world).items():
        for method in methods(name, views[name]) if name.startswith("api:") else ():
            walker = next(walker for role, walker in walkers.items() if role in rule.allowed(method))
            reply = walker.ask(method, rule.url(name), rule.data)
            if reply.status_code < 300:
                operation = schema.find_operation_by_id(identifier := method.lower() + name.removeprefix("api:"))
                operation.validate_response(as_received(reply))
                succeeded.add(identifier)
    assert succeeded == {each["operationId"] for path in document["paths"].values() for each in path.values()}


def configuration(world):
    """Addresses mostly lead to real rows, or the fuzzer would see little but 404."""
    known = {
        "game_id": [*world.war[:3], world.party[0], world.unlisted.pk, world.library_game.pk],
        "enjoyed_id": world.war[:2],
        "suggested_id": world.war[1:3],
        "slug": [world.library.slug],
        "copy_id": list(world.library.copies.values_list("pk", flat=True)),
        "import_id": [world.job.pk, world.library_import.pk],
        "night_id": [world.night.pk],
        "player_id": [world.guest.pk],
        "friendship_id": [world.friendship.pk],
        "request_id": [world.request.pk],
    }
    known = {f"path.{name}": values for name, values in known.items()} | {
        "body.library": [world.library.slug],
        "body.token": [world.library.invitation, world.night.invitation, world.friend_link],
    }
    lines = []
    for number, (parameter, values) in enumerate(known.items()):
        lines.append(f"dictionaries.d{number}.values = {json.dumps(values)}")
        lines.append(f'parameters."{parameter}" = {{dictionary = "d{number}", probability = 0.9}}')
    return "\n".join(lines)


def test_fuzzing_finds_no_crash_and_no_reply_outside_the_schema(live_server, world, settings, tmp_path):
    settings.RATE_LIMIT_FACTOR = 10_000
    world.library.keepers.add(world.owner)
    Expert.objects.update(user=world.owner)
    (tmp_path / "schemathesis.toml").write_text(configuration(world))
    longer = os.environ.get("FUZZ_EXAMPLES")
    command = [
        *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
        *(
            "run",
            f"{live_server.url}/api/v1/schema/",
            "--header",
            f"Authorization: Bearer {issue(world.owner, 'fuzz')}",
        ),
        *("--checks", CHECKS, "--seed", "1", "--max-examples", longer or "6", "--max-redirects", "0"),
        *("--phases", "coverage,fuzzing,stateful" if longer else "fuzzing"),
        *("--generation-database", "none", "--suppress-health-check", "all", "--no-shrink"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0
