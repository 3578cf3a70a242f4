"""A second try keeps the history up to a decision, and is a match of its own from there."""

import pytest

import umpire_ai as ua
from umpire_ai.match.history import restore
from umpire_ai.match.match import history_of, retry_of

CUT = 30


@pytest.fixture
def old(tmp_path):
    match, doctrine = ua.Match(ua.load_game("christmas-on-the-rhine"), 1), ua.load_policy("doctrine")
    match.save(tmp_path / "old.umpire")
    while not match.state.is_over:
        match.apply(doctrine.act(match.state.view(match.state.to_move)))
    return match


def again(old):
    state = restore(old.game, history_of(old).steps[CUT - 1].snapshot)

    def redealt(seed):
        state.position.dice = ua.Dice(seed)
        return state

    return retry_of(old, CUT, state.to_move, redealt), state.to_move


def test_it_is_saved_marked_and_verified_and_the_old_save_is_untouched(old, tmp_path):
    before = old.path.read_bytes()
    new, seat = again(old)
    new.save(tmp_path / "new.umpire")
    assert new.decisions == old.decisions[: CUT - 1]
    assert new.owners == [seat] and new.player_names[1 - seat] == "veteran"
    new.set_player(1 - seat, "doctrine")
    new.set_player(seat, "doctrine")
    new.advance()

    loaded = ua.Match.load(new.path)
    assert loaded.is_retry and not old.is_retry
    check = loaded.verify()
    assert check.seal_ok and check.matches and "second try" in check.reason
    assert old.path.read_bytes() == before


def test_it_does_not_tell_the_old_seed_or_go_back_to_the_old_dice(old):
    new, seat = again(old)
    assert new.seed != old.seed
    assert not any(old.seal in event.text or old.salt in event.text for event in new.journal())
    with pytest.raises(ua.UndoError, match="second try"):
        new.undo(seat, force=True)
