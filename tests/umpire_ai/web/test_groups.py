"""Orders for several units, and picks that a front-end makes unasked."""

import umpire_ai as ua
from tests.umpire_ai.web.helpers import live_match_of, sit
from umpire_ai.match.save.store import SaveFile


def test_a_force_is_deployed_at_once_and_a_pick_is_put_down(client):
    chair = sit(client)
    assert chair.settled()["group"] is None
    standing = chair.auto("step")
    units, order = standing["group"]["units"], {"revision": standing["revision"], "place": "H3"}
    refused = chair.post("/group-orders", **order, units=units[1:])
    assert (refused.status_code, refused.json()["error"]) == (422, "illegal_action")
    assert chair.post("/put-down", revision=standing["revision"]).json()["error"] == "no_undo"
    standing = chair.post("/group-orders", **order, units=units).json()
    assert (standing["ordered"], standing["notes"], standing["group"]["verb"]) == (units, [], "move")
    assert chair.post("/group-orders", **order, units=units).json()["error"] == "stale"

    pick, *others = standing["board"]["choices"]
    picked = chair.post("/actions", decision=standing["decision"], action=pick["action"], implied=True).json()
    assert picked["instead"] == others
    assert chair.post("/put-down", revision=picked["revision"]).json()["board"] == standing["board"]


def test_a_group_order_that_does_not_fit_on_the_disk_changes_nothing(client, monkeypatch):
    chair = sit(client)
    before = chair.auto("step")
    order = {"revision": before["revision"], "place": "H3", "units": before["group"]["units"]}
    path, write = live_match_of(chair).path, SaveFile.write_change
    decisions = ua.Match.load(path).decisions

    def room_for_two_more(file, old, new):
        if sum(isinstance(step.cause, ua.Decision) for step in new.steps) > len(decisions) + 2:
            raise ua.SaveError("The disk is full.")
        write(file, old, new)

    with monkeypatch.context() as full:
        full.setattr(SaveFile, "write_change", room_for_two_more)
        assert chair.post("/group-orders", **order).json()["error"] == "save"
    assert ua.Match.load(path).decisions == decisions
    assert chair.post("/group-orders", **order).json()["ordered"] == order["units"]
    reloaded = ua.Match.load(path)
    reloaded.undo(0, force=True)
    assert reloaded.decisions == decisions
