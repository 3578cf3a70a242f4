"""The service record, from real saves."""

import json
import os
import shutil
from itertools import count

import pytest

import umpire_ai as ua
from tests.stored.kept import copy_of, samples
from tests.toy import Toy
from umpire_ai.cli import main
from umpire_ai.match.match import retry_of
from umpire_ai.match.save import results
from umpire_ai.match.save.record import Line, Tally, service_record, suggestion
from umpire_ai.match.save.results import Result, ResultShelf, result_in


@pytest.fixture
def start(tmp_path):
    """Starts a saved match. Each has its own dice, unless it is given a seed."""
    numbers = count(1)

    def start_(players=(None, "random"), seed=None):
        number = next(numbers)
        match = ua.Match(Toy(), seed or number, players)
        match.save(tmp_path / f"{number}.umpire")
        return match

    return start_


def finish(match, win=True):
    match.concede(1 if win else 0)
    return match


def record_in(folder):
    return service_record(ResultShelf(folder))


def test_only_a_persons_finished_games_count_and_each_once(start, tmp_path):
    shutil.copy(finish(start()).path, tmp_path / "copy.umpire")
    finish(start(), win=False)
    finish(start(("random", None)), win=False)
    start()
    start(("random", "random")).advance()
    found = record_in(tmp_path)
    assert [(game.game, game.lines) for game in found.games] == [("toy", [Line("random", Tally(won=2, lost=1))])]
    assert found.left_out == []


def test_a_forced_undo_or_a_hand_over_makes_a_game_aided_even_if_it_is_taken_back(start, tmp_path):
    undone, handed, away, free = start(), start(), start(), start()
    while undone.undo_cost(0) != "forced":
        undone.apply(undone.state.legal_actions()[0])
        undone.advance()
    undone.undo(0, force=True)
    handed.apply(handed.state.legal_actions()[0], handed_over=True)
    handed.undo(0)
    away.set_player(0, "random")
    away.step()
    away.set_player(0, None)
    free.apply(free.state.legal_actions()[0])
    free.undo(0)
    for match in (undone, handed, away, free):
        finish(ua.Match.load(match.path, game=Toy()))
    assert record_in(tmp_path).games[0].lines == [Line("random", unaided=Tally(won=1), aided=Tally(won=3))]


def test_what_says_nothing_about_a_level_is_left_out_and_listed(start, tmp_path):
    changed = start()
    changed.set_player(1, "ismcts")
    finish(changed)
    finish(ua.Match.load(start().path, game=Toy(), players=(None, "ismcts")))
    finish(start((None, None)))
    first = start(seed=77)
    retry = retry_of(first, 1, 0, Toy().new_state)
    retry.save(tmp_path / "retry.umpire")
    finish(retry)
    os.utime(finish(first, win=False).path, (1, 1))
    finish(start(seed=77))
    (tmp_path / "junk.umpire").write_text("junk")
    found = record_in(tmp_path)
    assert found.games[0].lines == [Line("random", Tally(lost=1))]
    assert sorted(found.left_out) == [
        "1 game between people",
        "1 save that cannot be read",
        "2 games whose opponent was changed",
        "2 second tries",
    ]


@pytest.mark.parametrize(("player", "name"), [("regular", "regular"), ("elite:playouts=1", "elite:playouts=1")])
def test_a_level_with_another_budget_is_another_opponent(player, name, tmp_path):
    match = finish(ua.Match(ua.load_game("christmas-on-the-rhine"), 1, (None, player)))
    match.save(tmp_path / "one.umpire")
    assert result_in(match.path).opponent == name


def test_a_releases_saves_give_the_results_that_it_found(tmp_path):
    verdicts = []
    for save in samples("saves"):
        result, outcome, players = result_in(copy_of(save, tmp_path)), save.facts["outcome"], save.facts["players"]
        assert (result is not None) == (outcome is not None and None in players), save
        if result:
            verdicts.append(result.verdict)
            assert result.verdict == ("won" if players.index(None) in outcome[0] else "lost" if outcome[0] else "drawn")
    assert {"won", "lost"} <= set(verdicts)


def test_only_a_changed_save_is_read_again(start, tmp_path, monkeypatch):
    finish(start())
    going, shelf, read = start(), ResultShelf(tmp_path), []
    shelf.read()
    monkeypatch.setattr(results, "result_in", lambda path: read.append(path) or result_in(path))
    os.utime(finish(going).path, (1, 1))
    assert (len(shelf.read()[0]), read) == (2, [going.path])


@pytest.mark.parametrize(
    ("games", "level"),
    [
        ("", "recruit"),
        ("doctrine:won", "recruit"),
        ("recruit:lost recruit:lost", "recruit"),
        ("recruit:won", "regular"),
        ("recruit:won:undone", "recruit"),
        ("regular:won", "regular"),
        ("regular:won regular:lost regular:won", "veteran"),
        ("regular:won regular:won regular:lost", "regular"),
        ("regular:won regular:lost regular:drawn regular:won", "regular"),
        ("regular:won:handed_over regular:won", "regular"),
        ("veteran:lost veteran:lost:handed_over", "regular"),
        ("elite:lost regular:won regular:won", "veteran"),
        ("elite:won elite:won", "elite"),
    ],
)
def test_the_level_to_play_next(games, level):
    parts = [game.split(":") for game in games.split()]
    played = [Result("toy", opponent, verdict, frozenset(caveats), "", "") for opponent, verdict, *caveats in parts]
    assert suggestion(played).level == level


def test_the_command(start, tmp_path, capsys):
    finish(start())
    assert main(["record", "--saves", str(tmp_path)]) == 0
    assert ["random", "1", "0", "0"] in [line.split() for line in capsys.readouterr().out.splitlines()]
    assert main(["record", "--saves", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["next"]["level"] == "recruit"
    assert main(["record", "--saves", str(tmp_path / "none")]) == 2
