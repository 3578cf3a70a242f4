"""The check of the dice holds whatever the solver answers, and finds what no solver could have answered."""

from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.rules.setup import hidden_placement
from scenarios.rhine.collection.forces import fallback_for, owned_force
from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.forces import generator
from tests.forgery import forge_record, forge_step
from tests.toy import Toy
from umpire_ai.optimise import selection
from umpire_ai.optimise.selection import Offer, select_force

COLLECTION = Path(__file__).parents[3] / "examples" / "collection.csv"
GAMES = {
    "battle": ("rhine-battle", {"prepared": True}),
    "campaign": ("race-for-the-rhine", {}),
    "collection": ("rhine-battle", {"tabletop": True, "collection": COLLECTION, "points": 2100}),
}


def forget_answers():
    for cached in (generator.draft_force, owned_force, fallback_for):
        cached.cache_clear()


@contextmanager
def solver_with(*patches):
    with pytest.MonkeyPatch.context() as patch:
        for each in patches:
            patch.setattr(*each)
        forget_answers()
        try:
            yield
        finally:
            forget_answers()


def another_machine():
    """Its solver settles for other legal answers."""
    return solver_with((selection, "_GAP", 100.0), (selection, "_WISH", -1000), (hidden_placement, "ROUNDS", 1))


def played(kind="battle", seed=2):
    name, options = GAMES[kind]
    match = ua.Match(ua.load_game(name, **options), seed, ["doctrine", "doctrine"])
    for _ in range(40):
        match.step()
    return match


def answers(match):
    return {event.data["question"]: event.data["answer"] for event in match.journal() if event.kind == "solver_answer"}


def verdict(check):
    return check.seal_ok, check.replayed, check.matches, check.solver_agrees


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    match = played()
    match.save(tmp_path_factory.mktemp("verify") / "honest.umpire")
    return match


@pytest.fixture
def save(honest, tmp_path):
    (tmp_path / "game.umpire").write_bytes(honest.path.read_bytes())
    return tmp_path / "game.umpire"


@pytest.mark.parametrize("kind", GAMES)
def test_a_match_from_a_machine_whose_solver_answers_differently_is_honest(kind, tmp_path):
    with another_machine():
        match = played(kind)
        match.save(tmp_path / "game.umpire")
    ours = answers(played(kind))
    assert [answers(match)[each] != ours[each] for each in ("the German force", "hiding places")] == [True, True]
    check = ua.Match.load(match.path).verify()
    assert verdict(check) == (True, True, True, False)
    assert "the seal cannot vouch for them" in check.reason


def test_answers_from_a_cache_are_recorded_too_and_no_seat_sees_them(honest):
    again = played()
    assert answers(again) == answers(honest) and len(answers(again)) == 2
    assert verdict(again.verify()) == (True, True, True, True)
    assert [event for seat in (0, 1) for event in again.journal(seat) if event.kind == "solver_answer"] == []


def test_the_dice_are_checked_where_the_solver_does_not_work(honest):
    with solver_with((selection, "new_model", lambda: 1 / 0), (hidden_placement, "maximin_layouts", None)):
        assert verdict(honest.verify()) == (True, True, True, False)


def test_a_loaded_die_is_found_on_another_machine():
    match = played()
    match.state.position.dice.below(6)
    for _ in range(30):
        match.step()
    with another_machine():
        assert verdict(match.verify()) == (True, True, False, None)


@pytest.mark.parametrize("game", ["christmas-on-the-rhine", "rhine-battle"])
def test_another_version_of_or_tools_does_not_stop_the_check(game, tmp_path):
    match = ua.Match(ua.load_game(game), 1, ["doctrine", "doctrine"])
    match.step()
    match.save(tmp_path / "game.umpire")
    versions = [f"umpire-ai {ua.__version__} with OR-Tools {each}" for each in ("1.0", "2.0")]
    forge_record(match.path, "head", lambda head: head | {"versions": versions})
    assert ua.Match.load(match.path).verify().matches


def with_answer(save, question, change):
    def changed(event):
        if event["data"].get("question") != question:
            return [event]
        answer = change(event["data"]["answer"])
        return [] if answer is None else [event | {"data": {"question": question, "answer": answer}}]

    forge_step(save, 0, "body", lambda step: step | {"events": [e for old in step["events"] for e in changed(old)]})
    return ua.Match.load(save).verify()


@pytest.mark.parametrize("question", ["the German force", "hiding places"])
@pytest.mark.parametrize("junk", [None, 3, "x", [], {}, [[1]], {"archetype": "infantry", "platoons": [["x", 1]]}])
def test_a_missing_or_shapeless_answer_is_found(save, question, junk):
    assert verdict(with_answer(save, question, lambda _: junk)) == (True, True, False, None)


def test_a_legal_answer_that_is_not_the_one_played_is_found(save):
    with another_machine():
        other = answers(played())["the German force"]
    assert with_answer(save, "the German force", lambda _: other).matches is False


def buying(change):
    def cheat(*given, **named):
        force = select_force(*given, **named)
        return force and change(force)

    return generator, "select_force", cheat


def hiding_with(change):
    solve = hidden_placement._optimised
    return hidden_placement, "_optimised", lambda *given: change(solve(*given))


CHEATS = {
    "a token force": buying(lambda force: force[:2]),
    "over the budget": buying(lambda force: force + force[-2:]),
    "in the Allies' half": hiding_with(lambda sites: [200, *sites[1:]]),
    "two in one hex": hiding_with(lambda sites: [sites[1], *sites[1:]]),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_whole_match_played_with_an_illegal_answer_is_found(cheat):
    with solver_with(CHEATS[cheat]):
        match = played()
    check = match.verify()
    assert (check.matches, "in the set-up" in check.reason) == (False, True)


def test_any_solver_drafts_to_the_same_standard():
    book = shipped()
    orders = list(product([100, 250, 600, 1100, 2600], book.armoured_percent, ["armoured", "infantry"]))

    def standards():
        for seed, (budget, sector, archetype) in enumerate(orders):
            force = generator.draft_force(book, budget, sector, archetype, seed, seed % 3 == 0)
            yield generator.standard_of(book, force, sector, seed % 3 == 0)

    ours = list(standards())
    with another_machine():
        assert list(standards()) == ours
    assert None not in ours and len(set(ours)) > 2


class Shopper(Toy):
    """A game of someone else's that asks the solver, and keeps no record of its answer."""

    def new_state(self, seed, journal=None):
        state = super().new_state(seed, journal)
        state.nightfall += len(select_force([Offer("gun", 1, (1.0, 1.0))], 2))
        return state


def test_a_game_that_does_not_record_its_answers_is_never_called_false():
    match = ua.Match(Shopper(), 1)
    assert match.verify().matches
    with another_machine():
        assert verdict(match.verify()) == (True, False, None, None)


def test_steps_and_events_of_the_match_itself_are_passed_over(tmp_path):
    match = ua.Match(Toy(), 1)
    match.save(tmp_path / "game.umpire")
    match.set_player(1, "random")
    match.apply(1)
    match.concede(0)

    def with_event(kind):
        event = ua.Event(kind, None, "The host notes something.").to_dict()
        forge_step(match.path, 2, "body", lambda step: step | {"events": [event, *step["events"]]})
        return ua.Match.load(match.path, game=Toy()).verify().matches

    assert (match.verify().matches, with_event("match_note"), with_event("note")) == (True, True, False)
