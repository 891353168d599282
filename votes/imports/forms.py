import io
from typing import Any

from django import forms
from django.http import QueryDict

from bgrec.shared.errors import Refused
from games.bgg import client
from games.libraries.models import Library
from votes.imports.models import Import
from votes.imports.reviewing import KEEP, LEAVE_OUT
from votes.imports.starting import import_file, import_from_bgg

SOURCES = ("file", "text", "bgg_username")


class ImportForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text="BoardGameGeek's export as CSV or XML, a spreadsheet (.xlsx or CSV), or a list.",
    )
    text = forms.CharField(
        label="Or type or paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="A title or a BoardGameGeek link on each line.",
    )
    bgg_username = forms.CharField(label="Or a BoardGameGeek user name", required=False, max_length=100)
    unmarked = forms.ChoiceField(
        label="Unless it says otherwise, this is a list of", choices=Import.Unmarked, required=False
    )
    ratings = forms.ChoiceField(
        required=False,
        choices=[("", "Work it out"), ("10", "Out of 10"), ("5", "Out of 5"), ("none", "Leave them out")],
    )

    def __init__(self, holder: Any, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.holder = holder
        if isinstance(holder, Library):
            del self.fields["unmarked"], self.fields["ratings"]
        if not client.has_token():
            self.fields["bgg_username"].widget.attrs["disabled"] = True
            self.fields["bgg_username"].help_text = "This site has no BoardGameGeek token, so use a file."

    def start(self) -> Import | None:
        """The queued import, or None with the cause among the form's errors."""
        if not self.is_valid():
            return None
        data = self.cleaned_data | {"text": self.cleaned_data["text"].rstrip()}
        options = {name: data[name] for name in ("unmarked", "ratings") if data.get(name)}
        try:
            if sum(bool(data[source]) for source in SOURCES) != 1:
                raise Refused("Give one of the three: a file, a list or a user name.")
            if data["bgg_username"]:
                return import_from_bgg(self.holder, data["bgg_username"])
            if data["file"]:
                return import_file(self.holder, data["file"].file, data["file"].name, **options)
            return import_file(self.holder, io.BytesIO(data["text"].encode()), "Typed list", **options)
        except Refused as refusal:
            self.add_error(None, str(refusal))
            return None


def read_choices(data: QueryDict) -> dict[int, int | str]:
    """What `reviewing.choose` takes, from fields named "row-ID"."""
    choices: dict[int, int | str] = {}
    for name in data:
        if name.startswith("row-") and (value := str(data[name])):
            choices[read_id(name.removeprefix("row-"))] = value if value in (KEEP, LEAVE_OUT) else read_id(value)
    return choices


def read_id(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise Refused("That was not one of the choices.")
    return int(text)
