"""The parts of replies that many endpoints share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from rest_framework import serializers

from bgrec.api.paging import page_of
from bgrec.shared.addresses import public_address
from games.summaries import Summary, summaries
from recommendations.engine.selection import Match
from votes.voting import Voter

Row = dict[str, Any]


class GameSerializer(serializers.Serializer):
    """Null means unknown."""

    id = serializers.IntegerField(help_text="This site's id. Every address and field of the API takes this one.")
    bgg_id = serializers.IntegerField(allow_null=True, help_text="BoardGameGeek's id, if it has one.")
    name = serializers.CharField()
    year = serializers.IntegerField(allow_null=True)
    is_expansion = serializers.BooleanField()
    min_players = serializers.IntegerField(allow_null=True)
    max_players = serializers.IntegerField(allow_null=True)
    min_minutes = serializers.IntegerField(allow_null=True)
    max_minutes = serializers.IntegerField(allow_null=True)
    weight = serializers.FloatField(allow_null=True, help_text="From 1 (light) to 5 (heavy).")
    thumbnail_url = serializers.CharField(allow_blank=True)


class OpinionSerializer(serializers.Serializer):
    thumb = serializers.IntegerField(allow_null=True, help_text="1 is up, -1 down, and null neutral.")
    rating = serializers.FloatField(allow_null=True, help_text="From 1 to 10.")


class ReasonSerializer(serializers.Serializer):
    text = serializers.CharField()
    points = serializers.FloatField()


class PredictionSerializer(serializers.Serializer):
    rating = serializers.FloatField(help_text="What you would probably rate it.")
    deviation = serializers.FloatField(help_text="Give or take this much.")


class NotedGameSerializer(serializers.Serializer):
    game = GameSerializer()
    note = serializers.CharField(allow_blank=True)


class MatchSerializer(NotedGameSerializer):
    score = serializers.FloatField(help_text="The sum of the reasons' points.")
    reasons = ReasonSerializer(many=True)
    vote = OpinionSerializer(allow_null=True, help_text="Yours.")


class LooseningSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    query = serializers.CharField(help_text="The query string that asks for it.")
    games = serializers.IntegerField(help_text="How many it would bring.")


class InvitationSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="For the API.")
    url = serializers.CharField(help_text="For people.")


def loosenings_field() -> serializers.Field:
    return LooseningSerializer(many=True, help_text="If nothing was found, the single steps that would help.")


GamePage, NotedGamePage = page_of(GameSerializer), page_of(NotedGameSerializer)
MatchPage = page_of(MatchSerializer, loosenings=loosenings_field())


def game_rows(ids: Iterable[int]) -> list[Summary]:
    return list(summaries(ids).values())


def noted_rows(notes: Iterable[tuple[int, str]]) -> list[Row]:
    by_game = dict(notes)
    return [{"game": game, "note": by_game[pk]} for pk, game in summaries(by_game).items()]


def match_rows(
    matches: Sequence[Match], voter: Voter, notes: Mapping[int, str], **extras: Mapping[int, Any]
) -> list[Row]:
    """`notes` and `extras` are by game id, and may have gaps."""
    by_game, opinions = {match.game_id: match for match in matches}, voter.opinions()
    return [
        {
            "game": game,
            "note": notes.get(pk, ""),
            "score": by_game[pk].score,
            "reasons": by_game[pk].reasons,
            "vote": opinions.get(pk),
            **{name: values.get(pk) for name, values in extras.items()},
        }
        for pk, game in summaries(by_game).items()
    ]


def invitation_row(request: HttpRequest, route: str, token: str) -> Row:
    return {"token": token, "url": public_address(request, reverse(route, args=[token]))}
