"""What the backup tests do inside a site's own process, through `bgrec shell`."""

import hashlib
import io
import json
import re
import threading
from pathlib import Path

from django.apps import apps
from django.core import serializers
from django.core.management import call_command
from django.db import connection
from django.test import Client

from bgrec.accounts.models import Invitation, User
from bgrec.backups.restoring import restore
from bgrec.backups.saving import back_up
from bgrec.shared.errors import Refused
from games.libraries.models import Library
from games.models import Game
from games.starter import load_starter
from recommendations.models import Build
from tests.recommendations.sites import plant_ratings, train
from votes.imports.starting import import_file
from votes.imports.tasks import run_import
from votes.rating_sets.models import RatingSet
from votes.voting import Member, cast

MEMBERS = ["ada", "bo", "zoë"]


def found():
    call_command("migrate", verbosity=0)
    load_starter()
    games = list(Game.objects.order_by("pk"))
    plant_ratings([{game.bgg_id: 3 + (n + game.pk) % 8 for game in games[n % 5 : 90 : 3]} for n in range(30)])
    User.objects.create_user("gone").delete()  # so that ids have a gap
    for n, name in enumerate(MEMBERS):
        user = User.objects.create_user(name)
        for game in games[n:40:4]:
            cast(Member(user), game.pk, rating=1.5 + game.pk % 9)
    library = Library.objects.create(name="Tab\t, line\n, \\N and 🎲", slug="club")
    library.keepers.add(user)
    for holder in [user, library]:
        run_import(import_file(holder, io.BytesIO(b"Catan\nAzul\nOur Own Prototype"), "list.txt").pk)
    Invitation.objects.create(note="Tuesday")


def content():
    """Every row and file, read without the code under test."""
    models = [model for model in apps.get_models() if model is not Build]
    rows = {m._meta.label: serializers.serialize("python", m._base_manager.order_by("pk")) for m in models}
    files = [hashlib.sha256(each.file.read()).hexdigest() for each in RatingSet.objects.all()]
    return json.loads(json.dumps({"files": files, **rows}, default=repr))


def feeds():
    train()
    found = []
    for user in User.objects.filter(username__in=MEMBERS).order_by("pk"):
        client = Client(HTTP_HOST="localhost")
        client.force_login(user)
        found.append(re.findall(r'id="game-(\d+)"', client.get("/feed/").text))
    return found


def back_up_while_people_join(path):
    def join():
        user = User.objects.create_user(f"latecomer {User.objects.count()}")
        cast(Member(user), 1, thumb=1)
        connection.close()

    def meanwhile(rows):
        thread = threading.Thread(target=join)
        thread.start()
        thread.join()

    back_up(Path(path), meanwhile)
    return User.objects.count() - len(MEMBERS)


def refusal(path):
    try:
        restore(Path(path), replace=True)
    except Refused as refused:
        return str(refused)
