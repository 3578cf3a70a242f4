import json
from dataclasses import asdict

from tests.umpire_ai.web.helpers import live_match_of, sit


def plain(shown):
    return json.loads(json.dumps(asdict(shown)))


def test_overlays_and_paths_are_the_seats_own(client):
    chair = sit(client, "christmas-on-the-rhine", options={})
    chair.choose("Use the standard set-up")
    chair.choose("Activate")
    standing, view = chair.settled(), live_match_of(chair).match.state.view(0)
    assert standing["board"]["overlays"] == ["sight", "enemy-guns"]
    assert chair.get("/overlays/sight", hex="f5").json() == plain(view.overlay("sight", "F5"))
    move = next(choice for choice in standing["board"]["choices"] if choice["group"] == "Move")
    assert chair.get(f"/paths/{move['action']}").json() == plain(view.path(move["action"]))
    assert chair.get("/paths/99999").json() is None
    assert chair.get("/overlays/enemy-guns").json()["areas"]
    assert chair.get("/overlays/enemy-guns", moment=standing["moments"][0]).json()["areas"] == []
    assert chair.get("/overlays/enemy-guns", moment=standing["moments"][0], through=1).status_code == 403
    refused = {
        "name one, such as A1": chair.get("/overlays/sight"),
        "off the map": chair.get("/overlays/sight", hex="Z99"),
        "offers sight, enemy-guns": chair.get("/overlays/smell"),
        "give `moment` too": chair.get("/overlays/enemy-guns", through=1),
        "has no overlays": sit(client, "toy", [None, None]).get("/overlays/sight"),
    }
    for words, answer in refused.items():
        assert answer.status_code == 422 and words in answer.json()["message"]
