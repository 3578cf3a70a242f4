"""Several people at one terminal."""

import subprocess

import pytest
import rich.console

import umpire_ai as ua
from tests.umpire_ai.cli.interactive.test_play import PLAY, saved
from umpire_ai.cli.output.terminal import Terminal

BOTH = (*PLAY, "--seat", "Allies", "--seat", "Germans", "-o", "turns=9")
A_TURN = "1 2\n1\n"


@pytest.mark.parametrize("words", ["undo", "undo force"])
@pytest.mark.parametrize(("answer", "left"), [("yes", 1), ("no", 3), ("", 3)])
def test_an_undo_of_the_other_persons_move_needs_their_yes(umpire, words, answer, left):
    run = umpire(*BOTH, typed=f"{A_TURN}{words}\n{answer}\n")
    assert len(saved().decisions) == left
    assert 'your last decision, "Creep to' in run.out.partition("Germans to answer")[2]


def test_a_request_waits_in_the_save_and_the_asker_then_reads_the_answer(umpire):
    umpire(*BOTH, typed=f"{A_TURN}undo\n")
    asked, _, answered = umpire(*BOTH, typed="yes\n").out.partition("Allies to play")
    assert "Do you agree" in asked and "agreed to by the Germans" in answered and "Creep" not in answered


def test_an_absent_persons_seat_goes_to_the_computer_without_showing_their_view_and_comes_back(umpire):
    run = umpire(*BOTH, typed="\n1 2\n\naway\n\nback germans\n", screen=(120, 60))
    assert "sniper hides" not in run.out and "now plays the Germans" in run.out
    assert (len(saved().decisions), saved().player_names) == (3, (None, None))


def test_away_names_a_seat_and_leaves_somebody_playing(umpire):
    run = umpire(*BOTH, typed="away\nback 1\naway germans\naway allies\n")
    assert all(words in run.out for words in ("and a seat: Allies, Germans", "is not away", "Nobody would be left"))
    assert saved().player_names == (None, "random")


def test_conceding_asks_first(umpire):
    umpire(*PLAY, typed="concede\nno\n")
    assert not saved().state.is_over
    assert "Victory for the Germans. The game was conceded by the Allies" in umpire(*PLAY, typed="concede yes\n").out


def test_the_classic_windows_console_is_really_cleared(monkeypatch):
    commands = []
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    Terminal().wipe()
    assert commands == ["cls"]


def test_the_up_key_does_not_bring_back_the_last_persons_orders():
    readline = pytest.importorskip("readline")
    readline.add_history("Aa F7")
    Terminal().wipe()
    assert readline.get_current_history_length() == 0


@pytest.mark.parametrize(
    ("words", "placement"),
    [
        ("rhine-battle --seat germans", "player"),
        ("race-for-the-rhine -o forces=2 --seat force-1 --seat germans", "player"),
        ("race-for-the-rhine --seat germans -o placement=thorough", "thorough"),
        ("race-for-the-rhine", "thorough"),
        ("race-for-the-rhine --opponent elite:seconds=2", "simulated"),
        ("rhine-battle --seat germans --opponent elite", "player"),
    ],
)
def test_a_person_in_the_german_seat_deploys_unless_told_otherwise(umpire, words, placement):
    run = umpire("play", *words.split(), "--seed", "1", "--save", "race.umpire")
    with ua.Match.load("race.umpire") as match:
        assert match.game.options["placement"] == placement
    assert ("Let the umpire place the rest" in run.out) == (placement == "player")
