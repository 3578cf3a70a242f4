import pytest

import umpire_ai as ua
from tests.toy import GIVE_UP, SEARCH, WAIT, Toy


@pytest.fixture(params=["unsaved", "saved", "loaded"])
def played(request, tmp_path):
    """Makes a match, with the given actions played; None stands for the first legal one."""

    def make(*actions, players=None):
        match = ua.Match(Toy(give_up=True), 1, players)
        if request.param == "saved":
            match.save(tmp_path / "m.umpire")
        for action in actions:
            match.apply(match.state.legal_actions()[0] if action is None else action)
        if request.param == "loaded":
            match.save(tmp_path / "m.umpire")
            return ua.Match.load(match.path, game=Toy())
        return match

    return make


def test_undo_is_free_until_something_is_learnt(played):
    match, fresh = played(1, WAIT), ua.Match(Toy(), 1)
    match.undo(0)
    match.undo(0, force=True)
    assert (match.state.to_dict(), match.journal()) == (fresh.state.to_dict(), fresh.journal())
    assert match.forced_undos == (0, 0)
    with pytest.raises(ua.UndoError, match="nothing") as refusal:
        match.undo(0, force=True)
    assert not isinstance(refusal.value, ua.UndoNeedsForceError)


def test_another_seat_s_secret_roll_does_not_stop_a_free_undo(played):
    match = played(1, WAIT, None, players=[None, "random"])
    assert match.journal()[-1].rolls
    match.undo(0)
    assert len(match.decisions) == 1


@pytest.mark.parametrize(
    ("actions", "learnt"),
    [((1, SEARCH), "dice"), ((1, GIVE_UP), "revealed"), ((1, WAIT, None, 0, WAIT, None), "another seat's move")],
)
def test_undo_needs_force_once_the_seat_has_learnt_something(played, actions, learnt):
    match = played(*actions)
    with pytest.raises(ua.UndoNeedsForceError, match=learnt):
        match.undo(0)
    assert (len(match.decisions), match.forced_undos) == (len(actions), (0, 0))
    match.undo(0, force=True)
    assert (match.state.known.phase, match.forced_undos) == ("search", (1, 0))


def test_the_same_orders_get_the_same_dice(played):
    match = played(1, SEARCH)
    before = match.journal(), match.state.to_dict()
    for _ in range(3):
        match.undo(0, force=True)
        match.apply(SEARCH)
        assert (match.journal(), match.state.to_dict()) == before


def test_the_count_survives_later_undos_and_saving_and_is_in_the_result(played, tmp_path):
    match = played(1, SEARCH)
    match.undo(0, force=True)
    match.undo(0)
    match.save(tmp_path / "later.umpire")
    match = ua.Match.load(match.path, game=Toy(), players=["random", "random"])
    match.advance()
    assert match.journal(1)[-1].data["forced_undos"] == [1, 0]
    assert "Forced undos: Allies 1." in match.journal(1)[-1].text


def test_an_unsaved_match_forgets_old_snapshots_of_policies_only():
    game = Toy(turns=100)
    game.need = 7
    by_policy, by_person = ua.play(game, ["random", "random"], 1), ua.Match(game, 1)
    for decision in by_policy.decisions:
        by_person.apply(decision.action)
    while by_person.decisions:
        by_person.undo(0, force=True)
    with pytest.raises(ua.UndoError, match="too far back"):
        while True:
            by_policy.undo(0, force=True)
    assert 0 < len(by_policy.decisions) < 60
    by_policy.advance()
    assert by_policy.verify().matches


def test_can_undo_says_what_undo_would_do_and_changes_nothing(played):
    assert not ua.Match(Toy(), 1).can_undo(0, force=True)
    match = played(1, SEARCH)
    assert (match.can_undo(0), match.can_undo(0, force=True)) == (False, True)
    assert (len(match.decisions), match.forced_undos) == (2, (0, 0))


def test_a_seats_moments_pass_over_the_other_seats_secret_steps(played):
    match, twin = played(1, WAIT, None, 2), ua.Match(Toy(give_up=True), 1)
    expected = {len(twin.journal(0)): twin.state.to_dict()}
    for decision in match.decisions:
        twin.apply(decision.action)
        expected.setdefault(len(twin.journal(0)), twin.state.to_dict())
    moments = match.moments(0)
    assert {moment.events: moment.state().to_dict() for moment in moments} == expected
    assert [moment.decisions for moment in moments] == [moment.state().view(0).decision for moment in moments]
