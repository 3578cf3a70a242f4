"""Whole stretches of play, by clicking."""

from base64 import b64encode
from importlib.resources import files

from tests.browser.helpers import YOURS, Server, click_on_map, hand_over, order, press, read_on, take_a_decision
from tests.test_examples import MINEFIELD

CONTACT_ON_DAY_ONE = 1
# It is the same for every seed, so the test knows where the force starts.
FIXED_MAP = b64encode((files("scenarios.rhine") / "data/version_1/map.toml").read_bytes()).decode()


def test_a_battle_is_played_from_the_start_page_to_its_result(open_page, server):
    page = open_page(routine=True)
    page.goto(server.link)
    page.get_by_text("One company battle").click()
    page.get_by_text("Options, and play").click()
    page.select_option("[name=company]", "US armored")
    page.select_option("[name=seat-1]", "Regular")
    page.select_option("[name=weather]", "Fair")
    page.select_option("[name=light]", "Day")
    page.get_by_text("More options").click()
    page.fill("[name=seed]", "7")
    press(page, "Start the game")
    titles = read_on(page)
    while page.locator(YOURS).count():
        titles += take_a_decision(page)
    match = server.latest()
    assert [title.partition(":")[0] for title in titles] == ["A 1,500-point battle", "Debrief"]
    assert page.locator("dialog h2").inner_text() == ("Victory" if match.state.returns()[0] > 0 else "Defeat")
    assert "Re-simulation gives the same match" in page.locator(".verdict.sound").inner_text()
    page.get_by_text("Check it yourself").click()
    assert page.locator(".proof code").all_inner_texts() == ["7", match.salt, match.seal]
    assert {"Deploy", "Move", "Fire"} <= {each.sentence.split()[0] for each in match.decisions if each.seat == 0}
    assert page.locator(".journal .event").count() == len(match.journal(0))

    press(page, "Watch the replay")
    page.select_option(".replay select", "Germans")
    page.wait_for_selector(".replay .counter.hidden")
    page.locator(".replay input").press("End")
    page.wait_for_selector(".replay header >> text=Battle: over")


def test_a_campaign_day_is_played(page, server):
    data = {"data": {"name": "map.toml", "content": FIXED_MAP}}
    page.goto(server.link_to_new("race-for-the-rhine", seed=CONTACT_ON_DAY_ONE, files=data))
    read_on(page)
    order(page, "Command a US Armored Company")
    spent = int(page.get_attribute("progress", "value"))
    order(page, "Add Supply Platoon")
    assert int(page.get_attribute("progress", "value")) == spent + 100
    press(page, "Go to war")
    assert f"has {spent + 100:,} of its 2,100 points" in page.inner_text("dialog")
    press(page, "Cancel")
    press(page, "To win")
    assert "Reach the Rhine by day 6" in page.inner_text("dialog")
    press(page, "Close")
    assert order(page, "Go to war") == ["Day 1 of 6: the briefing"]
    for place in ("I20", "J19"):
        assert "% contact" in page.inner_text(".orders")
        click_on_map(page, page.locator(f".board [data-hex={place}]"))
        read_on(page)
    assert order(page, "Fight a 1,500-point battle")[0].startswith("A 1,500-point battle at")
    hand_over(page, "Auto-resolve")
    page.wait_for_selector(".debrief .counter.side-1")
    for account in page.locator("dialog .account").all():
        cells = [
            text.replace(",", "").replace("\N{EN DASH}", "0")
            for text in account.locator("tr > :last-child").all_inner_texts()
        ]
        *rows, total = [int(cell) for cell in cells if cell != "Lost"]
        assert sum(rows) == total
    assert page.locator("dialog .account").count() == 3
    assert read_on(page)[0].startswith("Debrief")
    while "day 2" not in page.title():
        take_a_decision(page)
    assert "to spend" in page.inner_text(".total")
    assert server.latest().state.view(0).board().spans["day"] == "2"


def test_the_replacements_screen_tells_what_the_umpire_bought_for_the_seat_today(page, server):
    def bought(text, rule="RFR-23.5", seat=0):
        return {"kind": "purchase", "rule": rule, "text": text, "data": {"seat": seat}}

    day = {"kind": "day"}
    events = [day, bought("Old."), day, bought("Forced."), bought("Rival.", seat=1), bought("Chosen.", "RFR-23.1")]
    events += [bought("A tank.")] * 2
    page.goto(server.link)
    script = """async (events) => {
      const { bankInWords } = await import("/games/race-for-the-rhine/screens/rosters.js");
      return bankInWords(-102, { figure: String, journal: () => events, seat: 0 });
    }"""
    assert "must have. Forced. A tank, twice. Your bank is overdrawn by 102 victory" in page.evaluate(script, events)


def test_the_debrief_says_which_germans_fled(page, server):
    stugs = [{"name": "StuGs", "hex": label, "found": True, "points": 290, "lost": 0} for label in ("A1", "B2")]
    counters = [each | {"status": [fate]} for each, fate in zip(stugs, ("survived", "fled"), strict=True)]
    page.goto(server.link)
    script = """async (data) => {
      const { germans } = await import("/games/race-for-the-rhine/screens/debrief.js");
      return [...germans(data, await import("/static/js/dom.js")).rows].map((row) => row.firstChild.textContent);
    }"""
    names = page.evaluate(script, {"germans": stugs, "board": {"counters": counters}})
    assert names == ["Platoon", "StuGs", "StuGs (fled)", "Total"]


def test_play_resumes_after_a_reload_and_after_the_server_is_killed(page, tmp_path):
    def table():
        page.wait_for_selector(YOURS)
        return [page.inner_html(part) for part in (".pieces", ".offers", ".prompt", ".journal")]

    with Server(tmp_path) as server:
        page.goto(server.link_to_new())
        read_on(page)
        hand_over(page, "this turn")
        read_on(page)
        take_a_decision(page)
        before, made = table(), len(server.latest().decisions)
        page.reload()
        assert table() == before
        server.kill()
        server.start()
        take_a_decision(page)
        assert len(server.latest().decisions) == made + 1
        before = table()
        page.goto(server.link)
        press(page, "Resume")
        assert table() == before
        page.close()


def test_an_order_given_while_the_server_is_down_is_carried_out_once(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.link_to_new())
        read_on(page)
        server.kill()
        page.locator("[data-group=Field]").first.click()
        page.wait_for_selector("text=The umpire does not answer")
        server.start()
        page.wait_for_selector("[data-key=undo]:enabled")
        assert len(server.latest().decisions) == 1
        assert page.inner_text("#notice") == ""
    # Chromium itself reports each refused connection.
    page.faults[:] = [fault for fault in page.faults if "ERR_CONNECTION" not in fault]


def test_the_host_of_a_network_game_starts_from_the_printed_link(page, tmp_path):
    with Server(tmp_path, "--host", "127.0.0.1") as server:
        page.goto(server.link)
        page.get_by_role("link", name="Start a new game").click()
        press(page, "Start the game")
        page.wait_for_selector(".companies")
        page.get_by_role("link", name="Games").click()
        assert page.locator(".saves li").first.inner_text().startswith("Race for the Rhine")
        page.close()  # Before the server goes, since it may still be asking for the seats.


def test_a_strangers_game_is_played_by_the_same_client(page, server):
    page.goto(server.link_to_new("minefield", [None, "random"]))
    read_on(page)
    while page.locator(YOURS).count():
        take_a_decision(page)
    assert page.locator("dialog h2").inner_text() in ("Victory", "Defeat")
    assert server.latest(MINEFIELD).state.is_over
