from collections.abc import Iterable
from http import HTTPStatus

from django import forms
from django.shortcuts import get_object_or_404
from rest_framework import parsers, serializers

from bgrec.api.endpoints.copies import CopyPage
from bgrec.api.inputs import MOST_IDS, Body, Id, body_of, valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.parsing import JsonParser
from bgrec.api.shapes import GameSerializer, Row
from bgrec.shared.limits import IMPORTS
from games.libraries.access import libraries_kept_by
from games.summaries import summaries
from recommendations.finder.fields import Word
from votes.imports import models, reviewing
from votes.imports.forms import ImportForm
from votes.imports.models import Import, Outcome
from votes.imports.to_library import departed

ImportInput = body_of(
    ImportForm,
    library=serializers.CharField(required=False, help_text="The slug of one that you keep; else your shelf."),
)


class RowsForm(forms.Form):
    outcome = Word("Only the rows that ended this way.", *Outcome.values)


class ChoiceInput(Body):
    row_id = Id()
    game_id = Id(required=False, help_text="The game that the row means.")
    action = serializers.ChoiceField(
        [reviewing.KEEP, reviewing.LEAVE_OUT],
        required=False,
        help_text="Or else: keep it as a game that the catalogue lacks, or leave it out.",
    )

    def validate(self, attrs: Row) -> Row:
        if ("game_id" in attrs) == ("action" in attrs):
            raise serializers.ValidationError("Give either a game_id or an action.")
        return attrs


class ChoicesInput(Body):
    choices = serializers.ListField(child=ChoiceInput(), max_length=MOST_IDS)


class DeparturesInput(Body):
    copy_ids = serializers.ListField(child=Id(), max_length=MOST_IDS)


class ImportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    library = serializers.CharField(source="library.slug", allow_null=True, help_text="Null for your shelf.")
    created_at = serializers.DateTimeField()
    state = serializers.ChoiceField(Import.State.values)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    error = serializers.CharField(allow_blank=True)
    notice = serializers.CharField(allow_blank=True)
    undone = serializers.BooleanField()


class ImportReportSerializer(ImportSerializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Rows, by outcome.")


class ImportRowSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    line = serializers.IntegerField()
    title = serializers.CharField(allow_blank=True)
    bgg_id = serializers.IntegerField(allow_null=True)
    outcome = serializers.ChoiceField(Outcome.values)
    game = GameSerializer(allow_null=True)
    candidates = GameSerializer(many=True, help_text="For a title that was unclear, the likeliest first.")
    note = serializers.CharField(allow_blank=True)
    effect = serializers.CharField(allow_blank=True)


class ImportEndpoint(Endpoint):
    def job(self, import_id: int) -> Import:
        return get_object_or_404(reviewing.imports_of(self.member), pk=import_id)


class Imports(Endpoint):
    parser_classes = [parsers.MultiPartParser, JsonParser]

    @operation(page_of(ImportSerializer))
    def get(self) -> Listing:
        """List your imports and those of the libraries that you keep, newest first."""
        return Listing.of(reviewing.imports_of(self.member).select_related("library").order_by("-pk"))

    @operation(ImportReportSerializer, body=ImportInput, status=HTTPStatus.ACCEPTED, limit=IMPORTS)
    def post(self, body: Row) -> Import | None:
        """Import a collection from a file, a typed list or a BGG user name.

        It runs in the background: read it again until its `state` is `done` or `failed`.
        """
        slug = body.get("library")
        holder = get_object_or_404(libraries_kept_by(self.member), slug=slug) if slug else self.member
        form = ImportForm(holder, body, body)
        job = form.start()
        valid(form)
        return job


class OneImport(ImportEndpoint):
    @operation(ImportReportSerializer)
    def get(self, import_id: int) -> Import:
        """Read an import's progress and outcome."""
        return self.job(import_id)


class ImportRows(ImportEndpoint):
    @operation(page_of(ImportRowSerializer), query=RowsForm)
    def get(self, import_id: int) -> Listing:
        """List what became of each row."""
        rows, outcome = self.job(import_id).rows.all(), valid(RowsForm(self.query)).cleaned_data["outcome"]
        return Listing.of(rows.filter(outcome=outcome) if outcome else rows, _with_games)


class ImportChoices(ImportEndpoint):
    @operation(ImportReportSerializer, body=ChoicesInput)
    def post(self, body: Row, import_id: int) -> Import:
        """Say what the rows that went by their title mean."""
        job = self.job(import_id)
        reviewing.choose(job, {each["row_id"]: each.get("game_id") or each["action"] for each in body["choices"]})
        return job


class ImportDepartures(ImportEndpoint):
    @operation(CopyPage)
    def get(self, import_id: int) -> Listing:
        """List the library's copies that the import lacks."""
        return Listing.of(departed(self.job(import_id)).select_related("game").order_by("game__name", "pk"))

    @operation(body=DeparturesInput)
    def post(self, body: Row, import_id: int) -> None:
        """Remove some of the copies that the import lacks."""
        reviewing.remove_departed(self.job(import_id), body["copy_ids"])


class ImportUndo(ImportEndpoint):
    @operation(ImportReportSerializer)
    def post(self, import_id: int) -> Import:
        """Undo or cancel an import.

        What was changed by hand since then stays.
        """
        reviewing.undo(job := self.job(import_id))
        return job


def _with_games(rows: Iterable[models.Row]) -> list[Row]:
    games = summaries(pk for row in rows for pk in [row.game_id or 0, *row.candidates])
    return [
        vars(row) | {"game": games.get(row.game_id or 0), "candidates": [games[pk] for pk in row.candidates]}
        for row in rows
    ]
