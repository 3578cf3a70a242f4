"""Each test plants one fault in the toy game, by wrapping one method, and sees it reported."""

import pickle
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

import umpire_ai as ua
from tests.toy import Toy, ToyState, ToyView, neighbours
from umpire_ai.testing import ConformanceError, check_game

TICKS = count()
PLANTS = []


def plant(owner, method, fault, complaint):
    """Register a faulty method. It is given the sound one, bound, and then the usual arguments."""

    def register(faulty):
        PLANTS.append(pytest.param(owner, method, faulty, fault, complaint, id=faulty.__name__))

    return register


def changed(thing, **values):
    vars(thing).update(values)
    return thing


@plant(ToyState, "legal_actions", "legality", "in seat 0's view")
def state_and_view_disagree(sound, state):
    return sound()[:1]


@plant(ToyState, "apply", "legality", "is accepted")
def accepts_illegal_actions(sound, state, action):
    if action in state.legal_actions():
        sound(action)


@plant(ToyState, "apply", "legality", "must raise IllegalActionError")
def refuses_with_the_wrong_error(sound, state, action):
    state.legal_actions().index(action)
    sound(action)


@plant(ToyState, "apply", "legality", "illegal action changes the state")
def rolls_before_refusing(sound, state, action):
    state.dice.roll()
    sound(action)


@plant(ToyState, "apply", "legality", "numpy int")
def refuses_numpy_ints(sound, state, action):
    sound(action if isinstance(action, int) else None)


@plant(ToyState, "finish", "termination", "max_decisions")
def never_ends(sound, state, winner, reason):
    state.known = replace(state.known, phase="move")


@plant(ToyState, "search", "crash", "ZeroDivisionError")
def crashes(sound, state, order):
    return 1 / 0


@plant(ToyState, "returns", "outcome", "before the end")
def pays_early(sound, state):
    return sound() if state.is_over else [0.5, -0.5]


@plant(ToyState, "returns", "outcome", "winners")
def pays_the_loser(sound, state):
    return sound()[::-1]


@plant(ToyState, "returns", "outcome", "outside")
def pays_too_much(sound, state):
    return [2 * value for value in sound()]


@plant(ToyState, "returns", "outcome", "sum to zero")
def is_not_zero_sum(sound, state):
    return [max(value, 0) for value in sound()]


@plant(Toy, "new_state", "repeatability", "different games")
def uses_a_global_generator(sound, game, seed, journal=None):
    return sound(seed + next(TICKS), journal)


@plant(Toy, "new_state", "seed", "same game")
def ignores_its_seed(sound, game, seed, journal=None):
    return sound(0, journal)


@plant(ToyState, "say", "journal", "changes the game")
def rolls_only_for_the_journal(sound, state, *words, **more):
    if state.journal is not None:
        state.dice.roll()
    sound(*words, **more)


@plant(ToyState, "view", "journal", "changes a view")
def learns_only_from_the_journal(sound, state, seat):
    return sound(seat) if state.journal is None else changed(sound(seat), known=replace(state.known, name="?"))


@plant(ToyState, "say", "serialisation", "an event")
def tells_what_json_cannot_hold(sound, state, *words, **more):
    sound(*words, **more, data={"hexes": {1}})


@plant(ToyState, "copy", "copy", "not independent")
def copies_share_dice(sound, state):
    return changed(sound(), dice=state.dice)


@plant(ToyState, "copy", "copy", "another state")
def copies_get_new_dice(sound, state):
    return changed(sound(), dice=ua.Dice(5))


@plant(ToyState, "copy", "copy", "has a journal")
def copies_share_the_journal(sound, state):
    return changed(sound(), journal=state.journal)


@plant(ToyState, "__reduce_ex__", "copy", "pickle")
def cannot_be_pickled(sound, state, protocol):
    raise TypeError("no")


@plant(ToyState, "__deepcopy__", "copy", "deepcopy is not independent")
def is_its_own_deep_copy(sound, state, memo):
    return state


@plant(Toy, "state_from_dict", "round trip", "another state: dice")
def forgets_the_dice(sound, game, stored):
    return sound({**stored, "dice": 1})


@plant(Toy, "state_from_dict", "round trip", "other events")
def restores_something_that_shows_only_in_play(sound, game, stored):
    state = sound(stored)
    state.dice.script = [0] * 50
    return state


@plant(ToyState, "to_dict", "serialisation", "State.to_dict")
def stores_what_json_cannot_hold(sound, state):
    return {**sound(), "seen": {1}}


@plant(ToyState, "view", "detachment", "reference to the state")
def views_hold_the_state(sound, state, seat):
    return changed(sound(seat), ask=[lambda: state])


@plant(ToyState, "view", "detachment", "looking")
def looking_rolls_dice(sound, state, seat):
    state.dice.roll()
    return sound(seat)


@plant(ToyState, "view", "leak", "own decisions")
def counts_every_seat_s_decisions(sound, state, seat):
    return changed(sound(seat), decision=sum(state.made))


@plant(ToyState, "view", "leak", r"secrets \['sniper'\] are the same")
def shows_the_sniper_and_samples_keep_it(sound, state, seat):
    return changed(sound(seat), sniper=state.sniper)


@plant(ToyState, "view", "leak", "another view")
def hints_at_nightfall(sound, state, seat):
    return changed(sound(seat), known=replace(state.known, name=f"Scout {state.nightfall}"))


@plant(ToyState, "view", "leak", "real seed or dice")
def views_carry_the_dice(sound, state, seat):
    return changed(sound(seat), dice=state.dice.copy())


@plant(ToyState, "view", "leak", "real seed or dice")
def views_carry_the_dice_as_a_bare_number(sound, state, seat):
    return changed(sound(seat), notes={"deep": [(1.5, state.dice.state)]})


@plant(ToyView, "sample", "leak", "are the same")
def samples_one_world(sound, view, seed):
    return sound(0)


@plant(ToyView, "sample", "sample", "two samples")
def samples_from_a_global_generator(sound, view, seed):
    return sound(next(TICKS))


@plant(ToyView, "describe", "view", "two actions")
def describes_actions_alike(sound, view, action):
    return "Go"


@plant(ToyView, "tensor", "tensor", "shape")
def has_a_flat_tensor(sound, view):
    return sound().ravel()


@plant(ToyView, "tensor", "tensor", "float32")
def has_a_double_tensor(sound, view):
    return sound().astype(float)


@plant(ToyView, "tensor", "tensor", "values")
def has_nan_in_the_tensor(sound, view):
    return sound() * np.float32("nan")


@plant(ToyView, "tensor", "tensor", "new array")
def reuses_the_tensor(sound, view):
    return vars(view).setdefault("buffer", sound())


@plant(ToyView, "board", "board", "choices")
def omits_a_choice(sound, view):
    return replace(sound(), choices=sound().choices[1:])


@plant(ToyView, "board", "board", "Z9")
def draws_off_the_map(sound, view):
    return replace(sound(), roads=(("A1", "Z9"),))


def wrap(monkeypatch, owner, method, faulty):
    sound = getattr(owner, method, None)

    def wrapper(self, *args, **keywords):
        return faulty(lambda *a, **k: sound(self, *a, **k), self, *args, **keywords)

    if method == "new_state":
        monkeypatch.setattr(owner, method, lambda self, seed, journal=None: wrapper(self, seed, journal))
    else:
        monkeypatch.setattr(owner, method, wrapper, raising=False)


def report(**settings):
    with pytest.raises(ConformanceError) as caught:
        check_game(Toy(), **{"games": 2, "checkpoints": 4, **settings})
    return caught.value


@pytest.mark.parametrize(("owner", "method", "faulty", "fault", "complaint"), PLANTS)
def test_a_planted_fault_is_reported(monkeypatch, owner, method, faulty, fault, complaint):
    wrap(monkeypatch, owner, method, faulty)
    with pytest.raises(ConformanceError, match=f"fails on {fault}: .*{complaint}"):
        check_game(Toy(), games=2, checkpoints=4)


def test_a_secret_carried_privately_into_samples_is_reported(monkeypatch):
    wrap(monkeypatch, ToyState, "view", lambda sound, state, seat: changed(sound(seat), truth=state.nightfall))
    wrap(monkeypatch, ToyView, "sample", lambda sound, view, seed: sound(seed + view.truth))
    assert "samples depend on more than its view shows" in str(report())


def test_a_view_that_shares_a_list_with_the_state_is_reported(monkeypatch):
    def share(sound, state, seat):
        return changed(sound(seat), made=state.made)

    wrap(monkeypatch, ToyState, "view", share)
    wrap(monkeypatch, ToyView, "to_dict", lambda sound, view: {**sound(), "made": view.made[view.seat]})
    assert "later play changes a view" in str(report())


def test_legal_actions_that_avoid_a_hidden_enemy_are_reported(monkeypatch):
    def avoiding(sound, state):
        far = [action for action in sound() if action not in neighbours(state.sniper)]
        return far or sound()

    wrap(monkeypatch, ToyState, "legal_actions", avoiding)
    wrap(monkeypatch, ToyState, "view", lambda sound, s, seat: changed(sound(seat), legal=s.legal_actions()))
    wrap(monkeypatch, ToyView, "legal_actions", lambda sound, view: sound() and view.legal)
    error = report(samples=10)
    assert (error.fault, "legal_actions()" in str(error)) == ("leak", True)


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [([], "no action"), ([4, 1], "ascending"), ([1, 99], "num_actions"), ([np.int64(1)], "plain ints")],
)
def test_a_malformed_list_of_actions_is_reported(monkeypatch, actions, complaint):
    monkeypatch.setattr("tests.toy.actions", lambda *_: actions)
    assert complaint in str(report())


def test_the_report_says_where_to_look(monkeypatch):
    wrap(monkeypatch, ToyState, "creep", lambda *_: 1 / 0)
    error = pickle.loads(pickle.dumps(report()))
    assert isinstance(error, AssertionError)
    assert isinstance(error, ua.UmpireError)
    assert (error.fault, error.decision) == ("crash", 2)
    assert f"(seed {error.seed}, decision 2)" in str(error)


def test_the_given_policies_play():
    class Cheat:
        def act(self, view):
            return 99

    assert report(policies=["random", Cheat()]).fault == "policy"


def test_the_sound_game_passes_at_every_decision():
    check_game(Toy(), checkpoints=100)
    check_game(Toy(give_up=True), policies=["random", None], seed=1)


def test_a_game_may_use_up_what_it_is_restored_from(monkeypatch):
    wrap(monkeypatch, Toy, "state_from_dict", lambda sound, game, stored: (sound(stored), stored.clear())[0])
    check_game(Toy(), games=1, checkpoints=4)


def test_a_game_without_chance_may_ignore_its_seed(monkeypatch):
    wrap(monkeypatch, Toy, "new_state", lambda sound, game, seed, journal: sound(0, journal))
    check_game(Toy(), games=1, chance=False)
