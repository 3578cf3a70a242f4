from umpire_ai.arena.dealer import Dealer
from umpire_ai.arena.records import Fixture


def dealer_of(seeds, workers):
    return Dealer((Fixture(number, seed, (0, 1)) for number, seed in enumerate(seeds)), workers)


def test_a_seeds_games_go_to_one_worker():
    dealer = dealer_of([5, 5, 6, 6, 7, 7, 8, 8], 2)
    assert [dealer.deal(worker).seed for worker in (0, 1, 1, 1, 0, 0, 0, 1)] == [5, 6, 6, 7, 5, 8, 8, 7]
    assert dealer.deal(0) is dealer.deal(1) is None


def test_an_idle_worker_takes_a_game_once_no_seed_is_left():
    dealer = dealer_of([5, 5], 2)
    assert [dealer.deal(worker).number for worker in (0, 1)] == [0, 1]
    assert dealer.deal(0) is None
