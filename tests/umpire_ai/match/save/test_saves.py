"""Saving and resuming when all goes well."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.toy import SEARCH, Toy, ToyState
from umpire_ai.kernel.dice import derive_seed

BOTS = ["random", "random"]


class First:
    __slots__ = ()

    def act(self, view):
        return view.legal_actions()[0]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a 100% #1 é.umpire"


def facts(match):
    return match.state.to_dict(), match.journal(), match.decisions, match.seal, match.player_names


def test_a_match_resumed_at_every_decision_is_the_same_match(path):
    ua.Match(Toy(), 5, BOTS).save(path)
    while not (match := ua.Match.load(path, game=Toy())).state.is_over:
        match.step()
    assert facts(match) == facts(ua.play(Toy(), BOTS, 5))
    assert list(path.parent.iterdir()) == [path] == [match.path]


def test_forms_and_undos_are_saved_as_they_happen(path):
    match = ua.Match(Toy(), 1)
    match.save(path)
    for change in (lambda: match.submit(0, "rename", {"name": "'); --Å"}), lambda: match.undo(0)):
        change()
        assert facts(ua.Match.load(path, game=Toy())) == facts(match)


def test_loading_and_undo_never_simulate(path, monkeypatch):
    match = ua.play(Toy(), BOTS, 5)
    match.save(path)
    monkeypatch.delattr(ToyState, "apply")
    monkeypatch.delattr(Toy, "new_state")
    loaded = ua.Match.load(path, game=Toy())
    for _ in range(3):
        loaded.undo(0, force=True)
    assert 0 < len(loaded.decisions) < len(match.decisions)


@pytest.mark.parametrize("given", [Toy(), "tests.toy:Toy"])
def test_a_save_keeps_its_options_and_data(path, given):
    game = Toy(turns=9)
    game.need = 2
    ua.Match(game, 1).save(path)
    loaded = ua.Match.load(path, game=given).game
    assert (loaded.turns, loaded.need) == (9, 2)


def test_a_loaded_policy_is_remembered_with_its_seed(path):
    ua.Match(Toy(), 1, [None, ua.load_policy("random", seed=77)]).save(path)
    for players in (None, [None, "random"]):
        person, policy = ua.Match.load(path, game=Toy(), players=players).players
        assert (person, policy.seed) == (None, 77)


def test_code_named_in_a_save_is_never_imported(path, tmp_path):
    source = tmp_path / "mine.py"
    code = "from tests.toy import Toy\nclass Mine:\n __slots__ = ()\n def act(self, view): return 1\n"
    source.write_text(code, encoding="utf-8")
    players = [ua.load_policy(f"{source}:Mine"), First()]
    ua.Match(ua.load_game(f"{source}:Toy"), 1, players).save(path)
    with pytest.raises(ua.SaveError, match=r"mine.py:Toy.*game=\.\.\."):
        ua.Match.load(path)
    match = ua.Match.load(path, game=Toy())
    assert match.player_names == (f"{source}:Mine", "First")
    with pytest.raises(ua.SaveError, match=r"mine.py:Mine.*players="):
        match.advance()
    match.apply(1)
    match.apply(SEARCH)
    with pytest.raises(ua.SaveError, match="Germans is played by 'First'"):
        ua.Match.load(path, game=Toy()).advance()
    assert ua.Match.load(path, game=Toy(), players=players).step().seat == 1


@pytest.mark.parametrize("spelling", ["{}:Mine", "search:doctrine={}:Mine"])
def test_code_named_in_a_saved_policys_options_is_never_imported(path, tmp_path, spelling):
    file, game = tmp_path / "guide.py", Toy()
    file.write_text("class Mine:\n def act(self, view): return 1\n", encoding="utf-8")
    ua.Match(game, 1, [None, ua.load_policy("search", doctrine=spelling.format(file))]).save(path)
    assert "never imports code" in ua.Match.load(path, game=game).players[1].reason
    with pytest.raises(ua.OptionError, match="never imports code"):
        ua.Match.load(path, game=game, players=[None, "search"])
    ua.Match(game, 1, [None, "search:doctrine=random"]).save(installed := tmp_path / "installed.umpire")
    assert type(ua.Match.load(installed, game=game).players[1].doctrine).__name__ == "RandomPolicy"


def test_the_wrong_game_is_refused(path):
    class Other(Toy):
        name = "other"

    ua.Match(Toy(), 1).save(path)
    with pytest.raises(ua.SaveError, match="of 'toy', not of 'other'"):
        ua.Match.load(path, game=Other())


def test_a_glance_at_the_file_spoils_nothing(path):
    match = ua.Match(Toy())
    match.save(path)
    assert not any(word.encode() in path.read_bytes() for word in (str(match.seed), "sniper", "Night"))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA application_id").fetchone() == (0x554D5052,)
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_large_state_adds_little_at_each_decision(path, monkeypatch):
    ballast, to_dict = [derive_seed(number) for number in range(400)], ToyState.to_dict
    monkeypatch.setattr(ToyState, "to_dict", lambda state: {**to_dict(state), "ballast": ballast})
    game = Toy(turns=40)
    game.need = 7
    match = ua.Match(game, 1, BOTS)
    match.save(path)
    match.advance()
    assert path.stat().st_size < 1000 * len(match.decisions)
    assert facts(ua.Match.load(path, game=game)) == facts(match)


def test_saving_elsewhere_moves_the_autosave_and_saving_back_is_allowed(path, tmp_path):
    match = ua.Match(Toy(), 1, BOTS)
    match.save(path)
    match.save(tmp_path / "b.umpire")
    match.step()
    assert ua.Match.load(path, game=Toy()).decisions == []
    match.save(str(path))
    assert facts(ua.Match.load(path, game=Toy())) == facts(match)


def test_a_closed_match_can_be_read_but_not_played(path):
    with ua.Match(Toy(), 1) as match:
        match.save(path)
        match.apply(1)
    for change in (lambda: match.apply(SEARCH), lambda: match.undo(0)):
        with pytest.raises(ua.SaveError, match="closed"):
            change()
    assert len(match.decisions) == 1


def test_any_thread_may_play(path):
    match = ua.Match(Toy(), 1, BOTS)
    match.save(path)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(match.advance).result()
    assert ua.Match.load(path, game=Toy()).state.is_over


def test_the_kept_sample_of_format_1_plays_to_the_end(path):
    shutil.copy(Path(__file__).parents[1] / "saves" / "toy-format-1.umpire", path)
    match = ua.Match.load(path, game=Toy())
    assert (match.state.known.name, match.forced_undos, match.player_names) == ("Ann", (1, 0), tuple(BOTS))
    match.undo(1, force=True)
    match.advance()
    assert match.verify().seal_ok


def test_verify_replays_an_honest_match(path):
    ua.play(Toy(), BOTS).save(path)
    found = ua.Match.load(path, game=Toy()).verify()
    assert (found.seal_ok, found.replayed, found.matches) == (True, True, True)


def test_verify_finds_tampered_dice():
    match = ua.Match(Toy(), 1)
    match.apply(1)
    match.state.dice.script = [0]
    match.apply(SEARCH)
    found = match.verify()
    assert (found.seal_ok, found.matches) == (True, False)
    assert "decision 2" in found.reason


def test_verify_finds_a_tampered_state():
    match = ua.Match(Toy(), 1)
    match.state.nightfall += 1
    assert match.verify().matches is False


def test_verify_does_not_replay_a_match_played_partly_on_another_version(path, monkeypatch):
    ua.Match(Toy(), 1).save(path)
    with monkeypatch.context() as patch:
        patch.setattr("umpire_ai.match.recorder.running_versions", lambda: "umpire-ai 0.0.1")
        ua.Match.load(path, game=Toy()).apply(1)
    found = ua.Match.load(path, game=Toy()).verify()
    assert (found.seal_ok, found.replayed, found.matches) == (True, False, None)
    assert "0.0.1" in found.reason


def test_a_game_saved_without_its_options_is_not_resumed_with_the_defaults(path):
    name = "tests.toy:Bare"
    game = type(ua.load_game(name))(turns=7)
    ua.Match(game, 1).save(path)
    with pytest.raises(ua.SaveError, match="does not hold the options"):
        ua.Match.load(path, game=name)
    assert ua.Match.load(path, game=game).game.turns == 7


def test_a_match_whose_state_was_played_directly_neither_goes_on_nor_saves(path):
    match = ua.Match(ua.load_game("christmas-on-the-rhine"), 1)
    match.save(path)
    match.state.copy().apply(match.state.legal_actions()[0])
    match.apply(match.state.legal_actions()[0])
    match.state.apply(match.state.legal_actions()[0])
    for go_on in (lambda: match.apply(match.state.legal_actions()[0]), lambda: match.save(path)):
        with pytest.raises(ua.UmpireError, match=r"played directly.*match\.apply"):
            go_on()
    resumed = ua.Match.load(path)
    assert (len(resumed.decisions), resumed.verify().matches) == (1, True)
