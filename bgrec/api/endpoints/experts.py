from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from bgrec.api.inputs import Body, body_of, valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import Listing, page_of
from bgrec.api.shapes import GamePage, GameSerializer, Row, game_rows
from expert_training import ratings
from expert_training.access import expert_of
from expert_training.familiarity import known_games, mark
from expert_training.forms import GridForm, PairForm
from expert_training.models import Expert, PairRating
from expert_training.questions import next_pair
from games.libraries.access import libraries_visible_to
from games.libraries.models import Library
from recommendations.experts.rounds import grid_for

STRENGTH = "From 0 (never) to 1 (highly)."

AnswerInput = body_of(PairForm, strength=serializers.FloatField(allow_null=True, help_text=f"{STRENGTH} Null skips."))


class RoundForm(forms.Form):
    library = forms.CharField(required=False)


class StrengthInput(Body):
    strength = serializers.FloatField(help_text=STRENGTH)


class GridSerializer(serializers.Serializer):
    games = GameSerializer(many=True)


class PairSerializer(serializers.Serializer):
    enjoyed = GameSerializer()
    suggested = GameSerializer()


class QuestionSerializer(serializers.Serializer):
    pair = PairSerializer(allow_null=True, help_text="Null until you know more games.")


class PairRatingSerializer(PairSerializer):
    strength = serializers.FloatField(allow_null=True, help_text=f"{STRENGTH} Null if you skipped it.")
    rated_at = serializers.DateTimeField()


class ExpertEndpoint(Endpoint):
    expert: Expert

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.expert = expert_of(request)

    def library(self) -> Library | None:
        slug = valid(RoundForm(self.query)).cleaned_data["library"]
        return get_object_or_404(libraries_visible_to(self.member), slug=slug) if slug else None


class Grid(ExpertEndpoint):
    @operation(GridSerializer, query=RoundForm)
    def get(self) -> Row:
        """Draw some games that you have not yet been asked about."""
        return {"games": game_rows(grid_for(self.expert, self.voter, self.library()))}

    @operation(body=body_of(GridForm))
    def post(self, body: Row) -> None:
        """Say which of the games shown you know well enough to rate."""
        mark(self.expert, valid(GridForm(body)).known_by_game)


class KnownGames(ExpertEndpoint):
    @operation(GamePage, query=RoundForm)
    def get(self) -> Listing:
        """List the games that you know."""
        return Listing.of(known_games(self.expert, self.library()).order_by("name", "pk"))


class Question(ExpertEndpoint):
    @operation(QuestionSerializer, query=RoundForm)
    def get(self) -> Row:
        """Read the next question: someone enjoyed this game, so would you suggest that one?"""
        pair = next_pair(self.expert, self.library())
        return {"pair": pair and dict(zip(["enjoyed", "suggested"], game_rows(pair), strict=True))}


class Answers(ExpertEndpoint):
    @operation(page_of(PairRatingSerializer))
    def get(self) -> Listing:
        """List your answers, newest first."""
        return Listing.of(self.expert.ratings.prefetch_related("enjoyed", "suggested").order_by("-rated_at", "-pk"))

    @operation(PairRatingSerializer, body=AnswerInput)
    def post(self, body: Row) -> PairRating:
        """Answer or skip a question.

        If you have answered it before, that answer stands.
        """
        pair = valid(PairForm(body)).pair
        ratings.answer(self.expert, pair, body["strength"])
        return self.expert.ratings.get(**pair._asdict())


class Answer(ExpertEndpoint):
    @operation(PairRatingSerializer, body=StrengthInput)
    def put(self, body: Row, enjoyed_id: int, suggested_id: int) -> PairRating:
        """Rate any pair, in place of an earlier answer."""
        pair = valid(PairForm({"enjoyed": enjoyed_id, "suggested": suggested_id})).pair
        ratings.revise(self.expert, pair, body["strength"])
        return self.expert.ratings.get(**pair._asdict())

    @operation()
    def delete(self, enjoyed_id: int, suggested_id: int) -> None:
        """Withdraw an answer."""
        ratings.undo(self.expert, ratings.Pair(enjoyed_id, suggested_id))
