import copy
import hashlib
import pickle

import numpy as np
import pytest

import umpire_ai as ua
from tests.toy import GIVE_UP, SEARCH, Toy, ToyState


class Silent(Toy):
    """A game with no journal."""

    def new_state(self, seed):
        return super().new_state(seed)


def test_a_seed_fixes_the_whole_match():
    first, again, other = (ua.play(Toy(), ["random", "random"], seed) for seed in (1, 1, 2))
    assert first.state.is_over
    assert first.journal() == again.journal()
    assert first.decisions == again.decisions != other.decisions


def test_without_a_seed_the_dice_are_random_and_sealed():
    match = ua.Match(Toy())
    assert match.seed.bit_length() > 64
    assert match.seed != ua.Match(Toy()).seed
    assert match.seal == hashlib.sha256(f"{match.salt}:{match.seed}".encode()).hexdigest()


def test_the_seal_opens_the_journal_and_only_the_last_event_tells_the_seed():
    match = ua.play(Toy(), ["random", "random"])
    for seat in (0, 1):
        *story, last = match.journal(seat)
        assert (story[0].kind, story[0].data) == ("match_seal", {"seal": match.seal})
        assert str(match.seed) not in repr(story)
        assert match.salt not in repr(story)
        assert (last.kind, last.data["seed"], last.data["salt"]) == ("match_result", str(match.seed), match.salt)
        assert last.data["winners"] == list(match.state.outcome.winners)


def test_a_seat_s_journal_holds_only_what_it_may_see():
    match = ua.Match(Toy(), 1)
    assert [event.kind for event in match.journal()] == ["match_seal", "setup", "hide", "turn"]
    assert [event.kind for event in match.journal(0)] == ["match_seal", "turn"]
    assert [event.kind for event in match.journal(1)] == ["match_seal", "hide", "turn"]


def test_a_game_with_no_journal_can_be_played():
    assert [event.kind for event in ua.Match(Silent(), 1).journal()] == ["match_seal"]


def test_named_policies_are_seeded_apart_from_each_other_and_the_game():
    seeds = [policy.seed for seed in (1, 2) for policy in ua.Match(Toy(), seed, ["random"] * 2).players]
    assert len({1, 2, *seeds}) == 6


def test_policies_play_until_a_person_must():
    match = ua.Match(Toy(), 1, ["random", None])
    assert match.player_names == ("random", None)
    assert match.step().seat == 0
    match.advance()
    assert (match.state.to_move, len(match.decisions)) == (1, 2)
    with pytest.raises(ua.IllegalActionError, match="A person plays Germans"):
        match.step()


def test_a_decision_is_recorded_with_its_sentence_and_plays_on_the_same_state():
    match = ua.Match(Toy(), 1)
    state = match.state
    match.apply(np.int64(4))
    assert match.decisions == [ua.Decision(0, 4, "Move to B1")]
    assert type(match.decisions[0].action) is int
    assert match.state is state


@pytest.mark.parametrize("action", [SEARCH, -1, "1", None, 1.0])
def test_an_illegal_action_changes_nothing(action):
    match = ua.Match(Toy(), 1)
    with pytest.raises(ua.IllegalActionError):
        match.apply(action)
    assert (match.decisions, match.state.to_dict()) == ([], Toy().new_state(1).to_dict())


def test_nothing_can_be_decided_after_the_end():
    match = ua.Match(Toy(give_up=True), 1)
    match.apply(1)
    match.apply(GIVE_UP)
    for decide in (match.step, lambda: match.apply(1)):
        with pytest.raises(ua.IllegalActionError, match="over"):
            decide()


def test_a_game_that_fails_halfway_leaves_the_match_whole(monkeypatch):
    match = ua.Match(Toy(), 1)
    before = match.state.to_dict(), match.journal()
    with monkeypatch.context() as patch:
        patch.setattr(ToyState, "say", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            match.apply(1)
    assert (match.state.to_dict(), match.journal()) == before
    match.apply(1)
    assert match.journal()[-1].text == "Scout moves to A2."
    match.undo(0)
    assert (match.state.to_dict(), match.journal()) == before


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: ua.Match("toy"), "load_game"),
        (lambda: ua.Match(Toy(), "7"), "whole number"),
        (lambda: ua.Match(Toy(), 1, ["random"]), "2 players"),
        (lambda: ua.Match(Toy(), 1, "ab"), "2 players"),
        (lambda: ua.Match(Toy(), 1, [None, 3]), "act"),
        (lambda: ua.play(Toy(), ["random", None], 1), "every seat"),
        (lambda: ua.Match(Toy(), 1).journal(2), "no seat 2"),
    ],
)
def test_mistakes_are_named(call, complaint):
    with pytest.raises(ua.OptionError, match=complaint):
        call()


def test_a_form_is_journalled_and_can_be_undone():
    match = ua.Match(Toy(), 1)
    match.submit(0, "rename", {"name": "Ann"})
    assert (match.state.known.name, match.journal(1)[-1].kind, match.decisions) == ("Ann", "rename", [])
    assert match.verify().matches
    match.undo(0)
    assert (match.state.known.name, match.journal(1)[-1].kind) == ("Scout", "turn")


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("seat", "form", "name", "complaint"),
    [
        (1, "rename", "Ann", "None is"),
        (0, "renam", "Ann", "Did you mean 'rename'"),
        (0, "rename", "", "name cannot be"),
        (0, "rename", {1}, "JSON-safe"),
        (0, "rename", "\ud800", "JSON-safe"),
        (0, "rename", "x" * 2**20, "1 MB"),
        (0, "rename", nested(32), "nested"),
        (0, "rename", nested(5000), "nested"),
    ],
    ids=range(8),
)
def test_a_bad_form_changes_nothing(seat, form, name, complaint):
    match = ua.Match(Toy(), 1)
    with pytest.raises(ua.FormError, match=complaint):
        match.submit(seat, form, {"name": name})
    assert match.journal() == ua.Match(Toy(), 1).journal()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))])
def test_a_match_can_be_duplicated(duplicate):
    match = ua.Match(Toy(), 1, ["random", "random"])
    match.step()
    twin = duplicate(match)
    twin.advance()
    assert len(match.decisions) == 1
    match.advance()
    assert twin.journal() == match.journal()
