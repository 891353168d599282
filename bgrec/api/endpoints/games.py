from typing import Any

import numpy as np
from django import forms
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from bgrec.api.inputs import valid
from bgrec.api.operations import Endpoint, operation
from bgrec.api.paging import MAX_PAGE_SIZE, Listing, page_of
from bgrec.api.shapes import (
    GamePage,
    GameSerializer,
    MatchSerializer,
    OpinionSerializer,
    PredictionSerializer,
    Row,
    game_rows,
    match_rows,
)
from bgrec.shared.pages import CARDS_A_PAGE
from games.libraries.access import libraries_visible_to
from games.lookup import MAX_ID, game_ids_by_bgg_id
from games.models import Game
from games.search import search_tags, search_titles
from recommendations.engine.similar import similarity
from recommendations.feed.wording import ban_causes, predicted
from recommendations.finder.fields import LONGEST_VALUE, Number
from recommendations.finder.search import MOST_FOUND
from recommendations.game.alike import Alike
from recommendations.game.details import titles_of
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.access import game_or_404


class LookupForm(forms.Form):
    q = forms.CharField(
        label="A title in any language. Typing errors are forgiven.", max_length=LONGEST_VALUE, required=False
    )
    bgg_id = Number("BoardGameGeek's id, to find this site's.", 1, MAX_ID)


class TagForm(forms.Form):
    q = forms.CharField(label="The start of any words of its name.", max_length=LONGEST_VALUE)


class RangeForm(forms.Form):
    min_similarity = forms.FloatField(label="0 by default.", min_value=0, max_value=1, required=False)
    max_similarity = forms.FloatField(label="1 by default.", min_value=0, max_value=1, required=False)
    library = forms.CharField(required=False)
    top = Number(f"How many: {CARDS_A_PAGE} by default.", 1, MAX_PAGE_SIZE)

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        values = {"min_similarity": 0, "max_similarity": 1, "top": CARDS_A_PAGE} | given
        if values["max_similarity"] < values["min_similarity"]:
            self.add_error("max_similarity", "It is below min_similarity.")
        return values


class TagSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="mechanic, category, family, designer, publisher or type.")
    name = serializers.CharField()


class GameDetailSerializer(GameSerializer):
    status = serializers.ChoiceField(Game.Status.values)
    description = serializers.CharField(allow_blank=True)
    image_url = serializers.CharField(allow_blank=True)
    titles = serializers.ListField(child=serializers.CharField(), help_text="Its other names.")
    tags = TagSerializer(many=True)
    min_age = serializers.IntegerField(allow_null=True)
    text = serializers.IntegerField(allow_null=True, help_text="In-game text, from 1 (none) to 5.")
    player_poll = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="By number of players, the votes for best, recommended and not recommended.",
    )
    average = serializers.FloatField(allow_null=True)
    ratings_count = serializers.IntegerField(allow_null=True)
    rank = serializers.IntegerField(allow_null=True)
    expands = GameSerializer(many=True)
    editions = GameSerializer(many=True)
    expansions = GameSerializer(many=True)
    vote = OpinionSerializer(allow_null=True, help_text="Yours.")
    prediction = PredictionSerializer(allow_null=True)
    ban = serializers.CharField(allow_null=True, help_text="Why it is hidden from you, if it is.")


class SimilarMatchSerializer(MatchSerializer):
    similarity = serializers.FloatField(help_text="The score as a number from 0 to 1.")


class SimilarGamesSerializer(serializers.Serializer):
    results = SimilarMatchSerializer(many=True)
    fans_also_like = GameSerializer(many=True, help_text="A few others, by votes alone and whatever the range.")


class Games(Endpoint):
    @operation(GamePage, query=LookupForm)
    def get(self) -> Listing:
        """Look games up by title or by BGG's id.

        With neither, it gives the best-known games.
        """
        asked = valid(LookupForm(self.query)).cleaned_data
        if asked["bgg_id"]:
            ids = list(game_ids_by_bgg_id([asked["bgg_id"]]).values())
        elif asked["q"]:
            ids = search_titles(asked["q"], MOST_FOUND)
        else:
            catalogue = live_model().catalogue
            ids = [game for game in catalogue.well_known[:MOST_FOUND] if catalogue.base_games[game]]
        return Listing.of(ids, game_rows)


class OneGame(Endpoint):
    @operation(GameDetailSerializer)
    def get(self, game_id: int) -> Row:
        """Read a game.

        The id of a duplicate gives the game that it was merged into.
        """
        game = Game.objects.get(pk=game_or_404(self.request, game_id).pk)
        advice = advice_for(live_model(), self.voter)
        alike = Alike(advice, game.pk)
        return {
            **vars(game),
            **dict.fromkeys(["average", "ratings_count"] if game.estimated else []),
            **{name: game_rows(games) for name, games in alike.relatives()._asdict().items()},
            "titles": titles_of(game),
            "tags": game.tags.order_by("kind", "key"),
            "vote": self.voter.opinions().get(game.pk),
            "prediction": predicted(advice, [game.pk]).get(game.pk) if alike.is_known else None,
            "ban": ban_causes(advice, self.voter).get(game.pk),
        }


class SimilarGames(Endpoint):
    @operation(SimilarGamesSerializer, query=RangeForm)
    def get(self, game_id: int) -> Row:
        """List the games most like a game, within a range of similarity."""
        game, asked = game_or_404(self.request, game_id), valid(RangeForm(self.query)).cleaned_data
        slug = asked["library"]
        library = get_object_or_404(libraries_visible_to(self.member), slug=slug) if slug else None
        alike = Alike(advice_for(live_model(), self.voter), game.pk, library)
        matches = alike.similar(asked["top"], asked["min_similarity"], asked["max_similarity"])
        similarities = {match.game_id: similarity(np.array(match.score)) for match in matches}
        return {
            "results": match_rows(matches, self.voter, {}, similarity=similarities),
            "fans_also_like": game_rows(alike.fans_choice(besides=list(similarities))),
        }


class Tags(Endpoint):
    @operation(page_of(TagSerializer), query=TagForm)
    def get(self) -> Listing:
        """Look up tags, designers and publishers."""
        return Listing.of(search_tags(valid(TagForm(self.query)).cleaned_data["q"], limit=MAX_PAGE_SIZE))
