"""A whole battle on the real table, inside a campaign, by touch alone."""

import re

import pytest

import umpire_ai as ua
from tests.browser.helpers import Server, hand_over, order, press, read_on
from tests.browser.tablet import Finger
from tests.scenarios.rhine.tabletop.table import before_a_battle

STRIDE = 9
# The half second for which a new card takes no taps is cut to nothing, or lasts for as long as `window.held` is set.
SETTLING = "{ const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms !== 500 ? ms : window.held ? 1e6 : 0); }"
COUNTED = ("drags", "taps", "platoons", "cards")


def resume(page, server, save):
    page.add_init_script(SETTLING)
    page.goto(server.link_to(save))
    read_on(page)
    return page


class Player:
    """Walks every platoon towards the far edge, kills a team a turn, and rolls the first two cards of a turn."""

    def __init__(self, page, server):
        self.page, self.server, self.finger = page, server, Finger(page)
        self.turns, self.to_do = {}, ["can't see", "correction", "restart"]

    @property
    def screen(self):
        return self.server.latest().state.view(0).board().screen

    def play(self):
        while (phase := self.finger.phase) not in ("sheet", ""):
            state = self.server.latest().state
            count = self.turns.setdefault(state.position.battle.turn, dict.fromkeys(COUNTED, 0))
            self.finger.taps = self.finger.drags = 0
            getattr(self, phase)(state.view(0).board().screen, count)
            count["drags"] += self.finger.drags
            count["taps"] += self.finger.taps

    def deploy(self, screen, count):
        placed = sum(platoon["hex"] is not None for platoon in screen["platoons"] if not platoon["id"].startswith("g"))
        with self.finger.entering():
            self.finger.touch(self.finger.spot(14 + 6 * placed, 38))

    def moved(self, screen, count):
        finger, movers = self.finger, [each for each in screen["platoons"] if each.get("move", {}).get("reach")]
        (_, edge), (_, further) = finger.spot(0, 0), finger.spot(0, STRIDE)
        count["platoons"] = len(movers)
        for platoon in movers[:7]:
            x, y = finger.marker(platoon["id"])
            if y - (further - edge) > edge:
                finger.drag((x, y), (x, y - (further - edge)))
            else:
                finger.touch((x, y))
                finger.enter("Exited")
        moves = [(each["hex"], each["move"]) for each in self.screen["platoons"] if "move" in each]
        assert sum(move["hex"] != start for start, move in moves) == finger.drags
        finger.enter("Moved")

    def fired(self, screen, count):
        *_, german = (each for each in screen["platoons"] if each["id"].startswith("g") and each["hex"])
        revealed = self.page.locator(".task", has_text=re.compile(rf"^Place .* from the left.*\({german['id']}\)"))
        if "correction" in self.to_do and revealed.count():
            self.correct(german)
        if all(german["shots"].values()) and len(german["shots"]) > 1:
            self.finger.tap(f"Germans: {german['id']}")
            self.lose(german)
            self.finger.enter("Who fires: " + self.someone_else(screen, german))
            self.page.get_by_text(f"by {self.someone_else(screen, german)}").wait_for()
        self.finger.enter("Fired")

    def someone_else(self, screen, german):
        ours = [each["id"] for each in screen["platoons"] if each["hex"] and not each["id"].startswith("g")]
        return next(tag for tag in ours if tag != german["likely_firer"])

    def lose(self, platoon):
        team = next(team for team in platoon["teams"] if team["body"])
        self.finger.enter(f"{team['name']} {team['number']} killed")

    def correct(self, german):
        """The umpire has just said where to place it, and the models have ended up elsewhere."""
        self.to_do.remove("correction")
        finger, dice = self.finger, self.server.latest().state.position.battle.dice.state
        finger.tap("The table differs")
        x, y = finger.marker(german["id"])
        finger.drag((x, y), (x + 60 if x < 400 else x - 60, y))
        finger.tap("Back to the battle")
        battle = self.server.latest().state.position.battle
        (now,) = [each for each in self.screen["platoons"] if each["id"] == german["id"]]
        assert now["hex"] != german["hex"] and battle.dice.state == dice
        finger.tap(f"Germans: {german['id']}")
        finger.taps = finger.drags = 0

    def card(self, screen, count):
        finger, card = self.finger, screen["card"]
        lines = (card or screen["roll"])["lines"]
        assert self.page.locator(".orders-card").inner_text().split() == " ".join(lines).split()
        rolls = finger.button("Roll for me").is_enabled()
        if card and "can't see" in self.to_do and finger.button("Can't see").is_enabled():
            self.to_do.remove("can't see")
            finger.enter("Can't see")
            assert finger.phase
            new = self.screen["card"] or {}
            assert (new.get("platoon"), new.get("target")) != (card["platoon"], card["target"])
        elif "killed" in (screen["roll"] or {}).get("marks", ()) and ("restart" in self.to_do or count["cards"] < 2):
            self.lose(next(each for each in screen["platoons"] if each["id"] == screen["roll"]["target"]))
            if "restart" in self.to_do:
                self.restart()
            finger.enter("Done")
        else:
            finger.enter("Roll for me" if rolls else "Done")
        count["cards"] += 1

    def restart(self):
        """A casualty that was entered before the server died is still on the card."""
        self.to_do.remove("restart")
        self.server.kill()
        self.server.start()
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.page.locator(".loss[aria-pressed=true]").wait_for()
        assert len(self.screen["losses"]) == 1

    def order(self, screen, count):
        self.finger.enter(self.page.locator(".tablet .choice").first)

    def assault(self, screen, count):
        self.finger.enter("No more assaults")

    def survivors(self, screen, count):
        self.finger.enter("The survivors are right")


@pytest.fixture
def at_the_venue(open_page, server, tmp_path):
    before_a_battle(tmp_path / "table.umpire")
    return resume(open_page(tablet=True, landscape=True), server, tmp_path / "table.umpire"), server


@pytest.fixture
def resumed_from_the_start_page(open_page, tmp_path):
    """On a server of its own, which the test may kill."""
    before_a_battle(tmp_path / "table.umpire")
    with Server(tmp_path) as server:
        page = open_page(tablet=True, landscape=True)
        page.add_init_script(SETTLING)
        page.goto(server.link)
        press(page, "Resume")
        read_on(page)
        yield page, server


def too_small(page):
    """The buttons that a finger would miss. A rule's id is a link in running text."""
    sizes = "all => all.map(each => [each.textContent, each.offsetWidth, each.offsetHeight])"
    return [
        each for each in page.locator(".tablet button:not(.rule):visible").evaluate_all(sizes) if min(each[1:]) < 44
    ]


def test_a_whole_battle_by_touch(resumed_from_the_start_page):
    page, server = resumed_from_the_start_page
    order(page, "On the table")
    player = Player(page, server)
    finger, pieces = player.finger, len(player.screen["pieces"])
    finger.tap("Woods")
    finger.drag(finger.spot(64, 44), finger.spot(69, 44))
    assert [piece["ground"] for piece in player.screen["pieces"][pieces:]] == ["woods"] and too_small(page) == []
    finger.enter("The table is laid")
    read_on(page)
    hand_over(page, "Finish this step")
    player.play()

    assert player.to_do == []
    typical = [count for turn, count in player.turns.items() if turn and count["platoons"] >= 7 and count["cards"]]
    assert typical and all(count["drags"] <= 7 and count["taps"] <= 15 for count in typical), player.turns

    page.get_by_role("heading", name="Victory points").wait_for()
    page.get_by_text("where the Germans began").wait_for()
    match = server.latest()
    (result,) = [event for event in match.journal(0) if event.kind == "battle_result"]
    assert result.data["allied_losses"] > 0
    assert any("lost" in deed for unit in match.state.position.forces[0].roster for deed in unit.deeds)
    assert match.verify().matches
    # The browser logs the requests that failed while the server was down.
    page.faults[:] = [fault for fault in page.faults if "net::ERR_" not in fault]


def test_a_double_tap_deploys_one_platoon(open_page, server, tmp_path):
    game = ua.load_game("rhine-battle", tabletop=True, placement="quick", company="british-infantry")
    with ua.Match(game, 4, [None, "doctrine"]) as match:
        while match.state.view(0).board().screen.get("phase") != "deploy":
            match.apply(ua.load_policy("doctrine").act(match.state.view(match.state.to_move)))
        match.save(tmp_path / "table.umpire")
    page = resume(open_page(tablet=True), server, tmp_path / "table.umpire")
    finger, sent = Finger(page), []
    page.locator(".tablet .settling").wait_for(state="detached")
    page.evaluate("window.held = true")
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    with finger.entering():
        page.touchscreen.tap(*finger.spot(30, 42))
    page.touchscreen.tap(*finger.spot(30, 42))
    page.evaluate("() => new Promise(requestAnimationFrame)")
    assert len(sent) == len(server.latest().state.position.on_table(0)) == 1


def test_a_result_alone_is_typed_in(at_the_venue):
    page, server = at_the_venue
    order(page, "Result only")
    hand_over(page, "Finish this step")
    finger = Finger(page)
    assert finger.phase == "result" and too_small(page) == []
    finger.enter("HQ Sherman 1 lost")
    points, kills = page.get_by_label("Points that the Germans lost"), page.get_by_label("Points that it destroyed")
    # A refused figure says why, and nothing is scored while it stands.
    points.fill("9000")
    finger.tap("The German company has broken")
    page.get_by_role("alert").get_by_text("The Germans had only").wait_for()
    assert (points.input_value(), page.locator("dialog").count()) == ("9000", 0)
    # What is typed in the next box outlasts the answer about this one.
    points.fill("450")
    with page.expect_response(lambda response: response.request.method == "POST"):
        kills.first.focus()
        kills.first.fill("1")
    page.get_by_role("alert").get_by_text("The Germans had only").wait_for(state="hidden")
    page.keyboard.type("20")
    finger.tap("The German company has broken")
    with page.expect_response(lambda response: response.url.partition("?")[0].endswith("/actions")):
        finger.tap("Confirm")
    (result,) = [event.data for event in server.latest().journal(0) if event.kind == "battle_result"]
    assert (result["reason"], result["german_losses"]) == ("german_morale", 450) and result["allied_losses"] > 0
    assert "destroyed 120 points" in " ".join(server.latest().state.position.forces[0].roster[0].deeds)
    page.faults[:] = [fault for fault in page.faults if "status of 422" not in fault]


def test_auto_resolved_plays_that_battle_and_no_further(at_the_venue):
    page, server = at_the_venue
    page.set_default_timeout(180_000)
    assert any(title.startswith("Debrief") for title in order(page, "Auto-resolved"))
    match = server.latest()
    assert [event.kind for event in match.journal(0)].count("battle_result") == 1
    assert match.state.position.battle is None


@pytest.mark.parametrize(("mission", "chips"), [("objectives", 0), ("breakthrough", 1)])
def test_exited_is_offered_only_where_the_mission_has_exits(open_page, server, tmp_path, mission, chips):
    game = ua.load_game("rhine-battle", tabletop=True, placement="quick", mission=mission, company="british-infantry")
    with ua.Match(game, 4, [None, "doctrine"]) as match:
        while (screen := match.state.view(0).board().screen).get("phase") != "moved":
            match.apply(ua.load_policy("doctrine").act(match.state.view(match.state.to_move)))
        match.save(tmp_path / "table.umpire")
    page = resume(open_page(tablet=True), server, tmp_path / "table.umpire")
    finger = Finger(page)
    finger.touch(finger.marker(next(each["id"] for each in screen["platoons"] if each.get("move"))))
    finger.button("Doubled").wait_for()
    assert page.get_by_role("button", name="Exited").count() == chips
    finger.tap("How to win")
    assert "You lose if time runs out" in page.inner_text("dialog")
