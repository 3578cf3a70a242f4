"""The tests share browser profiles, so one test must leave nothing for the next."""

from tests.browser.conftest import Device

SIZE = {"width": 400, "height": 300}


def test_a_wiped_device_remembers_nothing(chromium, server):
    device, stored = Device(chromium, tablet=False), []
    for _ in range(2):
        page = device.new_page(SIZE)
        page.goto(f"{server.link}static/icon.svg")
        stored.append(page.evaluate("[localStorage, sessionStorage].map((each) => each.length)"))
        page.evaluate("[localStorage, sessionStorage].forEach((each) => each.setItem('left', 'behind'))")
        device.wipe()
    device.context.close()
    assert stored == [[0, 0], [0, 0]]
