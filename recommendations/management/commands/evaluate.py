from typing import Any

from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from bgrec.shared.exports import write_table
from recommendations.engine.evaluation import Quality
from recommendations.engine.learning import FEWEST_PEOPLE, FEWEST_VOTES, learn
from recommendations.live import live_model
from recommendations.training.crowd import read_crowd
from recommendations.training.run import SEED


class Command(SiteCommand):
    help = "Measure the recommender on this site's own votes, with people held out. Publishes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        catalogue = live_model().catalogue
        _, quality = learn(catalogue, read_crowd(len(catalogue)), SEED, lambda step, _: self.say(step))
        if not quality:
            raise Refused(f"Evaluating needs at least {FEWEST_PEOPLE} people with {FEWEST_VOTES} votes each.")
        write_table(self.stdout, ["measure", "value"], _rows(quality))


def _rows(quality: Quality) -> list[tuple[str, float | None]]:
    rows = {
        "held-out people": quality.people,
        "nDCG@10": quality.ndcg,
        "nDCG@10 of most liked": quality.most_liked_ndcg,
        "recall@10": quality.recall,
        "share of duds": quality.duds,
        "RMSE": quality.rmse,
        "coverage": quality.coverage,
        "novelty in bits": quality.novelty,
    }
    return [(name, value and round(value, 3)) for name, value in rows.items()]
