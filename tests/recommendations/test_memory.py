import gc

from recommendations.engine.advice import Advice
from tests.routes import Walker, rules
from tests.world import make_world


def test_no_page_leaves_a_persons_scores_to_the_garbage_collector(db):
    """They take megabytes, and the collector may come only dozens of pages later."""
    world = make_world()
    owner = Walker(world, "owner")
    pages = [rule.url(name) for name, each in rules(world).items() for rule in each if "owner" in rule.who]
    gc.collect()
    gc.freeze()
    gc.disable()
    try:
        for page in pages:
            owner.ask("GET", page, None)
            assert not any(type(each) is Advice for each in gc.get_objects()), page
            gc.freeze()  # so that the next look is short
    finally:
        gc.unfreeze()
        gc.enable()
