"""Orders for several units, and picks that a front-end makes unasked."""

from tests.umpire_ai.web.helpers import sit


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
