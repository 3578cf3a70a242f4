import json
from pathlib import Path


def exported(umpire, game, name, old, new):
    umpire("data", "export", game, "mine")
    path = Path("mine", name)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_the_rhine_aids_read_a_players_lists(umpire):
    exported(umpire, "rhine-battle", "allies.toml", "Sherman Troop", "Grizzly Troop")
    assert "Grizzly Troop" in umpire("rhine", "list", "--data", "mine").out
    assert umpire("rhine", "odds", "Grizzly Troop", "stugs", "--data", "mine").status == 0
    assert umpire("rhine", "odds", "Grizzly Troop", "stugs").status == 2


def test_the_adjudicator_reads_a_players_charts(umpire):
    exported(umpire, "toppling-the-reich", "charts.toml", "town = -1", "town = -3")
    run = umpire("toppling", "combat", "--attack", "9", "--defend", "3", "--town", "--data", "mine", "--json")
    assert json.loads(run.out)["drm"] == -3
