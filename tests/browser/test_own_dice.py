"""A short battle on the real table, by touch, with no roll of a procedure left to the umpire."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.platoon import FLED, ON_TABLE
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.casualties import dismount
from scenarios.rhine.battle.rules.setup.encounter import station
from scenarios.rhine.battle.rules.sight import reveal
from scenarios.rhine.battle.table import GRID, table_of
from scenarios.rhine.forces.generator import Draft
from scenarios.rhine.tabletop.position import tagged
from scenarios.rhine.tabletop.rules.instructions import instruct
from scenarios.rhine.tabletop.tape import spot
from tests.browser.tablet import Finger
from tests.browser.test_tablet import resume, too_small

ALLIES = {"HQ": "B1", "Ia": "N6", "Ib": "D6", "Ta": "H5", "Ka": "W7"}
# In order of appearance: ga, gb and so on. The flak stays hidden.
GERMANS = {"grenadiers": "N8", "volkssturm": "H10", "panzer-ivs": "A16", "paratroops": "W10", "light-flak": "C16"}
CLOSE_FIGHTING = ("fire", "melee", "mines", "flak", "ranging", "bombardment", "counterattack")


def staged(save, monkeypatch):
    """The last turn, with the sides in contact on a bare table, and a flight overhead."""
    options = {"company": "british-infantry", "points": 2100, "light": "day", "weather": "fair"}
    game = ua.load_game("rhine-battle", tabletop=True, placement="quick", **options)
    match = ua.Match(game, 1, ["doctrine"] * 2)
    while match.state.position.turn < 1:
        match.step()
    battle = match.state.position.copy()
    battle.allies, battle.germans = [tagged(battle, tag) for tag in ALLIES], []
    battle.table, battle.tabletop.pieces = table_of(battle.book, "." * GRID.size, ()), ()
    for key in GERMANS:
        station(battle, Draft(battle.book.platoon_types[key], battle.book.platoon_types[key].everyone))
    for platoon, label in zip(battle.allies + battle.germans, [*ALLIES.values(), *GERMANS.values()], strict=True):
        platoon.place, platoon.hex, platoon.start = ON_TABLE, GRID.parse(label), GRID.parse(label)
        dismount(platoon)
    for platoon in battle.germans[:-1]:
        reveal(battle, platoon, "", "")
    battle.works, battle.found, battle.turn, battle.turn_limit, battle.flight, battle.air_dice = {}, (), 2, 2, 2, 0
    works.build(battle, works.MINES, GRID.parse("D7"))
    instruct(battle)

    def set_up(self, seed, journal):
        journal.extend(match.journal())
        return battle

    monkeypatch.setattr(type(game), "set_up", set_up)
    with ua.Match(game, 1, [None, "doctrine"]) as evening:
        evening.save(save)


class Player:
    def __init__(self, page, server):
        self.page, self.server, self.finger = page, server, Finger(page)

    @property
    def battle(self):
        return self.server.latest().state.position

    def sees(self, text):
        self.page.locator(".tablet").get_by_text(text).first.wait_for()
        assert too_small(self.page) == []

    def taps(self, *names):
        for name in names:
            self.finger.enter(name)
        return self.finger.phase

    def orders(self, label):
        self.finger.enter(self.page.locator(".tablet .choice", has_text=label))

    def misses_until(self, done):
        """Every German roll fails, and the player breaks off."""
        while not done(phase := self.finger.phase):
            scores = self.page.locator(".scores button")
            if phase == "card":
                self.finger.enter(scores.first if scores.count() else "Done")
            elif (places := self.page.locator(".tablet .choice", has_text="Fall back to")).count():
                self.finger.tap(places.first)
                self.finger.enter(self.page.locator(".tablet aside footer .primary"))
            else:
                self.finger.enter(self.page.locator(".tablet aside :is(.choice, footer .primary)").last)

    def cross_the_mines(self):
        self.finger.drag(self.finger.marker("Ib"), self.finger.spot(*spot(GRID.parse("D8"))))
        self.taps("Moved")
        self.sees("has run into a minefield")
        assert self.taps("rifle/MG 2 killed", "Done") == "fired"
        assert tagged(self.battle, "Ib").hex == GRID.parse("D7")

    def strike_from_the_air(self):
        self.orders("Send the aircraft against Panzer IV platoon")
        self.sees("Place three 2cm FlaKs")
        self.taps("1 downed")
        self.sees("look for Panzer IV platoon")
        self.taps("Found")
        self.sees("against top armour")
        self.taps("Panzer IV 1 killed", "Done")

    def mistap_casualties(self):
        self.finger.tap("Germans: gb")
        self.finger.tap("Who fires: Ta")
        self.taps(*[f"rifle {team} killed" for team in (4, 5, 6, 7)])
        self.sees("hitting on")
        assert self.taps("Fired") == "assault" and tagged(self.battle, "gb").place == FLED

    def bring_them_back(self):
        self.finger.tap("The table differs")
        self.finger.tap("Platoons: gb")
        self.taps(*[f"gb rifle {team} lost" for team in (5, 6, 7)])
        self.sees("had no morale test to take, so it has not fled")
        assert self.page.locator(".task", has_text="take it off the table").count() == 0
        assert self.page.locator(".tablet .news").get_by_text("flees the table").count() == 0
        self.finger.tap("Back to the battle")
        volkssturm = tagged(battle := self.battle, "gb")
        assert volkssturm.hex == GRID.parse("H10")
        assert tagged(battle, "Ta").kills == pytest.approx(volkssturm.kind.prices[3])

    def assault(self):
        self.orders("Assault Grenadier")
        self.sees("fires defensively at 7 Platoon")
        self.taps("2 hits", "rifle/MG 1 killed", "Done")
        self.sees("Each hit kills a team")
        self.taps("rifle/MG 4 killed", "rifle/MG 5 killed")
        self.page.evaluate("window.held = true")
        self.taps("Done")
        self.sees("tries to counterattack")
        self.finger.button("Passed").tap(force=True)
        self.page.evaluate("window.held = false; document.querySelector('.settling').classList.remove('settling')")
        # The second tap was ignored, so the card is still to be answered.
        self.taps("Failed")
        assert tagged(self.battle, "ga").pinned
        self.sees("Move Grenadier")

    def meet_the_german_assault(self):
        self.misses_until(lambda _: self.page.locator(".orders-card", has_text="Assault M10").count())
        self.sees("motivation test")
        self.taps("Passed")
        self.sees("fires defensively at")
        self.taps("Done")
        self.sees("Anti-tank:")
        assert self.taps("17-pdr M10 1 bailed", "Done") == "order"
        self.orders("(Ka) breaks off")
        assert tagged(self.battle, "Ka").captured.bit_count() == 1
        self.sees("Where does it go?")
        self.finger.touch(self.finger.spot(*spot(GRID.parse("V4"))))
        self.taps("Fall back to V4")
        assert tagged(self.battle, "Ka").hex == GRID.parse("V4")


@pytest.mark.parametrize("landscape", [True, False], ids=["landscape", "portrait"])
def test_a_battle_with_the_players_own_dice_alone(open_page, server, tmp_path, monkeypatch, landscape):
    staged(tmp_path / "table.umpire", monkeypatch)
    page = resume(open_page(tablet=True, landscape=landscape), server, tmp_path / "table.umpire")
    player = Player(page, server)
    player.cross_the_mines()
    player.strike_from_the_air()
    player.mistap_casualties()
    player.bring_them_back()
    player.assault()
    player.meet_the_german_assault()
    player.misses_until(lambda phase: phase == "survivors")
    player.sees("German survivors")
    player.finger.enter("The survivors are right")
    page.get_by_role("heading", name="Victory points").wait_for()
    journal = server.latest().journal(0)
    assert not any(event.rolls for event in journal if event.kind in CLOSE_FIGHTING)
    assert len({event.data["platoon"][0] == "g" for event in journal if event.kind == "melee"}) == 2
