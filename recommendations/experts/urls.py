from django.urls import path

from recommendations.experts import records, rounds

urlpatterns = [
    path("experts/", records.home, name="expert_home"),
    path("experts/round/", rounds.games, name="expert_grid"),
    path("experts/round/pairs/", rounds.pairs, name="expert_pairs"),
    path("experts/games/", records.games, name="expert_games"),
    path("experts/answers/", records.answers, name="expert_answers"),
    path("experts/choose/", records.choose, name="expert_choose"),
    path("experts/pair/", records.pair, name="expert_pair"),
]
