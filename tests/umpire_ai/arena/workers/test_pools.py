from umpire_ai.arena.plan import Fixture
from umpire_ai.arena.workers.pools import GameQueue


def queue_of(seeds, workers):
    return GameQueue((Fixture(number, seed, (0, 1)) for number, seed in enumerate(seeds)), workers)


def test_a_seeds_games_go_to_one_worker():
    queue = queue_of([5, 5, 6, 6, 7, 7, 8, 8], 2)
    assert [queue.next_for(worker).seed for worker in (0, 1, 1, 1, 0, 0, 0, 1)] == [5, 6, 6, 7, 5, 8, 8, 7]
    assert queue.next_for(0) is queue.next_for(1) is None


def test_an_idle_worker_takes_a_game_once_no_seed_is_left():
    queue = queue_of([5, 5], 2)
    assert [queue.next_for(worker).number for worker in (0, 1)] == [0, 1]
    assert queue.next_for(0) is None
