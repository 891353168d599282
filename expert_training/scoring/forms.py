"""Each form gives an edit, which can be previewed or saved."""

from django import forms
from django.http import QueryDict

from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.editing import OFFERED
from expert_training.scoring.models import Change, TagRow
from expert_training.scoring.tables import Rule, Tables, TagRule
from games.models import Tag

MOST_POINTS = 100


class EditForm(forms.Form):
    def edit(self, tables: Tables) -> Tables:
        raise NotImplementedError


class RuleForm(EditForm):
    points = forms.IntegerField(min_value=0, max_value=MOST_POINTS, help_text="For a match of 100%.")

    def __init__(self, data: QueryDict | None, key: str, tables: Tables) -> None:
        attribute, rule = ATTRIBUTES[key], tables.rules[key]
        super().__init__(data, initial=rule._asdict(), label_suffix="")
        self.key, self.steps = key, [f"step{place}" for place in range(len(attribute.curve))]
        for name, label, share in zip(self.steps, attribute.curve, rule.curve, strict=True):
            self.fields[name] = forms.IntegerField(label=f"{label} (%)", min_value=-100, max_value=100, initial=share)
        if attribute.offered is not None:
            self.fields["offered"] = forms.BooleanField(label="Put forward in the finder", required=False)

    def edit(self, tables: Tables) -> Tables:
        values = self.cleaned_data
        curve = [values[step] for step in self.steps]
        return tables.with_rule(self.key, Rule(values["points"], curve, values.get("offered", True)))


class TagForm(EditForm):
    meaning = forms.CharField(
        label="What it means",
        max_length=TagRow._meta.get_field("meaning").max_length,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One line for newcomers, shown in the finder and on the tag’s page.",
    )
    points = forms.IntegerField(
        min_value=0, max_value=MOST_POINTS, required=False, help_text="Leave empty for the points of its kind."
    )
    offered = forms.NullBooleanField(
        label="In the finder",
        widget=forms.Select(choices=[(value, words.capitalize()) for value, words in OFFERED.items()]),
    )

    def __init__(self, data: QueryDict | None, tag: Tag, tables: Tables) -> None:
        super().__init__(data, initial=tables.tag(tag.pk)._asdict(), label_suffix="")
        self.tag = tag

    def clean_meaning(self) -> str:
        return " ".join(self.cleaned_data["meaning"].split())

    def edit(self, tables: Tables) -> Tables:
        return tables.with_tag(self.tag.pk, TagRule(**self.cleaned_data))


class GoBackForm(EditForm):
    def __init__(self, data: QueryDict, change: Change) -> None:
        super().__init__(data)
        self.change = change

    def edit(self, tables: Tables) -> Tables:
        return Tables.before(self.change)
