"""The check of the promises can fail, and tells a break from an addition."""

import pytest

import pathing
import umpire_ai as ua
from tests.promises import events, listing, pages
from tests.promises.__main__ import extend, found
from umpire_ai.cli import app
from umpire_ai.web.routes import seats

CALL = "ua.f(a, /, b, c=1, *, d=2)"
FLAGS = "umpire go: #1 GAME!, --points X!, --games X=1, --json"
KEYS = "game fire: hits:number, target?:string"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (CALL, "ua.g(a)", "ua.f(): it is gone"),
        (CALL, "ua.f(a, /, b, c=1)", "ua.f(): d=2 is gone"),
        (CALL, "ua.f(a, /, b, c=3, *, d=2)", "ua.f(): c=1 has become c=3"),
        (CALL, "ua.f(a, /, b, c, *, d=2)", "ua.f(): c=1 has become c"),
        (CALL, "ua.f(a, /, b, e=0, c=1, *, d=2)", "ua.f(): c is no longer argument 3"),
        (CALL, "ua.f(a, /, b, *, c=1, d=2)", "ua.f(): c is no longer argument 3"),
        (CALL, "ua.f(a, b, /, c=1, *, d=2)", "ua.f(): b can no longer be given by name"),
        (CALL, "ua.f(a, /, b, c=1, *, d=2, e)", "ua.f(): e is new, and cannot be left out"),
        ("ua.f(a, **options)", "ua.f(a)", "ua.f(): **options is gone"),
        (FLAGS, FLAGS.replace("X=1", "X=2"), "umpire go: --games X=1 has become --games X=2"),
        (FLAGS, FLAGS.replace("--json", "--json X"), "umpire go: --json has become --json X"),
        (FLAGS, f"{FLAGS}, --seed X!", "umpire go: --seed X! is new, and cannot be left out"),
        (KEYS, KEYS.replace("number", "string"), "game fire: hits:number has become hits:string"),
        (KEYS, KEYS.replace("hits", "hits?"), "game fire: hits:number has become hits?:number"),
        (KEYS, "game fire: hits:number", "game fire: target?:string is gone"),
        ("ua.Policy: act!", "ua.Policy: act!, rest!", "ua.Policy: rest! is new, and cannot be left out"),
    ],
)
def test_a_break_is_named_and_is_no_addition(old, new, fault):
    assert listing.breaks([old], [new]) == [fault]
    assert listing.additions([old], [new]) == ([new] if fault.endswith("it is gone") else [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CALL, "ua.f(a, /, b, c=1, e=0, *, d=2)"),
        (CALL, "ua.f(a, /, b, c=1, *, e=0, d=2, **more)"),
        (CALL, "ua.f(a, b=0, c=1, d=2)"),
        (FLAGS, f"{FLAGS}, --seed X"),
        (FLAGS, FLAGS.replace("X!", "X=500")),
        (KEYS, "game fire: range:number, hits:number, target:string"),
        ("game pass:", "game pass: side:number"),
    ],
)
def test_an_addition_is_no_break(old, new):
    assert (listing.breaks([old], [new]), listing.additions([old], [new])) == ([], [new])


def broken(part):
    return listing.breaks(listing.listed(part), found(part))


def test_changes_to_the_library_are_caught(monkeypatch):
    monkeypatch.delattr(pathing, "safest_route")
    monkeypatch.delattr(ua.Match, "can_undo")
    monkeypatch.setattr(ua.Match.undo, "__defaults__", (True,))
    assert {
        "pathing: safest_route is gone",
        "umpire_ai.Match: can_undo is gone",
        "umpire_ai.Match.undo(): force=False has become force=True",
    } <= set(broken("python"))


def test_a_lost_route_is_caught(monkeypatch):
    monkeypatch.setattr(seats.router, "routes", [r for r in seats.router.routes if r.name != "get_diary"])
    assert broken("routes") == ["GET /api/v1/matches/{match}/seats/{seat}/diary: it is gone"]


def test_a_lost_command_is_caught(monkeypatch):
    monkeypatch.delitem(app._COMMANDS, "list")
    with pytest.raises(AssertionError, match=r"`umpire list --json` no longer works"):
        broken("commands")


def test_a_renamed_event_key_is_caught_by_the_listing_and_the_page(monkeypatch):
    game = "christmas-on-the-rhine"
    told = events.told(game) | {"draw": [{"name": data["card"]} for data in events.told(game)["draw"]]}
    monkeypatch.setattr(events, "JOURNALS", [game])
    monkeypatch.setattr(events, "told", lambda _: told)
    assert [each for each in broken("events") if each.startswith(game)] == [f"{game} draw: card:string is gone"]
    assert list(events.unkept(game)) == ["no draw event has card"]


def test_a_page_promises_keys_and_not_their_values_or_its_remarks(tmp_path):
    rows = ["| Kind | `data` |", "|---|---|", "| `a`, `b` | `x` (`one`), `y`: `two` |", "| `c` | None. Then `a`. |", ""]
    (page := tmp_path / "rules.md").write_text("\n".join(rows), encoding="utf-8")
    assert list(pages.entries(page)) == [(["a", "b"], ["x", "y"]), (["c"], [])]


def test_the_script_adds_to_a_listing_but_never_takes_from_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(listing, "FOLDER", tmp_path)
    assert extend("part", [CALL]) and extend("part", [CALL, KEYS])
    assert not extend("part", [KEYS, FLAGS])
    assert listing.listed("part") == [CALL, KEYS]
    assert capsys.readouterr().out.endswith("BROKEN ua.f(): it is gone\npart.txt is unchanged.\n")
