"""Make the samples of the running release: python -m tests.make_saves

They stand for what players hold, so they are made once, at the release's own commit, and never again.
Whatever a release newly stores needs a story or a part here.
"""

import csv
import json
import os
import re
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import openpyxl
from fastapi.testclient import TestClient

import umpire_ai as ua
from scenarios.rhine.design import library, model, reading, writing
from umpire_ai import arena
from umpire_ai.web import create_app

RELEASES = Path(__file__).absolute().parent / "stored" / "samples"
# One save of each game in mid-play, also made by 0.1.0. Other tests play on from these.
SAMPLES = Path(__file__).absolute().parent / "umpire_ai" / "match" / "saves"
EXAMPLES = Path(__file__).absolute().parents[1] / "examples"

BATTLE, CAMPAIGN, VICTORY = "rhine-battle", "race-for-the-rhine", "race-for-victory"
CHRISTMAS, TOPPLING = "christmas-on-the-rhine", "toppling-the-reich"
EXPORTS = {"rhine": CAMPAIGN, "christmas": CHRISTMAS, "victory": VICTORY, "toppling": TOPPLING}
# Each keeps only the files that it edits. An edit is a pattern and its replacement.
PARTIAL = {
    "rhine-teams": {
        "teams": [
            (r"(\nsherman = .*?armour = )\[6, 4, 1\]", r"\1[7, 5, 1]"),
            (r"\nkwk-42 = .*", ""),
            ('"kwk-42"', '"pak-43"'),
            (r"\Z", 'luchs = { name = "My Luchs", kind = "armour", mobility = "tracked", armour = [5, 2, 1] }\n'),
        ]
    },
    "rhine-lists": {
        "germans": [(r"\ntigers = .*", "")],
        "guide": [(r"(?s)\nby_die = \[\n.*?\]", '\nby_die = ["replacement-draft"]')],
    },
    "christmas-tables": {"tables": [("rounds = 8", "rounds = 5")]},
    "christmas-map": {"map": [("Castle ruin", "Château")]},
    "victory-forces": {"forces": [('name = "Challenger"', 'name = "Chieftain"')]},
    "toppling-tables": {
        "base": [('nebel_month = "december"', 'nebel_month = "september"'), ("supply_range = 4", "supply_range = 0")],
        "charts": [(r"\nsurrenders = \d+", "\nsurrenders = -20"), ("factors_a_point = 3", "factors_a_point = 1")],
        "forces": [('(name = "OB West", kind = "hq", hex = )"M8"', r'\1"L9"'), (r"\[16, 12, 8, 4\]", "[4]")],
    },
}


class Story(NamedTuple):
    """A game that is saved as it first reaches each phase. It uses the first seed that reaches them all in time."""

    name: str
    game: str
    options: dict[str, Any]
    phases: str
    decisions: int
    stand_in: str = "doctrine"
    """It decides for the people."""
    people: int = 1
    enemy: str = "doctrine"
    venue: str = "On the table"


QUICK, TABLE = {"placement": "quick"}, {"placement": "quick", "tabletop": True}
OWN = {"roster": "roster.csv", "collection": "collection.csv", "data": "rhine-teams", "units": "cm"}
STORIES = [
    Story("prepared", BATTLE, {"prepared": True, "choose_losses": "allies"},
          "muster deployment recce movement shooting casualty over", 260),
    Story("close-combat", BATTLE, QUICK, "assault under-fire melee", 160),
    Story("breaking-off", BATTLE, {**QUICK, "mission": "objectives"}, "breaking-off", 200),
    Story("disengaging", BATTLE, {**QUICK, "mission": "rearguard"}, "disengaging over", 260),
    Story("defence", BATTLE, {**QUICK, "mission": "defence"}, "deployment shooting", 60),
    Story("simulated", BATTLE, {"placement": "simulated", "mission": "strongpoint"}, "muster", 1),
    Story("scenario", BATTLE, {**QUICK, "scenario": "goch"}, "deployment assault", 120),
    Story("lesson", BATTLE, {"scenario": "first-lesson"}, "movement shooting", 30),
    Story("two-people", BATTLE, {"placement": "policy", "prepared": True}, "hiding movement", 60, people=2),
    Story("short-of-supply", BATTLE, {**QUICK, "roster": "unsupplied.csv", "choose_losses": "allies"}, "supply", 30),
    Story("own-files", BATTLE, {**TABLE, **OWN}, "table-plan table-deploy table-moved table-fired table-card", 90),
    Story("tabletop", BATTLE, TABLE, "table-assault table-survivors over", 200),
    Story("campaign", CAMPAIGN, QUICK, "company build route contact movement replacements", 400),
    Story("race-of-three", CAMPAIGN, {**QUICK, "forces": 3}, "pacts route shooting", 60, people=3),
    Story("results-only", CAMPAIGN, {**TABLE, "data": "rhine-lists", "roster": "unsupplied.csv"},
          "venue table-result draft over", 120, venue="Result only"),
    Story("christmas", CHRISTMAS, {"choose_losses": "both"},
          "muster orders in-hand moved casualties retreat follow-up support bidding status targeting over", 200),
    Story("christmas-two-people", CHRISTMAS, {"data": "christmas-tables"}, "deploy transfer", 150, "random", 2),
    Story("christmas-ambush", CHRISTMAS, {}, "reacting", 120),
    Story("victory", VICTORY, {"opportunity_fire": "both", "turn_limit": 4},
          "arming drop sectors sorting requests designating orders objective aiming reacting truce over", 150),
    Story("victory-two-people", VICTORY, {"data": "victory-forces"}, "in-hand", 40, "random", 2),
    Story("toppling", TOPPLING, {"choose_losses": "both", "turn_limit": 2},
          "deployment movement combat assembly intervention advance rail-asp rail replacements over", 500, people=2),
    Story("toppling-losses", TOPPLING, {"choose_losses": "both"}, "losses", 130, "random", 2),
    Story("toppling-surrender", TOPPLING, {"data": "toppling-tables"},
          "herbstnebel refuge emergency", 400, enemy="random"),
]  # fmt: skip


def phase_of(state: ua.State) -> str:
    if state.is_over:
        return "over"
    position = state.to_dict()["position"]
    battle = position.get("battle") if "forces" in position else position
    on_table = battle and battle.get("tabletop") and state.to_move == 0
    if on_table and (phase := state.view(0).board().screen.get("phase")):
        return f"table-{phase}"
    questions = battle and battle.get("questions")
    return (questions[0]["kind"] if questions else (battle or position)["step"]).replace(" ", "-")


def facts_of(match: ua.Match) -> dict[str, Any]:
    """What a later release must still find in the save."""
    state, seats = match.state, range(len(match.game.seats))
    return {
        "game": match.game.name,
        "options": {key: value for key, value in match.game.options.items() if key != "data"},
        "players": list(match.player_names),
        "seed": str(match.seed),
        "forced_undos": list(match.forced_undos),
        "decisions": len(match.decisions),
        "journals": [_digest([[e.kind, e.text, e.rolls] for e in match.journal(seat)]) for seat in (*seats, None)],
        "to_move": state.to_move,
        "outcome": state.outcome and [list(state.outcome.winners), state.outcome.reason, list(state.outcome.scores)],
        "counters": [_counters(state.view(seat).board()) for seat in seats],
    }


def _counters(board: ua.Board) -> str:
    return " ".join(f"{counter.id}:{counter.hex}" for counter in board.counters if counter.hex)


def _digest(value: Any) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def checksum_of(folder: Path) -> str:
    """Of the name and the bytes of every file in it."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return _digest([[name, sha256(files[name].read_bytes()).hexdigest()] for name in sorted(files)])


def _phases(story: Story, match: ua.Match) -> Iterator[str]:
    """Play the story, and pause at each of its phases."""
    wanted, stand_in = set(story.phases.split()), ua.load_policy(story.stand_in, match.seed)
    while wanted and len(match.decisions) <= story.decisions:
        if (phase := phase_of(match.state)) in wanted:
            wanted.remove(phase)
            _as_a_person_might(story, match, phase)
            yield phase
        if match.state.is_over:
            return
        view = match.state.view(match.state.to_move)
        if phase == "venue":
            match.apply(next(action for action in view.legal_actions() if view.describe(action) == story.venue))
        else:
            match.step() if match.players[view.seat] else match.apply(stand_in.act(view))


def _as_a_person_might(story: Story, match: ua.Match, phase: str) -> None:
    """Fill in a form, or force an undo."""
    if phase == "orders" and story.game == VICTORY:
        match.submit(0, "offer_to_stop", {})
    elif phase == "replacements" and story.game == CAMPAIGN:
        match.submit(0, "rename", {"platoon": match.state.position.forces[0].roster[1].name, "name": "Côte Troop"})
    elif phase == "table-fired":
        platoon = next(each for each in match.state.position.allies if each.on_table)
        match.submit(0, "correct", {"platoon": platoon.tag, "pinned": False, "teams": 1})
    elif phase == "table-moved":
        platoon = next(each for each in match.state.position.allies if each.on_table and each.kind.recce)
        match.submit(0, "moved", {"platoon": platoon.tag, "left": 90, "far": 35})
    elif phase == "route" and story.people > 1:
        action = match.decisions[-1].action
        match.undo(match.decisions[-1].seat, force=True)
        match.apply(action)


def _save_story(story: Story, folder: Path) -> dict[str, Any]:
    game = ua.load_game(story.game, **story.options)
    players = [None if seat < story.people else story.enemy for seat in range(len(game.seats))]
    wanted = len(story.phases.split())
    seed = next(seed for seed in range(300) if len(list(_phases(story, ua.Match(game, seed, players)))) == wanted)
    match, facts = ua.Match(game, seed, players), {}
    match.save(f"{story.name}.umpire")
    for phase in _phases(story, match):
        name = f"{story.name}.{phase}"
        shutil.copy(match.path, folder / f"{name}.umpire")
        facts[name] = facts_of(match)
    print(story.name, "from seed", seed)
    return facts


def _make_saves(out: Path) -> dict[str, Any]:
    """Saves of one story share most of their bytes, so an archive of them all is small."""
    folder, facts = Path("saves"), {}
    folder.mkdir()
    for story in STORIES:
        facts |= _save_story(story, folder)
    with tarfile.open(out / "saves.tar.xz", "w:xz", format=tarfile.USTAR_FORMAT) as archive:
        for name in facts:
            with (folder / f"{name}.umpire").open("rb") as file:
                entry = tarfile.TarInfo(f"{name}.umpire")
                entry.size = os.fstat(file.fileno()).st_size
                archive.addfile(entry, file)
    return facts


def _make_data(out: Path) -> dict[str, Any]:
    """Each game's export as it was written, and some edited files."""
    for name, game in EXPORTS.items():
        ua.load_game(game).data_files.export(out / "data" / name)
    for name, files in PARTIAL.items():
        (out / "data" / name).mkdir()
        for file, edits in files.items():
            text = (out / "data" / name.split("-")[0] / f"{file}.toml").read_text(encoding="utf-8")
            for pattern, replacement in edits:
                text, count = re.subn(pattern, replacement, text)
                assert count, pattern
            # As an old Notepad saves it.
            (out / "data" / name / f"{file}.toml").write_text(text, encoding="cp1252", newline="\r\n")
        shutil.copytree(out / "data" / name, name)
    folders = {name: EXPORTS[name.split("-")[0]] for name in (*EXPORTS, *PARTIAL)}
    return {name: ua.load_game(game, data=out / "data" / name).name for name, game in folders.items()}


def _make_lists(out: Path) -> dict[str, Any]:
    """Rosters and collections, with what was read from each."""
    folder = out / "lists"
    folder.mkdir()
    for kind in ("roster", "collection"):
        shutil.copy(EXAMPLES / f"{kind}.toml", folder)
        shutil.copy(shutil.copy(EXAMPLES / f"{kind}.csv", folder), ".")
        rows = list(csv.reader((folder / f"{kind}.csv").read_text(encoding="utf-8").splitlines()))
        with (folder / f"{kind}-windows.csv").open("w", encoding="cp1252", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        workbook.save(folder / f"{kind}.xlsx")
    roster = Path("roster.csv").read_text(encoding="utf-8")
    Path("unsupplied.csv").write_text(re.sub(".*,supply,.*\n", "", roster), encoding="utf-8")
    return {path.name: read_list(path) for path in sorted(folder.iterdir())}


def read_list(path: Path) -> Any:
    kind = "roster" if path.name.startswith("roster") else "collection"
    data = ua.load_game(BATTLE, tabletop=True, **{kind: path}).scenario_data()
    return data["roster"] if kind == "roster" else data["kit"]["collection"]


def _make_scenarios(out: Path) -> dict[str, Any]:
    """The shipped scenarios as the editor writes them, with what was read from each."""
    (folder := out / "scenarios").mkdir()
    for path in sorted(library.SHIPPED.glob("*.toml")):
        (folder / path.name).write_text(writing.to_toml(reading.from_file(path)), encoding="utf-8", newline="\n")
    return {path.name: read_scenario(path) for path in sorted(folder.iterdir())}


def read_scenario(path: Path) -> Any:
    return model.to_data(reading.from_file(path))


def _make_ticks(out: Path) -> dict[str, Any]:
    """A folder of saves in which the host has ticked what they own."""
    stock = {"Tiger": [{"count": 2}], "woods": [{"count": 3, "sides": [10, 6], "unit": "in"}]}
    ticked = ask_for_ticks(Path("host"), {"stock": stock, "unit": "cm"})
    shutil.copytree("host/lists", out / "ticks" / "host" / "lists")
    return {"host": ticked}


def ask_for_ticks(saves: Path, changes: Any = None) -> Any:
    with TestClient(create_app(saves), base_url="http://localhost") as client:
        path = f"/api/v1/games/{BATTLE}/lists/collection"
        answer = client.request("PATCH" if changes else "GET", path, json=changes).raise_for_status().json()
    return {key: answer[key] for key in ("stock", "unit", "fault")}


def _make_arenas(out: Path) -> dict[str, Any]:
    """Two finished runs, one with its own data, and a run that was stopped in mid-row."""
    players = ["doctrine", "random"]
    runs = {
        "finished": arena.run(BATTLE, players, games=4, seed=2**70, out="finished", progress=False),
        "own-data": arena.run(
            CHRISTMAS, players, games=2, options={"data": "christmas-tables"}, out="own-data", progress=False
        ),
        "stopped": arena.run(CHRISTMAS, players, games=6, seed=1, out="stopped", progress=False),
    }
    rows = Path("stopped/games.jsonl").read_bytes().splitlines(keepends=True)
    Path("stopped/games.jsonl").write_bytes(b"".join(rows[:4]) + rows[4][:40])
    for name in ("results.json", "report.html"):
        Path("stopped", name).unlink()
    for name in runs:
        shutil.copytree(name, out / "arena" / name)
    return {name: [[str(row.seed), list(row.scores), row.reason] for row in arena.read_rows(name)] for name in runs}


def main() -> None:
    out = RELEASES / ua.__version__
    if out.exists():
        raise SystemExit(f"{out} exists. A release's samples are never made again.")
    with TemporaryDirectory(prefix="samples-") as scratch, chdir(scratch):
        made = Path("made").absolute()
        made.mkdir()
        facts = {"data": _make_data(made), "lists": _make_lists(made)}
        facts |= {"scenarios": _make_scenarios(made), "ticks": _make_ticks(made)}
        facts |= {"arena": _make_arenas(made), "saves": _make_saves(made)}
        parts = [",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in part.items()) for part in facts.values()]
        text = ",\n".join(f'"{name}": {{\n{part}\n}}' for name, part in zip(facts, parts, strict=True))
        (made / "facts.json").write_text(f"{{\n{text}\n}}\n", encoding="utf-8", newline="\n")
        shutil.copytree(made, out)
    print(f"Pin the checksum of {out.name}: {checksum_of(out)}")


if __name__ == "__main__":
    main()
