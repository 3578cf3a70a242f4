"""Reviews of real games."""

from dataclasses import replace
from statistics import fmean
from types import SimpleNamespace

import pytest

import umpire_ai as ua
from policies.luck import with_dice
from scenarios.rhine.battle.actions import WITHDRAW
from tests.stored.kept import copy_of, first
from tests.toy import Toy
from tests.umpire_ai.match.review.games import QUICK, can_withdraw, play_until, withdrawn
from umpire_ai.match.history import Step, Submission, restore
from umpire_ai.match.journal import diary_page
from umpire_ai.match.review import review
from umpire_ai.match.review.chances import chart, remark_on
from umpire_ai.match.review.jobs import Reviews
from umpire_ai.match.review.judge import judge_of
from umpire_ai.match.review.mistakes import costliest, decisions_in
from umpire_ai.match.review.model import Turn
from umpire_ai.match.review.record import record_of, records_of, try_again

CHRISTMAS = "christmas-on-the-rhine"


@pytest.fixture(scope="module")
def battle():
    return withdrawn()


def ending_of(record, steps=3):
    return replace(record, first=len(record.steps) - 1 - steps)


def test_a_blunder_is_found_and_no_secret_changes_its_judgement(battle):
    record = ending_of(record_of(battle, 0))
    [mistake] = costliest(record.judge, decisions_in(record), QUICK)
    assert (mistake.played_action, mistake.chance) == (WITHDRAW, 0) and mistake.cost > 0.2
    assert mistake.decision == battle.state.view(0).decision - 1
    assert mistake.better_place.counters and mistake.better_place.hex in mistake.better

    def otherwise(step):
        state = restore(record.game, step.snapshot)
        world = state.view(0).sample(99)
        assert world.secrets(0)["hidden_platoons"] != state.secrets(0)["hidden_platoons"]
        return replace(step, snapshot=world)

    steps = (*record.steps[: record.first], *map(otherwise, record.steps[record.first : -1]), record.steps[-1])
    changed = replace(record, steps=(*steps[:-1], replace(steps[-1], snapshot=battle.state)))
    assert costliest(changed.judge, decisions_in(changed), QUICK) == (mistake,)


def test_the_dice_and_the_orders_add_up_and_the_other_side_sees_the_reverse(battle):
    ours, theirs = (chart(record_of(battle, seat), QUICK) for seat in (0, 1))
    assert [turn.turn for turn in ours.turns] == [1, 2] and ours.chances[-1] == 0
    changes = [after - before for before, after in zip(ours.chances, ours.chances[1:], strict=False)]
    assert [turn.dice + turn.orders for turn in ours.turns] == pytest.approx(changes)
    assert ours.turns[1].dice == 0 and ours.turns[0].dice == ours.luck[0] == -ours.luck[1] != 0
    assert theirs.chances == pytest.approx([1 - chance for chance in ours.chances], abs=2e-4)
    assert theirs.luck == pytest.approx(ours.luck, abs=2e-4)


def test_orders_left_to_the_computer_are_not_judged_as_the_persons(tmp_path):
    match, doctrine, own = ua.Match(ua.load_game(CHRISTMAS), 1, [None, "doctrine"]), ua.load_policy("doctrine"), []
    match.save(tmp_path / "aided.umpire")
    for number in range(12):
        match.advance()
        view = match.state.view(0)
        match.apply(doctrine.act(view), handed_over=number % 2 == 1)
        own += [view.decision] * (number % 2 == 0 and len(view.legal_actions()) > 1)
    match.set_player(0, "doctrine")
    play_until(match, lambda state: state.view(0).decision > 16)
    match.concede(0)
    ours, theirs = (record_of(ua.Match.load(match.path), seat) for seat in (0, 1))
    assert [played.view.decision for played in decisions_in(ours)] == own != []
    assert "computer gave" in ours.notes[-1]
    assert decisions_in(theirs) and "computer gave" not in theirs.notes[-1]


@pytest.mark.parametrize(
    ("turn", "dice", "orders", "words"),
    [
        (1, 0.0, -0.3, []),
        (1, 0.42, -0.4, ["whole round", "from 50% to 52%", "dice added 42%"]),
        (1, 0.0, 0.02, ["whole round", "from 50% to 52%", "Other orders"]),
        (0, 0.0, 0.0, ["opening chance"]),
    ],
)
def test_a_mistake_that_the_line_does_not_show_is_explained(turn, dice, orders, words):
    found = SimpleNamespace(period="round", chances=(0.5, 0.5 + dice + orders), turns=[Turn(1, dice, orders, 0)])
    remark = remark_on(SimpleNamespace(turn=turn, cost=0.4), found)
    every = ["whole round", "from 50% to 52%", "dice added 42%", "Other orders", "opening chance"]
    assert [each for each in every if each in remark] == words


def test_christmas_weighs_a_roll_by_how_the_round_would_end():
    """The evaluation alone is fitted to the start of a round."""
    match = ua.Match(ua.load_game(CHRISTMAS), 1, ["doctrine"] * 2)
    play_until(match, lambda state: state.position.round == 1 and state.view(0).decision > 4)
    judge = judge_of(match.game)
    ends = [with_dice(match.state, ua.Dice(number), 0) for number in range(8)]
    for end in ends:
        while end.position.round == 1:
            end.apply(ua.load_policy("doctrine").act(end.view(end.to_move)))
    truth = fmean(judge.opinion(end, 0) for end in ends)
    assert abs(judge.chance(match.state, 0, 0.25) - truth) < abs(judge.opinion(match.state, 0) - truth) / 2


def test_each_match_weighs_its_rolls_against_other_dice_of_its_own(battle):
    record = record_of(battle, 0)
    first = record.steps[0]
    resealed = replace(first, events=(replace(first.events[0], data={"seal": "another"}), *first.events[1:]))
    assert chart(record, 0).luck != chart(replace(record, steps=(resealed, *record.steps[1:])), 0).luck


def test_a_second_try_has_the_same_view_and_new_dice(battle):
    record, decision = record_of(battle, 0), battle.state.view(0).decision - 1
    again, before = try_again(battle, record, decision), record.move_at(decision).before
    assert again.state.view(0).to_dict() == before.view(0).to_dict() and can_withdraw(again.state)
    assert again.state.secrets(0)["hidden_platoons"] == before.secrets(0)["hidden_platoons"]
    assert again.state.secrets(0)["dice"] != before.secrets(0)["dice"]
    again.apply(WITHDRAW)
    assert [turn.turn for turn in chart(record_of(again, 0), QUICK).turns] == [2]
    with pytest.raises(ua.OptionError, match="Decision 999 is not"):
        try_again(battle, record, 999)


def test_a_campaigns_battle_is_reviewed_once_it_is_over_and_its_second_try_has_other_days_to_come():
    match = withdrawn("race-for-the-rhine")
    [record] = records_of(match, 0)
    found = review(ending_of(record, 1), QUICK)
    assert not match.state.is_over and found.title.startswith("Day ") and found.chances[-1] == 0
    [last] = [moment for moment in match.moments(0) if moment.events == found.turns[-1].moment]
    assert last.state().position.battle is not None
    again = try_again(match, record, found.mistakes[0].decision)
    assert again.state.position.key != match.state.position.key
    with pytest.raises(ua.OptionError, match="has not finished one"):
        record_of(again, 0)


def test_a_race_keeps_its_rivals_secrets():
    match = withdrawn("race-for-the-rhine", forces=2)
    record = record_of(match, 0)
    assert record.steps[-1] not in [each.steps[-1] for each in records_of(match, 1)]
    with pytest.raises(ua.OptionError, match="until the race is over"):
        try_again(match, record, match.state.view(0).decision - 1)


def test_conceding_a_race_loses_the_battle_in_hand_though_nobody_wins_the_race():
    game = ua.load_game("race-for-the-rhine", placement="random", forces=2)
    match = ua.Match(game, 2, [None, "regular", "regular"])
    play_until(match, lambda state: state.to_move == 0 and state.position.battle is not None)
    match.concede(0)
    assert match.state.outcome.winners == ()
    assert [record_of(match, seat).score for seat in (0, 2)] == [0, 1]


def test_a_battle_that_is_fought_out_after_a_rival_has_conceded_is_not_called_conceded():
    game = ua.load_game("race-for-the-rhine", placement="random", forces=2)
    match = ua.Match(game, 2, [None, None, "regular"])
    play_until(match, lambda state: state.to_move == 0 and can_withdraw(state))
    match.concede(1)
    match.apply(WITHDRAW)
    assert record_of(match, 0).notes == ()


def test_a_battle_that_is_undone_and_ended_by_another_form_is_reviewed_afresh(battle, tmp_path):
    def ended_by(data):
        record = record_of(battle, 0)
        return replace(record, steps=(*record.steps[:-1], Step(Submission(0, "result", data), ())))

    reviews = Reviews(lambda: None)
    reviews.close()  # So nothing is run.
    with reviews._turn:
        won, again, lost = (reviews.of(tmp_path, ended_by({"won": won})) for won in (True, True, False))
    assert won is again and won is not lost


def test_the_diary_of_a_second_try_says_that_it_is_one(battle):
    again = try_again(battle, record_of(battle, 0), battle.state.view(0).decision - 1)
    assert "second try" in diary_page(again.game, again.journal(0))


@pytest.mark.parametrize("name", [CHRISTMAS, "race-for-victory", "toppling-the-reich"])
def test_a_game_is_reviewed_only_once_it_is_over_as_by_a_concession(name):
    match = ua.Match(ua.load_game(name), 1, [None, "doctrine"])
    play_until(match, lambda state: state.view(0).decision >= 5 and state.view(0).situation()["numbers"]["turn"])
    with pytest.raises(ua.OptionError, match="not over"):
        record_of(match, 0)
    match.concede(0)
    record = record_of(match, 0)
    found = chart(record, QUICK)
    assert 0 < found.chances[0] < 1 and found.chances[-1] == 0 and "conceded" in found.notes[0]
    assert found.period == ("round" if name == CHRISTMAS else "turn") and f"last {found.period}'s" in found.notes[0]
    for view, action, _ in decisions_in(record):
        assert all(action != rival[0] in view.legal_actions() for rival in record.judge.rivals(view, action))


def test_a_match_that_lacks_snapshots_is_played_again(monkeypatch):
    game = ua.load_game(CHRISTMAS)
    whole = ua.play(game, ["doctrine"] * 2, 1)
    monkeypatch.setattr("umpire_ai.match.recorder.POLICY_UNDO_STEPS", 10)
    late = record_of(ua.play(game, ["doctrine"] * 2, 1), 0)
    assert late.steps[5].snapshot is None
    assert chart(late, 0) == chart(record_of(whole, 0), 0)


def test_released_saves(tmp_path):
    def record(name):
        return record_of(ua.Match.load(copy_of(first("saves", f"{name}.over"), tmp_path)), 0)

    screen, table = chart(record("prepared"), 0), review(record("tabletop"), QUICK)
    assert screen.judged and screen.luck[0] and "another release" in screen.notes[0]
    assert (table.judged, table.luck, table.mistakes) == (False, (0, 0), ()) and "real table" in table.notes[-1]
    assert all(0 <= chance <= 1 for chance in screen.chances + table.chances)
    with pytest.raises(ua.OptionError, match="Only the result"):
        review(record("results-only"), QUICK)


def test_a_game_without_a_judge_is_refused():
    with pytest.raises(ua.OptionError, match=r"cannot be reviewed.*rhine-battle"):
        record_of(ua.play(Toy(), ["random"] * len(Toy().seats), 1), 0)


def test_topplings_chance_is_of_a_win_by_any_margin():
    game = ua.load_game("toppling-the-reich", turn_limit=2)
    state, doctrine, judge = game.new_state(1), ua.load_policy("doctrine"), judge_of(game)
    while not state.is_over:
        last = state.copy()
        state.apply(doctrine.act(state.view(state.to_move)))
    (winner,) = state.outcome.winners
    assert judge.opinion(last, winner) > (1 + judge.adviser.evaluate(last, winner)) / 2 > 0.5
    assert judge.opinion(last, winner) + judge.opinion(last, 1 - winner) == pytest.approx(1)
    assert judge.opinion(state, winner) == 1
