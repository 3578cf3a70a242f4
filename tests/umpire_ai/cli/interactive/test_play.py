import os
import shlex
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.umpire_ai.cli.drill import DrillState
from umpire_ai import defaults

TOY = "tests.toy:Toy"
DRILL = "tests.umpire_ai.cli.drill:Drill"
SAVE = ("--save", "game.umpire")
PLAY = ("play", TOY, "--seed", "1", *SAVE)


def saved(game: str = TOY) -> ua.Match:
    return ua.Match.load("game.umpire", game=game)


def orders(game: str = TOY) -> list[int]:
    return [decision.action for decision in saved(game).decisions if decision.seat == 0]


def test_play_alone_saves_in_the_data_folder(umpire, tmp_path: Path) -> None:
    run = umpire("play", typed="1\n")
    (file,) = (tmp_path / "home" / "saves").iterdir()
    assert (run.status, run.err) == (0, "")
    assert f"Saving to {file}" in run.out
    assert len(ua.Match.load(file, game=TOY).decisions) == 1


def test_a_new_game_mentions_the_last_unfinished_one(umpire, monkeypatch, tmp_path: Path) -> None:
    load = ua.Match.load
    monkeypatch.setattr(ua.Match, "load", lambda path: load(path, game=TOY))
    umpire("play")
    (unfinished,) = (tmp_path / "home" / "saves").iterdir()
    umpire("play", typed="auto game\n")
    unfinished.with_name("damaged.umpire").write_bytes(b"not a save")
    mention = next(line for line in umpire("play").out.splitlines() if "your last game" in line)
    assert unfinished.name in mention


@pytest.mark.parametrize(("ending", "status"), [("", 0), ("quit\n1\n", 0), ("^C\n", 130)])
def test_leaving_prints_a_command_that_resumes(umpire, ending: str, status: int) -> None:
    run = umpire(*PLAY, typed=f"b1\n{ending}")
    assert run.status == status
    words = shlex.split(run.out.splitlines()[-1], posix=os.name != "nt")
    again = umpire(*words[words.index("play") :], typed="2\n")
    assert "Scout moves to B1." in again.out
    assert len(orders()) == 2


def test_a_game_ends_with_the_result_and_the_verified_seed(umpire) -> None:
    run = umpire(*PLAY, typed="1\n" * 20)
    assert run.status == 0
    assert "Victory for" in run.out and "The seed was 1 " in run.out and "matches the seal" in run.out
    assert "creeps" not in run.out and "Night falls after" not in run.out
    assert "To resume" not in run.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((TOY, "--seed", "2"), "another seed"),
        ((TOY, "--seat", "germans"), "has you playing Allies"),
        ((TOY, "-o", "turns=9"), "turns=4"),
        ((DRILL,), "toy"),
    ],
)
def test_resuming_with_other_settings_is_refused(umpire, words: tuple[str, ...], message: str) -> None:
    umpire(*PLAY)
    before = Path("game.umpire").read_bytes()
    run = umpire("play", *words, *SAVE, typed="1\n")
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert Path("game.umpire").read_bytes() == before


def test_resuming_with_the_same_settings_is_allowed(umpire) -> None:
    words = (*PLAY, "-o", "turns=7", "--seat", "allies", "--opponent", "random")
    umpire(*words, typed="1\n")
    assert "Resumed" in umpire(*words, typed="1\n").out
    assert len(orders()) == 2


def test_a_line_of_inputs_stops_at_the_first_that_fails(umpire) -> None:
    run = umpire(*PLAY, typed="b1 e4 1\n")
    assert "E4 is not among the choices" in run.out
    assert len(orders()) == 1


def test_a_choice_to_confirm_is_asked_again(umpire) -> None:
    umpire(*PLAY, "-o", "give_up=true", typed="1 3\nno\n3\n\n3\nquit\n1\n")
    assert len(orders()) == 1
    assert "The scout gave up" in umpire(*PLAY, typed="3\ny\n").out


def test_undo_is_free_until_dice_are_seen(umpire) -> None:
    run = umpire(*PLAY, typed="undo\nb1\nundo\na2 1\nundo\n")
    assert "nothing for the Allies to undo" in run.out and "Type undo force" in run.out
    assert (len(orders()), saved().forced_undos) == (2, (0, 0))
    run = umpire(*PLAY, typed="undo force\n1\n")
    assert saved().forced_undos == (1, 0)
    assert "Scout searches" in run.out.partition("Undone.")[2]


def test_a_lone_action_is_taken_and_undo_steps_over_it(umpire) -> None:
    umpire("play", DRILL, *SAVE, typed="aa f7\n")
    assert len(orders(DRILL)) == 3
    umpire("play", DRILL, *SAVE, typed="undo\n")
    assert len(orders(DRILL)) == 1


def test_in_hot_seat_a_lone_action_is_asked_for_since_having_no_choice_may_be_a_secret(umpire) -> None:
    run = umpire("play", DRILL, *SAVE, "--seat", "0", "--seat", "1", typed="done\n")
    assert "Germans to play" in run.out and saved(DRILL).state.to_move == 1


def test_a_forced_undo_over_a_lone_action_counts_once(umpire) -> None:
    end = len(DrillState().choices())
    umpire("play", DRILL, *SAVE, typed=f"{end}\n{end}\naa f7\nundo\n")
    assert len(orders(DRILL)) == 5
    umpire("play", DRILL, *SAVE, typed="undo force\n")
    assert (len(orders(DRILL)), saved(DRILL).forced_undos) == (3, (1, 0))


def test_auto_decides_once_or_for_a_span(umpire) -> None:
    run = umpire(*PLAY, "-o", "turns=50", typed="auto\n")
    assert f"Random chose: {saved().decisions[0].sentence}." in run.out
    assert "one of: turn, game" in umpire(*PLAY, typed="auto battle\n").out
    umpire(*PLAY, typed="auto turn auto turn\n")
    assert len(orders()) == 4
    umpire(*PLAY, typed="auto game\n")
    assert saved().state.is_over


def test_auto_plays_a_game_that_doctrine_does_not_know_to_its_end(umpire, monkeypatch) -> None:
    monkeypatch.setattr(defaults, "POLICY", "doctrine")
    assert "Random plays the rest of the game" in umpire(*PLAY, typed="auto game\n").out
    assert saved().state.is_over


def test_an_opponent_that_cannot_play_the_game_is_refused_before_it_starts(umpire) -> None:
    run = umpire(*PLAY, "--opponent", "doctrine")
    assert (run.status, "doctrine cannot play toy" in run.err, Path("game.umpire").exists()) == (2, True, False)


def test_a_form_takes_any_name_as_text(umpire) -> None:
    typed = 'form\nform rename name=\nform rename name=[red]Monty\'s\x1b Own\n1\nform rename name="a b=c"\n'
    run = umpire(*PLAY, typed=typed)
    assert "form rename name=..." in run.out and "name cannot be ''" in run.out
    assert "[red]Monty's Own moves to" in run.out and "now called a b=c." in run.out
    assert "\x1b" not in run.out


def test_a_pipe_gets_the_map_only_when_it_is_wanted(umpire) -> None:
    assert umpire(*PLAY, typed="1\nbogus\n\nhelp\nlist\njournal\n").out.count("T wood") == 1
    assert umpire(*PLAY, typed="map\n").out.count("T wood") == 2


def test_hot_seat_pauses_before_the_next_person_sees_anything(umpire) -> None:
    run = umpire(*PLAY, "--seat", "Allies", "--seat", "1", typed="\n1 2 1\n\n\n", screen=(80, 24))
    first, _, second = run.out.partition("Germans to play. Press Enter")
    assert "sniper hides" not in first and "sniper hides" in second
    assert len(saved().decisions) == 2


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (180, 55)])
def test_the_map_is_on_the_screen_when_a_hex_is_chosen(umpire, size: tuple[int, int]) -> None:
    run = umpire("play", DRILL, *SAVE, typed="s\naa\nlook f7\nbogus\n", screen=size)
    shown = run.out.rpartition("Allies>")[0].split("\n")[-size[1] :]
    assert shown[0].startswith("Battle of Kranenburg")
    assert max(map(len, shown)) <= size[0]
    assert any("Move: type a hex" in line for line in shown)


def test_map_with_a_hex_moves_the_window_until_the_next_decision(umpire) -> None:
    run = umpire("play", DRILL, *SAVE, typed="map w16\nlook w16\naa\n", screen=(80, 24))
    assert ["\n16 " in frame for frame in run.out.split("Allies>")[:-1]] == [False, True, True, False]


def test_a_place_may_have_a_name_of_two_words(umpire) -> None:
    lesson = ("play", "rhine-battle", "-o", "scenario=first-lesson", "--seed", "1")
    run = umpire(*lesson, typed="map kamp farm look Kamp Farm all Kamp Farm\n")
    assert "There is no" not in run.out and "F9 Kamp Farm: buildings" in run.out
    assert "Rifle Platoon (Ia) moves from F2" in run.out


def test_a_counter_that_is_chosen_by_its_hex_says_so(umpire) -> None:
    ambush = Path(__file__).parents[4] / "examples" / "ambush.py"
    run = umpire("play", f"{ambush}:Ambush", "--seed", "1", typed="u1\n")
    assert "Type B3 for: Pick the infantry in B3." in " ".join(run.out.split())


def test_long_news_is_paged_so_that_none_scrolls_by(umpire) -> None:
    umpire("play", DRILL, *SAVE)
    run = umpire("play", DRILL, *SAVE, typed="done\n\n\n", screen=(80, 24))
    screens = ["\n".join(part.split("\n")[-24:]) for part in run.out.split("Enter for")[:-1]]
    assert all(any(f"Volley {n} of" in screen for screen in screens) for n in range(1, 31))


def test_an_order_typed_at_a_pause_is_obeyed(umpire) -> None:
    umpire("play", DRILL, *SAVE, typed="done\ndone\n", screen=(80, 24))
    assert len(orders(DRILL)) == 2


def test_a_hint_names_an_order_and_makes_none(umpire) -> None:
    run = umpire(*PLAY, typed="hint\n")
    view = saved().state.view(0)
    assert any(f"Hint: {view.describe(action).rstrip('.')}" in run.out for action in view.legal_actions())
    assert orders() == []


def test_why_waits_for_the_debrief_and_then_gives_the_enemys_reasons(umpire, monkeypatch) -> None:
    monkeypatch.setattr(defaults, "POLICY", "doctrine")
    words = "play", "race-for-the-rhine", "-o", "placement=quick", "--opponent", "regular", "--seed", "1", *SAVE
    assert "secret until" in umpire(*words, typed="why\n").out
    match, doctrine = ua.Match.load("game.umpire"), ua.load_policy("doctrine")
    while match.advance() or not (told := [event for event in match.journal(0) if event.kind == "reasons"]):
        match.apply(doctrine.act(match.state.view(0)))
    assert told[0].data["orders"][0]["reason"][:50] in umpire(*words, typed="why\n").out


def test_all_gives_every_platoon_one_order_which_one_undo_takes_back(umpire) -> None:
    battle = ("play", "rhine-battle", "--seed", "1", "-o", "placement=quick", *SAVE)
    run = umpire(*battle, typed="all H3\nauto step\nall\nall h3\nundo force\nall H4\n")
    placed = [each.sentence for each in ua.Match.load("game.umpire").decisions if each.sentence.startswith("Deploy")]
    assert "No order can be given to several units now." in run.out
    assert "Type all and a hex." in run.out
    assert len(placed) > 2
    assert placed[0].endswith("at H4")


def test_the_goal_is_always_shown_and_a_costly_order_says_its_cost(umpire) -> None:
    options = "-o", "company=us-armored-infantry", "-o", "placement=quick", "--opponent", "regular"
    told = " ".join(umpire("play", "race-for-the-rhine", *options, typed="goal\ndone\nno\n").out.split())
    assert "To win: Reach the Rhine by day 6." in told and "- You win if you reach" in told
    assert "Your company has 660 of its 2,100 points." in told and "Not done." in told and "Day 1" not in told
