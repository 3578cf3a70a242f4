"""Terrain that joins up, weather, and the faces of counters, in the SVG picture."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.umpire_ai.render.test_svg import PAIR, SVG, group, numbers, parsed, place, texts
from umpire_ai import Board, Counter, Hex, Look, Mark, Status
from umpire_ai.render.figures import FIGURES
from umpire_ai.render.scenery import TERRAIN
from umpire_ai.render.symbols import SYMBOLS
from umpire_ai.toolkit.data.specs import ARTS

LEGEND = (Look("open", "#cfd8a6", "."), Look("woods", "#4f7f4a", "T", art="woods"))
TANKS = Counter("Ta", "A1", 0, "A Troop", "armour", "2/5", label="Sherman", pips=(2, 5))


def wooded(*labels: str) -> Board:
    places = [(f"{'ABCDEFG'[column]}{row + 1}", column, row) for column in range(7) for row in range(7)]
    return Board("Woods", 7, 7, tuple(Hex(*at, "woods" if at[0] in labels else "open") for at in places), LEGEND)


def paths(element) -> list[str]:
    return [path.attrib["d"] for path in element.iter(f"{SVG}path")]


@pytest.mark.parametrize(
    ("labels", "outlines"),
    [("D4", 1), ("D3 D4 E4", 1), ("B2 F6", 2), ("A1 A2 B1", 1), ("D3 E4 E5 D5 C5 C4", 2)],
    ids=["alone", "touching", "apart", "in the corner", "round a clearing"],
)
def test_woods_that_touch_have_one_outline(labels: str, outlines: int) -> None:
    floor = paths(parsed(wooded(*labels.split())).find(f"{SVG}g[@data-art='woods']"))[0]
    assert floor.count("M") == floor.count("Z") == outlines


def test_a_river_curves_where_two_sides_meet() -> None:
    board = replace(wooded(), rivers=(("C3", "D2"), ("C3", "D3"), ("C4", "D3")))
    river = next(path for path in parsed(board).iterfind(f"{SVG}path") if path.get("stroke-width") == "5")
    assert (river.attrib["d"].count("Q"), river.attrib["d"].count("L")) == (2, 2)


@pytest.mark.parametrize(
    ("light", "weather", "skies"),
    [
        ("", (), []),
        ("murk", (), ["fog"]),
        ("murk", ("snow",), ["snow"]),
        ("night", ("rain", "hail"), ["rain", "night"]),
    ],
)
def test_weather_and_night_lie_over_the_map(light: str, weather: tuple[str, ...], skies: list[str]) -> None:
    shown = parsed(replace(wooded(), light=light, weather=weather)).findall(f"{SVG}g[@data-sky]")
    assert [each.get("data-sky") for each in shown] == skies
    assert all(map(paths, shown))


def test_snow_whitens_the_ground() -> None:
    def darkest(board: Board) -> int:
        return min(bytes.fromhex(parsed(board).find(f"{SVG}path").attrib["fill"][1:]))

    assert darkest(wooded()) == 0xA6
    assert darkest(replace(wooded(), weather=("snow",))) > 0xE0


def test_all_the_art_and_symbols_that_data_may_name_are_drawn() -> None:
    assert set(ARTS) == set(TERRAIN)
    assert set(SYMBOLS.values()) <= set(FIGURES)
    assert len(set(FIGURES.values())) == len(FIGURES)


def test_a_counter_has_its_name_its_id_its_figure_and_a_pip_for_each_team() -> None:
    board = replace(PAIR, counters=(replace(TANKS, figure="churchill"),))
    counter = group(parsed(board), "Ta ")
    assert [text.text for text in counter.iter(f"{SVG}text")] == ["Sherman", "Ta"]
    assert FIGURES["churchill"].ink in paths(counter)
    assert [counter.find(f"{SVG}path[@class='{kind}']").attrib["d"].count("M") for kind in ("pips", "lost")] == [2, 3]


def test_a_status_has_the_icon_of_its_first_words_and_the_key_names_it() -> None:
    key = (Status("bail", "star"), Status("bailed", "runner", harmful=True), Status("quiet", ""))
    shown = texts(replace(PAIR, counters=(replace(TANKS, status=("bailed 2", "quiet", "odd")),), statuses=key))
    assert shown & {"bail", "bailed", "quiet", "odd", "B", "O"} == {"bailed"}


@pytest.mark.parametrize("count", [2, 3, 7])
def test_a_stack_keeps_within_its_hex_and_none_covers_another(count: int) -> None:
    stack = [replace(TANKS, id=f"T{n}", symbol="armour" if n else "hq") for n in range(count)]
    root = parsed(replace(PAIR, counters=tuple(stack)))
    spans = []
    for counter in stack:
        drawn = group(root, f"{counter.id} ")
        _, y, scale = numbers(drawn.attrib["transform"])
        half = max(numbers(paths(drawn)[0])[1::2]) * scale
        spans.append((y - half, y + half))
    assert all(upper[1] <= lower[0] + 0.2 for upper, lower in pairwise(spans))
    assert all(abs(edge - place(root, "A1")[1]) < 25 for span in spans for edge in span)


def test_a_flag_flies_above_the_counter_that_holds_the_hex() -> None:
    legend = (*PAIR.legend, Look("held", "#2b62c9", "n", art="flag"))
    root = parsed(replace(PAIR, legend=legend, marks=(Mark("A1", "held"),), counters=(TANKS,)))
    tips = [(each.findtext(f"{SVG}title") or "-").split()[0] for each in root.iterfind(f"{SVG}g")]
    assert [tip for tip in tips if tip in ("held", "Ta")] == ["held", "Ta", "held"]
