from tests.games.factories import make_game
from tests.recommendations.pages import read, vote, words


def test_taste_draws_leanings_range_and_generosity(anyone):
    euros = [make_game(f"Euro {n}", mechanics=["Auction"], weight=3.9, average=7) for n in range(3)]
    races = [make_game(f"Race {n}", mechanics=["Roll and Move"], weight=1.2, average=5) for n in range(2)]
    guess = make_game("Guess", average=1, estimated=True)
    vote(anyone, [*euros, guess], rating=9)
    vote(anyone, races, rating=4)
    page = words(read(anyone, "/taste/"))
    assert "You lean towards Auction 3 up You are cooler on Roll and Move 2 down" in page
    assert "Light 2 down Medium-light Medium Medium-heavy 3 up" in page
    assert "That is generous: 0.8 more" in page
    assert "Guess" not in page


def test_thumbs_alone_say_nothing_of_generosity(anyone):
    vote(anyone, [make_game("Bare", average=6)], thumb=1)
    assert "you have used only thumbs" in words(read(anyone, "/taste/"))
