"""The screen stays awake beside the real table. These check what the page asks of the browser."""

import pytest
from playwright.sync_api import expect

# A headless browser has no screen, so this stands for its wake lock. As in a browser, hiding the page ends a lock.
LOCKS = """
  window.locks = [];
  const request = async () => {
    if (window.refusing) throw new DOMException("", "NotAllowedError");
    const lock = Object.assign(new EventTarget(), { released: false });
    lock.release = async () => (lock.released = true) && lock.dispatchEvent(new Event("release"));
    locks.push(lock);
    return lock;
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
PLAIN_HTTP = "delete Navigator.prototype.wakeLock"
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) window.locks?.at(-1).release();
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HELD = "locks.map((lock) => !lock.released)"
STOP = "import('/static/js/wake-lock.js').then((module) => module.stayAwake(false))"


@pytest.fixture
def at_the_table(open_page, server):
    def open_(script, tabletop=True):
        page = open_page(tablet=True)
        page.add_init_script(script)
        page.goto(server.link_to_new(tabletop=tabletop))
        page.wait_for_selector(".with-companion" if tabletop else ".table[data-status]")
        return page

    return open_


def expect_a_film(page):
    video = page.locator("video")
    expect(video).to_be_in_viewport()
    for name, value in {"paused": False, "muted": True, "loop": False, "videoWidth": 16}.items():
        expect(video).to_have_js_property(name, value)


def test_a_lock_is_held_taken_again_and_given_up(at_the_table):
    page = at_the_table(LOCKS)
    page.touchscreen.tap(5, 300)
    assert (page.evaluate(HELD), page.locator("video").count()) == ([True], 0)
    page.evaluate(HIDE, True)
    assert page.evaluate(HELD) == [False]
    page.evaluate(HIDE, False)
    assert page.evaluate(HELD) == [False, True]
    page.evaluate(STOP)
    assert page.evaluate(HELD) == [False, False]


def test_a_game_on_the_screen_lets_it_sleep(at_the_table):
    page = at_the_table(LOCKS, tabletop=False)
    assert (page.evaluate(HELD), page.locator("video").count()) == ([], 0)


def test_with_no_lock_on_offer_a_silent_film_plays_while_the_page_is_seen(at_the_table):
    page = at_the_table(PLAIN_HTTP)
    expect_a_film(page)
    page.evaluate(HIDE, True)
    expect(page.locator("video")).to_have_count(0)
    page.evaluate(HIDE, False)
    expect_a_film(page)
    page.evaluate("document.querySelector('video').pause()")
    page.touchscreen.tap(5, 300)
    expect_a_film(page)
    page.evaluate(STOP)
    expect(page.locator("video")).to_have_count(0)


def test_a_lock_that_was_refused_is_asked_for_again_at_the_next_touch(at_the_table):
    page = at_the_table(f"{LOCKS}; window.refusing = true")
    expect_a_film(page)
    page.evaluate("window.refusing = false")
    page.touchscreen.tap(5, 300)
    expect(page.locator("video")).to_have_count(0)
    assert page.evaluate(HELD) == [True]


def test_in_webkit_the_film_gains_a_silent_track_at_the_first_touch(at_the_table):
    page = at_the_table(f"{PLAIN_HTTP}; Object.defineProperty(navigator, 'vendor', {{value: 'Apple Computer, Inc.'}})")
    expect_a_film(page)
    for _ in range(2):
        page.touchscreen.tap(5, 300)
    for name, value in {"muted": False, "paused": False}.items():
        expect(page.locator("video")).to_have_js_property(name, value)
    kinds = page.evaluate("document.querySelector('video').srcObject.getTracks().map((track) => track.kind)")
    assert sorted(kinds) == ["audio", "video"]
