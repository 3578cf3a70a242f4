"""Hints, the enemy's reasons, and the cap on its thinking time."""

import numpy as np
import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act


@pytest.fixture(scope="module")
def game():
    return ua.load_game("rhine-battle", placement="quick")


def play_on(match, until):
    doctrine = ua.load_policy("doctrine")
    while match.advance() or not (match.state.is_over or until(match.state.position)):
        match.apply(doctrine.act(match.state.view(0)))


def test_thinking_is_capped_only_when_a_person_waits(game, tmp_path):
    assert ua.Match(game, 1, ["doctrine", "veteran"]).players[1].seconds is None
    match = ua.Match(game, 1, [None, "veteran"])
    match.save(tmp_path / "game.umpire")
    assert 0 < match.players[1].seconds == ua.Match.load(match.path).players[1].seconds < 1


def test_the_reasons_are_secret_until_the_debrief_and_then_cover_every_german_move(game):
    match = ua.Match(game, 3, [None, "regular"])
    play_on(match, lambda battle: battle.turn == 3)
    assert [event for event in match.journal() if event.kind == "reason"]
    assert not [event for event in match.journal(0) if event.kind in ("reason", "reasons")]
    play_on(match, lambda battle: False)
    kinds = [event.kind for event in match.journal(0)]
    assert kinds[kinds.index("debrief") + 1] == "reasons"
    orders = match.journal(0)[kinds.index("reasons")].data["orders"]
    routine = (act.DONE, act.SELECT)
    given = [d.sentence for d in match.decisions if d.seat == 1 and act.VERBS.split(d.action)[0] not in routine]
    assert [order["reason"].partition(": ")[0] for order in orders] == given
    assert orders[0]["when"] == "Turn 1: the Germans"
    assert match.verify().matches


def test_a_hint_is_a_whole_legal_order_and_changes_nothing(game):
    match = ua.Match(game, 3, [None, "regular"])
    play_on(match, lambda battle: battle.turn == 2)
    before = match.state.to_dict(), match.journal()
    hint = match.hint(ua.load_policy("search", playouts=20))
    assert (match.state.to_dict(), match.journal()) == before
    told = [match.apply(action).sentence for action in hint.actions]
    assert len(told) == 2 and hint.text.startswith(told[1] + ": ")


def test_a_finished_game_has_no_hint(game):
    with pytest.raises(ua.IllegalActionError, match="over"):
        ua.play(game, ["random", "random"], 1).hint()


def test_after_a_long_wait_a_capped_policy_answers_at_once_until_the_person_next_decides(game):
    class Slow:
        seconds, calls = 1e-15, ""

        def act(self, view):
            self.calls += "t"
            return view.legal_actions()[0]

        def act_at_once(self, view):
            self.calls += "!"
            return view.legal_actions()[0]

    match = ua.Match(game, 3, [None, Slow()])
    play_on(match, lambda battle: battle.turn == 3)
    assert match.players[1].calls == "t!!t!!"


def test_numpy_numbers_serve_as_seeds_and_options_and_survive_a_save(game, tmp_path):
    assert game.new_state(np.int64(3)).to_dict() == game.new_state(3).to_dict()
    with pytest.raises(ua.OptionError, match="whole number"):
        game.new_state(None)
    search = ua.load_policy("search", playouts=np.int64(8), seconds=np.float32(1))
    ua.Match(game, 1, [search, None]).save(tmp_path / "game.umpire")
    loaded = ua.Match.load(tmp_path / "game.umpire").players[0]
    assert (loaded.playouts, loaded.seconds) == (8, 1.0)
