import csv
import json
import shutil
from functools import cache
from pathlib import Path

import pytest
from openpyxl import Workbook

import umpire_ai as ua
from scenarios.rhine.data.rulebook import Rulebook, rulebook_from, shipped
from scenarios.rhine.forces.roster import ready_roster, roster_points
from scenarios.rhine.forces.roster_file import read_roster
from umpire_ai.kernel.errors import DataError

EXAMPLES = Path(__file__).parents[4] / "examples"
CSV = (EXAMPLES / "roster.csv").read_text(encoding="utf-8")
TOML = (EXAMPLES / "roster.toml").read_text(encoding="utf-8")
CORE = "company,type,name,teams\ndrill,hq,,\n,tanks,,\n"

SAME = {
    "bom.csv": CSV.encode("utf-8-sig"),
    "unicode.txt": CSV.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "german.CSV": CSV.replace(",", ";").replace(";2", ";2,0").encode("cp1252"),
    "names.csv": CSV.replace("british-armoured", " BRITISH ARMOURED SQUADRON").replace(
        "sherman-troop", "Sherman Troop"
    ),
    "merged.csv": CSV.replace("\nbritish-armoured,sherman", "\n,sherman"),
    "decorated.csv": "My squadron,,,\n\n" + CSV.replace("type,", "Platoon Type,").replace("\n", ",x\n") + "Total,,,2\n",
    "exponent.csv": CSV.replace(",2", ",2E+00"),
    "plain.toml": TOML,
    "notepad.toml.txt": TOML.replace("\n", "\r\n").encode("utf-16"),
    "loose.TOML": TOML.replace("type =", "Type\u00a0=").replace("teams = 2", 'teams = "2"\nnotes = "unpainted"'),
}


@cache
def drill() -> Rulebook:
    """A rulebook with a company whose prices never change."""
    data = json.loads(shipped().text)
    data["allies"]["platoons"] |= {
        "hq": {"name": "Staff", "role": "hq", "symbol": "hq", "points": 100, "teams": {"sherman": 1}},
        "tanks": {"name": "Tank Troop", "symbol": "armour", "points": 800, "teams": {"sherman": 4}},
        "foot": {"name": "Foot", "symbol": "infantry", "points": 60, "teams": {"rifle": 4, "lorry": 2}},
    }
    core, most = {"Boss": "hq", "A Troop": "tanks"}, {"hq": 1, "tanks": 3, "foot": 2}
    data["allies"]["companies"]["drill"] = {
        "name": "Drill",
        "nation": "british",
        "core": core,
        "most": most,
        "ready": [],
    }
    return rulebook_from(json.dumps(data))


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def roster(content, name="r.csv"):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(drill(), name)[:2]

    return roster


@pytest.mark.parametrize("name", SAME)
def test_a_roster_reads_the_same_however_it_was_saved(read, name):
    assert read(SAME[name], name) == read(CSV)


def test_a_workbook_reads_like_its_csv(read):
    book = Workbook()
    for row in csv.reader(CSV.splitlines()):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save("r.xlsx")
    assert read_roster(drill(), "r.xlsx")[:2] == read(CSV)


@pytest.mark.rule("RFR-5.2")
def test_the_core_is_marked_and_unnamed_platoons_get_free_names(read):
    company, roster = read(CORE + ",tanks,,3\n,foot,,2\n,foot,Foot,\n")
    assert company == "drill"
    assert [(unit.name, unit.compulsory, unit.strength, unit.value) for unit in roster] == [
        ("Boss", True, 1, 100),
        ("A Troop", True, 4, 800),
        ("Tank Troop", False, 3, 600),
        ("Foot 2", False, 2, 30),
        ("Foot", False, 4, 60),
    ]


@pytest.mark.parametrize("company", shipped().companies)
def test_a_ready_roster_can_be_written_as_a_file(read, company):
    ready = ready_roster(drill(), company)
    text = "company,type\n" + "".join(f"{company},{unit.kind.name}\n" for unit in ready)
    assert read(text) == (company, ready)


@pytest.mark.rule("RFR-5.1")
def test_a_roster_may_cost_2100_points_and_no_more(read):
    full = CORE + ",tanks,,\n,tanks,,2\n"
    assert roster_points(read(full)[1]) == 2100
    with pytest.raises(DataError, match="2,130 points, 30 over"):
        read(full + ",foot,,2\n")


@pytest.mark.rule("RFR-5.2")
def test_every_fault_is_told_once_with_its_line_and_fix(read):
    rows = ["drill,tnaks,,", ",tanks,A,1", ",tanks,a,2.5", "us-armored,foot,\x1b[2J,5", ",foot,,", ",foot,,", ",,B,"]
    with pytest.raises(DataError) as refusal:
        read("\n".join(["company,type,name,teams", *rows]))
    expected = [
        "10 faults",
        "line 5: this is us-armored, but the roster began as drill",
        "line 2: 'tnaks' is not in the Drill list. Did you mean 'tanks'?",
        "line 3: tanks cannot have '1' teams. Give 2 to 4",
        "line 4: Two platoons are named 'a'",
        "line 4: tanks cannot have '2.5' teams",
        "line 5: A platoon's name needs",
        "line 5: foot cannot have '5' teams",
        "line 7: a Drill may have only 2 of foot. Take this one out.",
        "line 8: the platoon has no type",
        "r.csv: A Drill must have 1 of hq",
    ]
    told = str(refusal.value).splitlines()
    assert [part for part, line in zip(expected, told, strict=True) if part not in line] == []
    assert all(line.isprintable() for line in told)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CORE.replace("drill", "dril"), "line 2: 'dril' is no company. Did you mean 'drill'"),
        (CORE.replace("drill", ""), "no company is given"),
        (CORE.replace("teams", "Qty") + ",foot,,2", "'Qty' .* Is that the number of teams or the number of such"),
        (CORE.replace("teams", "teems") + ",foot,,two", "'teems' .* Is that the number of teams"),
        (CORE.replace("name", "platoon") + ",foot,A,", "'platoon' .* Is that the platoon's type"),
        (CORE + ",foot,,n/a", "line 4: foot cannot have 'n/a' teams"),
        ("company,type\n", "lists no platoons"),
        (CORE + ",foot,,\n" * 99, "over 100 platoons"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_doubtful_table_is_refused(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("teams = 2", "teems = 2", "platoon 6: 'teems' is not known. Did you mean 'teams'"),
        ("teams = 2", "teams = true", "platoon 6: teams must be a whole number"),
        ("teams = 2", "teams = 2\nTeams = 3", "platoon 6: teams is given in two spellings"),
        ('"A Troop"', '["A"]', "platoon 2: name must be text"),
        ('type = "squadron-hq"', "", "platoon 1: the platoon has no type"),
        ('[[platoon]]\ntype = "medics"', '[[platoons]]\ntype = "medics"', "Did you mean 'platoon'"),
        (TOML, 'company = "drill"\nplatoon = ["hq"]', r"\[\[platoon\]\]"),
    ],
    ids=lambda text: text[-20:],
)
def test_faults_in_toml_name_the_key(read, old, new, cause):
    with pytest.raises(DataError, match=cause):
        read(TOML.replace(old, new), "r.toml")


@pytest.mark.parametrize("name", ["rhine-battle", "race-for-the-rhine"])
def test_both_games_play_a_roster_and_a_save_outlives_the_file(name, tmp_path):
    file = Path(shutil.copy(EXAMPLES / "roster.csv", tmp_path))
    game = ua.load_game(name, roster=file, placement="random")
    with ua.Match(game, 1, ["random", "random"]) as match:
        match.save(tmp_path / "m.umpire")
        match.step()
    file.unlink()
    loaded = ua.Match.load(tmp_path / "m.umpire")
    assert loaded.game.own_roster == read_roster(shipped(), str(EXAMPLES / "roster.toml"))[:2]
    assert "Régiment de la Chaudière" in json.dumps(loaded.state.to_dict(), ensure_ascii=False)
    for _ in range(20):
        if not loaded.state.is_over:
            loaded.step()
    assert loaded.verify().matches


def test_a_roster_of_another_company_than_the_option_is_refused():
    with pytest.raises(ua.UmpireError, match="Drop the company option"):
        ua.load_game("rhine-battle", roster=EXAMPLES / "roster.csv", company="us-armored")


@pytest.mark.parametrize("heading", ["tanks", "Vehicles", "stands", "No. of tanks", "Teams fielded"])
def test_a_column_that_may_be_the_strength_is_not_passed_over(read, heading):
    with pytest.raises(DataError, match=rf"{heading}' \(D1\) has '2' in D7. Is that the number of teams"):
        read(CSV.replace("teams", heading))
    assert read(CSV.replace("teams", f"teams,{heading}")) == read(CSV)


def test_a_platoon_above_the_header_is_not_taken_for_a_title(read):
    with pytest.raises(DataError, match="line 1: 'Sherman Troop, F Troop' is above the header"):
        read(",Sherman Troop,F Troop,\n" + CSV)
    assert read("# ,sherman-troop\nCompany,British Armoured Squadron\n" + CSV) == read(CSV)
