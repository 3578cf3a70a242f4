"""Several people at one match: consent to an undo, absence, and conceding."""

import pickle

import pytest

import umpire_ai as ua
from tests.toy import GIVE_UP, SEARCH, WAIT, Toy


@pytest.fixture(params=["unsaved", "reloaded"])
def again(request, tmp_path):
    """Gives the match back, perhaps by way of its save."""

    def reloaded(match):
        if match.path is None:
            match.save(tmp_path / "m.umpire")
        return ua.Match.load(match.path, game=match.game)

    return reloaded if request.param == "reloaded" else lambda match: match


def toy(*actions):
    match = ua.Match(Toy(give_up=True), 1)
    for action in actions:
        match.apply(match.state.legal_actions()[0] if action is None else action)
    return match


def race(people, forces=3, decisions=0, seed=11):
    game = ua.load_game("race-for-the-rhine", forces=forces, placement="quick")
    match = ua.Match(game, seed, [None if seat in people else "doctrine" for seat in range(forces + 1)])
    for _ in range(decisions):
        match.apply(match.state.legal_actions()[0])
    return match


def stages(match, seat):
    return [event.data["stage"] for event in match.journal(seat) if event.kind == "match_undo"]


def test_only_the_hosts_force_takes_back_another_persons_decision_unasked_and_they_are_told():
    match = toy(1, WAIT, None)
    with pytest.raises(ua.UndoNeedsConsentError, match="Germans"):
        match.undo(0)
    assert (len(match.decisions), match.can_undo(0), match.undo_cost(0)) == (3, False, "consent")
    match.undo(0, force=True)
    assert len(match.decisions) == 1
    assert 'your last decision, "Creep to' in match.journal(1)[-1].text


def test_the_journal_names_a_seat_as_the_browser_does():
    match = race(people=(0, 1), forces=2)
    while match.state.to_move != 1:
        match.apply(match.state.legal_actions()[0])
    match.ask_undo(0)
    assert "asked for by Force 1, and needs the consent of Force 2." in match.journal(1)[-1].text
    match.answer_undo(1, False)
    assert match.journal(1)[-1].text == "The undo is refused by Force 2."


def test_whether_the_other_person_has_begun_in_secret_does_not_change_what_is_offered():
    assert [toy(1).undo_cost(0), toy(1, WAIT).undo_cost(0)] == ["free", "consent"]


def test_an_agreed_undo_is_carried_out_counted_and_kept_in_the_journal(again):
    match = again(toy(1, SEARCH, None))
    creep = match.decisions[-1].sentence
    match.ask_undo(0)
    match = again(match)
    assert (match.undo_request.seat, match.undo_request.waiting_for, len(match.decisions)) == (0, (1,), 3)
    assert creep in match.journal(1)[-1].text and creep not in str(match.journal(0))
    match.answer_undo(1, agree=True)
    match = again(match)
    assert (len(match.decisions), match.forced_undos, match.undo_request) == (1, (1, 0), None)
    assert match.state.to_dict() == toy(1).state.to_dict()
    match.undo(0)
    match = again(match)
    assert stages(match, 0) == stages(match, 1) == ["asked", "agreed", "done"]
    assert (match.decisions, match.verify().matches) == ([], True)


@pytest.mark.parametrize(
    ("close", "stage"),
    [
        (lambda match: match.answer_undo(1, agree=False), "refused"),
        (lambda match: match.apply(match.state.legal_actions()[0]), "refused"),
        (lambda match: match.answer_undo(0, agree=False), "withdrawn"),
        (lambda match: match.set_player(1, "random"), "lapsed"),
    ],
)
def test_a_request_that_is_closed_takes_nothing_back(again, close, stage):
    match = toy(1, WAIT)
    match.ask_undo(0)
    close(match := again(match))
    match = again(match)
    assert (stages(match, 0), match.undo_request, match.decisions[1].action) == (["asked", stage], None, WAIT)
    with pytest.raises(ua.UndoError, match="No request"):
        match.answer_undo(1, agree=True)
    assert match.verify().matches


def test_everyone_who_would_lose_play_must_agree_and_the_asker_cannot(again):
    match = race({0, 1, 2}, decisions=3)
    match.ask_undo(0)
    with pytest.raises(ua.UndoError, match="No request"):
        match.answer_undo(0, agree=True)
    with pytest.raises(ua.UndoError, match="already"):
        match.ask_undo(1)
    match.answer_undo(2, agree=True)
    match = again(match)
    assert (match.undo_request.waiting_for, len(match.decisions)) == ((1,), 3)
    match.answer_undo(1, agree=True)
    assert again(match).decisions == []


def test_a_finished_game_between_people_stays_finished_even_if_one_was_away():
    match = toy(1)
    match.set_player(1, "random")
    match.apply(GIVE_UP)
    assert match.undo_cost(0) == toy(1, GIVE_UP).undo_cost(0) == "none"
    with pytest.raises(ua.UndoError, match="stays finished"):
        toy(1, GIVE_UP).ask_undo(0)


def test_a_seat_goes_to_the_computer_and_back_and_no_undo_reaches_the_absent_persons_play(again):
    match = again(toy(1, WAIT, None, 0, WAIT))
    match.set_player(1, "random")
    match = again(match)
    match.advance()
    assert (match.player_names, match.owners, len(match.decisions)) == ((None, "random"), [0, 1], 6)
    assert match.undo_cost(0) == "none"
    match.set_player(1, None)
    match = again(match)
    told = [event.data for event in match.journal(1) if event.kind == "match_player"]
    assert (match.player_names, told) == ((None, None), [{"seat": 1, "player": "random"}, {"seat": 1, "player": None}])


@pytest.mark.parametrize("name", ua.list_games())
def test_any_game_can_be_conceded_even_out_of_turn(again, name):
    quick = {"placement": "quick"} if "placement" in ua.game_options(name)["properties"] else {}
    match = ua.Match(ua.load_game(name, **quick), 1)
    loser = 1 - match.state.to_move
    again(match).concede(loser)
    match = again(match)
    state, result = match.state, match.journal(0)[-1]
    assert (state.is_over, state.to_move, state.legal_actions(), state.returns()[loser]) == (True, -1, [], -1)
    assert (result.kind, result.data["winners"], result.data["reason"]) == ("match_result", [1 - loser], "conceded")
    view = pickle.loads(pickle.dumps(state.view(1 - loser)))
    assert (view.to_move, view.board().choices, view.board().forms) == (-1, (), {})
    for change in (lambda: match.apply(0), lambda: match.concede(1 - loser), lambda: match.undo(loser, force=True)):
        with pytest.raises(ua.UmpireError):
            change()
    assert match.verify().matches


def test_a_racer_who_concedes_stands_still_and_the_race_goes_on():
    match = race({0, 1}, forces=2, decisions=2, seed=1)
    match.concede(0)
    doctrine = ua.load_policy("doctrine")
    start = [force.hex for force in match.state.position.forces]
    while match.advance() or match.state.position.forces[1].hex == start[1]:
        assert match.state.to_move == 1
        match.apply(doctrine.act(match.state.view(1)))
    assert (match.state.position.forces[0].hex, match.state.is_over) == (start[0], False)
    match.concede(1)
    assert match.state.outcome.winners == (2,)


def test_a_seat_that_has_conceded_cannot_win(monkeypatch):
    monkeypatch.setattr(Toy, "seats", ("Allies", "Germans", "Guest"))
    monkeypatch.setattr("tests.toy.BOTH", (0, 1, 2))
    match = ua.Match(Toy(give_up=True), 1)
    match.concede(1)
    match.apply(1)
    match.apply(GIVE_UP)
    assert (match.state.outcome.winners, match.state.returns()[1], match.journal(0)[-1].data["winners"]) == ((), -1, [])


def test_a_policy_that_cannot_play_the_game_is_refused_at_once():
    with pytest.raises(ua.OptionError, match="doctrine cannot play toy"):
        ua.Match(Toy(), 1, [None, "doctrine"])
    with pytest.raises(ua.OptionError, match="doctrine cannot play toy"):
        toy().set_player(1, "doctrine")
