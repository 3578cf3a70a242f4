from dataclasses import replace

import pytest

from tests.umpire_ai.cli.boards import battle, campaign
from umpire_ai import Board, Event
from umpire_ai.cli.drawing import board_lines, board_text
from umpire_ai.cli.drawing.hexmap import ASCII, Window, map_lines
from umpire_ai.cli.interactive.menu import in_menu_order, list_lines, menu_lines
from umpire_ai.cli.output.terminal import event_lines
from umpire_ai.kernel.board import Choice, Counter, Hex, Look, Mark


def plain(lines: list) -> str:
    return "\n".join(line.plain.rstrip() for line in lines)


def test_a_small_map_character_by_character() -> None:
    special = {"C1": {"terrain": "wood"}, "A2": {"name": "Goch"}, "C2": {"badge": "40"}}
    hexes = (Hex(f"{'ABC'[c]}{r + 1}", c, r, "open") for c in range(3) for r in range(2))
    board = Board(
        "Small",
        3,
        2,
        tuple(replace(cell, **special.get(cell.label, {})) for cell in hexes),
        (Look("open", "#ddddaa", "."), Look("wood", "#447744", "T"), Look("wire", "#444444", "x")),
        roads=(("A1", "B1"), ("B1", "B2")),
        rivers=(("B2", "C2"),),
        marks=(Mark("C1", "wire"),),
        counters=(Counter("Aa", "A1", 0, "Rifles", "infantry", "7"),),
        choices=(Choice(0, "Move", "Move", hex="C2"),),
    )
    assert plain(map_lines(board, Window(range(3), range(2), 5))).splitlines() == [
        "    A         C",
        "   .Aa   B   T",
        " 1   -----+      x 1",
        "   .      |   40",
        " 2 Goch . | \\*C2   2",
        "    A         C",
        "         B",
    ]


def test_board_text_is_plain_and_whole() -> None:
    text = board_text(battle())
    assert text.isascii()
    for part in ("AB", "16", "Rifle platoon 11", "pinned, dug in", "T woods", "Weather Rain", "its order"):
        assert part in text


@pytest.mark.parametrize("board", [battle(), campaign()], ids=["battle", "campaign"])
@pytest.mark.parametrize(("width", "height"), [(40, 22), (60, 20), (80, 16), (120, 30), (180, 50)])
def test_the_board_fits_and_keeps_the_focus_in_sight(board: Board, width: int, height: int) -> None:
    lines = board_lines(board, width, height)
    assert len(lines) <= height
    assert max(line.cell_len for line in lines) <= width
    selected = next(counter.id for counter in board.counters if counter.selected)
    assert selected in plain(lines).replace(f">{selected}", "")


def test_a_big_stack_shows_the_selected_counter_and_a_count() -> None:
    board = battle()
    stack = tuple(replace(counter, hex="E5") for counter in board.counters[:4])
    picture = plain(map_lines(replace(board, counters=stack), Window(range(28), range(16), 3)))
    assert "Aa" in picture and "+3" in picture and "HQ" not in picture


def test_great_groups_of_hexes_are_summarised_but_listed_on_request() -> None:
    board = replace(battle(), choices=in_menu_order(battle().choices))
    menu = plain(menu_lines(board, 80))
    assert len(menu.splitlines()) < 9
    assert "* Move: type a hex, such as" in menu and ": Move at the double: type a hex" in menu
    assert "1 Dig in" in menu and "1.2 teams expected" in menu
    listing = plain(list_lines(board, 80))
    assert all(f"{number} {choice.label}" in listing for number, choice in enumerate(board.choices, 1))


def test_a_short_screen_loses_the_longest_group_before_the_odds() -> None:
    menu = plain(menu_lines(campaign(), 80, limit=8, aim=3))
    assert "Buy: type list" in menu and "20% contact" in menu


def test_an_event_shows_its_rule_its_dice_and_its_board() -> None:
    event = Event("debrief", "RFR-1", "[bold]Found\x1b[2J", (3, 6), {"board": battle().to_dict()})
    text = plain(event_lines(event, 120, ASCII))
    assert text.startswith("[bold]Found[2J  [RFR-1; dice 3 6]\nBattle of Kranenburg")
