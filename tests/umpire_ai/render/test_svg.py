import re
from dataclasses import replace
from math import dist
from xml.etree import ElementTree

import pytest

from tests.umpire_ai.cli.boards import SYMBOLS, battle, campaign
from umpire_ai.kernel.board import Board, Counter, Hex, Look, Mark
from umpire_ai.render.svg import GREAT_RIVER, RADIUS, RIVER

SVG = "{http://www.w3.org/2000/svg}"
PAIR = Board("Pair", 2, 1, (Hex("A1", 0, 0, "open"), Hex("B1", 1, 0, "open")), (Look("open", "#ddddaa", "."),))


def parsed(board: Board) -> ElementTree.Element:
    return ElementTree.fromstring(board.to_svg().encode("utf-8"))


def texts(board: Board) -> set[str | None]:
    return {element.text for element in parsed(board).iter(f"{SVG}text")}


def group(root: ElementTree.Element, tip: str) -> ElementTree.Element:
    return next(g for g in root.iter(f"{SVG}g") if (g.findtext(f"{SVG}title") or "").startswith(tip))


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def place(root: ElementTree.Element, tip: str) -> list[float]:
    return numbers(group(root, tip).attrib["transform"])[:2]


def test_labels_names_badges_counters_and_the_legend_are_drawn() -> None:
    assert {"A1", "AB16", "Aa", "ga", "6/7", "pinned", "woods", "wire", "road"} <= texts(battle())
    assert {"Xanten", "40", "river"} <= texts(campaign())
    assert "wire" not in texts(campaign())
    assert battle()._repr_svg_() == battle().to_svg()


def test_odd_columns_sit_lower_and_a_river_runs_along_the_shared_side() -> None:
    root = parsed(replace(PAIR, rivers=(("A1", "B1"),)))
    left, right = place(root, "A1"), place(root, "B1")
    assert right[1] > left[1]
    river = numbers(next(p for p in root.iter(f"{SVG}path") if p.get("stroke") == RIVER).attrib["d"])
    assert dist(river[:2], river[4:6]) == pytest.approx(RADIUS, abs=0.2)
    for end in (river[:2], river[4:6]):
        assert [dist(end, left), dist(end, right)] == pytest.approx([RADIUS, RADIUS], abs=0.2)


def test_a_great_river_is_drawn_wider_on_the_same_side() -> None:
    def drawn(board: Board, colour: str) -> list[ElementTree.Element]:
        return [p for p in parsed(board).iter(f"{SVG}path") if p.get("stroke") == colour and p.get("d")]

    minor = replace(PAIR, rivers=(("A1", "B1"),))
    river, great = drawn(minor, RIVER)[0], drawn(replace(minor, great_rivers=minor.rivers), GREAT_RIVER)[0]
    assert great.get("d") == river.get("d")
    assert float(great.attrib["stroke-width"]) > float(river.attrib["stroke-width"])
    assert not drawn(minor, GREAT_RIVER)
    assert not drawn(replace(minor, great_rivers=(("A1", "Q9"),)), GREAT_RIVER)


def test_a_stack_is_fanned_out_and_the_sides_differ_in_shape() -> None:
    root = parsed(battle())
    assert 5 < dist(place(root, "Aa "), place(root, "Ab ")) < RADIUS
    ours, theirs = (group(root, tip).find(f"{SVG}path").get("d") for tip in ("HQ ", "ga "))
    assert ours != theirs


def test_every_symbol_has_its_own_drawing() -> None:
    names = [*SYMBOLS.split(), "unknown"]
    boards = [replace(PAIR, counters=(Counter("Aa", "A1", 0, "Unit", name, "1"),)) for name in names]
    drawings = {tuple(p.get("d") for p in group(parsed(board), "Aa ").iter(f"{SVG}path")) for board in boards}
    assert len(drawings) == len(names)


def test_typed_text_stays_text() -> None:
    odd = '"><script>&\x00\x1b\ud800'
    board = Board(
        odd,
        1,
        1,
        (Hex(odd, 0, 0, odd, odd, odd, odd),),
        (Look(odd, odd, "<", odd),),
        marks=(Mark(odd, odd),),
        counters=(Counter(odd, odd, 1, odd, odd, odd, (odd,), odd),),
    )
    assert '"><script>&' in texts(board)
    assert "<script" not in board.to_svg()


def test_what_is_off_the_map_is_not_drawn() -> None:
    board = replace(PAIR, counters=(Counter("Zz", None, 0, "Reserve", "armour", "3"),), roads=(("A1", "Q9"),))
    assert "Zz" not in texts(board)


@pytest.mark.parametrize(("art", "decks"), [("span", 1), ("causeway", 1), ("water", 0)])
def test_a_road_is_carried_over_a_bridge_or_a_causeway_on_something_wider(art: str, decks: int) -> None:
    hexes = (PAIR.hexes[0], replace(PAIR.hexes[1], terrain="crossing"))
    legend = (*PAIR.legend, Look("crossing", "#b9b2a2", "=", art=art))
    root = parsed(replace(PAIR, hexes=hexes, legend=legend, roads=(("A1", "B1"),)))
    wide = [path for path in root.iterfind(f"{SVG}g[@data-art]/{SVG}path") if path.get("stroke-width") in ("19", "27")]
    ends = [[dist(numbers(path.attrib["d"])[:2], place(root, label)) for label in ("A1", "B1")] for path in wide]
    assert ends == [pytest.approx([RADIUS * 3**0.5 / 2] * 2, abs=0.2)] * decks
