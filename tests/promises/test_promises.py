"""What docs/promises/*.txt lists must keep working for good."""

import re
from functools import cache

import pytest

import umpire_ai as ua
from tests.promises import commands, events, listing
from tests.promises.__main__ import PARTS, found
from tests.promises.journals import JOURNALS
from tests.promises.shapes import schema_lines

BROKEN = "Programs rely on these. Put them back, and add any new name beside the old:"
UNLISTED = "These break nothing. Promise them with `python -m tests.promises`, or keep them private:"
MANUAL = "".join(page.read_text(encoding="utf-8") for page in listing.FOLDER.parent.glob("*.md"))

present = cache(found)


def unmentioned(words, text=MANUAL):
    return sorted({word for word in words if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)})


@pytest.mark.parametrize("part", PARTS)
class TestListing:
    def test_no_promise_is_broken(self, part):
        if broken := listing.breaks(listing.listed(part), present(part)):
            pytest.fail("\n  ".join([BROKEN, *broken]), pytrace=False)

    def test_nothing_public_is_left_out(self, part):
        if new := listing.additions(listing.listed(part), present(part)):
            pytest.fail("\n  ".join([UNLISTED, *new]), pytrace=False)


@pytest.mark.parametrize("game", JOURNALS)
def test_games_give_the_events_that_their_pages_promise(game):
    assert list(events.unkept(game)) == []


def test_the_events_of_every_rule_page_are_gathered():
    gathered = {page for name in JOURNALS if name != "match" for page in ua.load_game(name).rule_pages}
    assert gathered == {page for name in ua.list_games() for page in ua.load_game(name).rule_pages}


def test_the_json_of_every_command_is_gathered():
    printing = {name for name, each in commands.commands().items() if any("--json" in p.opts for p in each.params)}
    assert printing <= {f"umpire {name}" for name in commands.RUNS}


def test_the_board_has_one_schema_in_python_and_over_http():
    schema = ua.Board.schema()
    parts = {"Board": schema, **schema["$defs"]}
    assert {line for name, part in parts.items() for line in schema_lines(name, part)} <= set(present("routes"))


def test_the_manual_has_every_name_that_a_module_offers():
    modules = [line.partition(": ")[2] for line in listing.listed("python") if re.match(r"[a-z_.]+: ", line)]
    assert unmentioned(", ".join(modules).split(", ")) == []


def test_the_manual_has_every_command_and_flag():
    assert unmentioned(name for name in commands.commands()) == []
    assert unmentioned(re.findall(r"(?<= )--[\w-]+", "\n".join(listing.listed("commands")))) == []


@pytest.mark.parametrize("game", ua.list_games())
def test_a_games_rule_pages_have_its_options(game):
    pages = "".join(page.read_text(encoding="utf-8") for page in ua.load_game(game).rule_pages)
    assert unmentioned([f"`{name}`" for name in ua.game_options(game)["properties"]], pages) == []
