"""Several people in the browser: consent to an undo, an absent player, and conceding."""

from tests.browser.helpers import YOURS, hand_over, order, press, read_on


def race(server):
    return server.link_to_new("race-for-the-rhine", [None, None, "regular"], seed=11, forces=2)


def two_screens(open_page, server):
    address, tokens = race(server).split("?")
    pages = open_page(), open_page()
    for page, token in zip(pages, tokens.split("&"), strict=True):
        page.goto(f"{address}?{token}")
        read_on(page)
    return pages


def choose_a_company(page):
    page.wait_for_selector(YOURS)
    hand_over(page, "this one decision")


def test_an_undo_waits_for_the_other_persons_consent(open_page, server):
    first, second = two_screens(open_page, server)
    choose_a_company(first)
    choose_a_company(second)
    first.wait_for_selector(YOURS)
    for answer, decisions in (("Refuse", 2), ("Agree to the undo", 0)):
        press(first, "Undo")
        first.keyboard.press("Enter")
        second.wait_for_selector(".prompt >> text=your last decision")
        assert len(server.latest().decisions) == 2
        order(second, answer)
        first.wait_for_selector(f"{YOURS} [data-key=hint]:enabled")
        assert len(server.latest().decisions) == decisions
    second.reload()
    second.wait_for_selector(".journal >> text=has taken back your last decision")


def test_at_a_hot_seat_the_screen_is_passed_for_the_answer(page, server):
    page.goto(race(server))
    press(page, "Show the table to Force 1")
    choose_a_company(page)
    page.wait_for_selector("text=Pass the screen to Force 2")
    press(page, "Undo")
    press(page, "Ask them")
    page.wait_for_selector("text=Waiting for Force 2")
    press(page, "Pass the screen to Force 2")
    page.wait_for_selector("text=Force 2 to answer")
    press(page, "Show the table to Force 2")
    press(page, "Agree to the undo")
    page.wait_for_selector("text=Pass the screen to Force 1")
    assert server.latest().decisions == []


def test_the_host_gives_a_seat_away_and_its_owner_takes_command_again(open_page, server):
    first, second = two_screens(open_page, server)
    host = open_page()
    host.goto(server.link)
    host.get_by_role("button", name="Players").first.click()
    host.locator("dialog").get_by_label("Force 1").select_option("recruit")
    second.wait_for_selector(YOURS)
    with first.expect_response(lambda response: response.request.method == "DELETE"):
        press(first, "Take command")
    assert server.latest().player_names == (None, None, "regular")


def test_a_game_is_conceded_or_handed_over_to_its_end(page, server):
    page.goto(server.link_to_new("christmas-on-the-rhine"))
    read_on(page)
    press(page, "Play for me")
    assert page.get_by_role("button", name="Play to the end of the game").count() == 1
    press(page, "Concede…")
    press(page, "Concede")
    page.wait_for_selector("dialog h2:text('Defeat')")
    page.wait_for_selector(".verdict.sound")
