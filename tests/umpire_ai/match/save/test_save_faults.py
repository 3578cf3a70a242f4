"""Bad files, failing disks, rival writers and interruptions."""

import json
import random
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.toy import Toy
from umpire_ai.match.save import database, format

ROOT = Path(__file__).parents[4]
BOTS = ["random", "random"]


@pytest.fixture
def match(tmp_path):
    match = ua.Match(Toy(), 5, BOTS)
    match.save(tmp_path / "m.umpire")
    for _ in range(4):
        match.step()
    return match


def load(path):
    return ua.Match.load(path, game=Toy())


def facts(match):
    return match.state.to_dict(), match.journal(), match.decisions, match.forced_undos


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def edit(path, table, change):
    record = json.loads(zlib.decompress(sql(path, f"SELECT body FROM {table}")[0][0]))
    change(record)
    sql(path, f"UPDATE {table} SET body = ?", zlib.compress(json.dumps(record).encode()))


def foreign_database(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def bad_snapshot(path):
    number, body = sql(path, "SELECT number, body FROM steps ORDER BY number DESC")[0]
    blob = zlib.compress(b'{"schema": 1}')
    total = format.checksum(number, body, blob, None)
    sql(path, "UPDATE steps SET snapshot = ?, base = NULL, checksum = ? WHERE number = ?", blob, total, number)


HARMS = {
    "empty": (lambda p: p.write_bytes(b""), "empty"),
    "text": (lambda p: p.write_bytes(b"Dear diary" * 50), "not an umpire-ai save"),
    "foreign": (foreign_database, "not an umpire-ai save"),
    "newer": (lambda p: sql(p, "PRAGMA user_version = 3"), "newer format.*Upgrade"),
    "stub": (lambda p: p.write_bytes(p.read_bytes()[:50]), "damaged"),
    "truncated": (lambda p: p.write_bytes(p.read_bytes()[:-5000]), "damaged"),
    "last step lost": (lambda p: sql(p, "DELETE FROM steps WHERE number = 4"), "decisions are missing"),
    "old snapshot": (lambda p: sql(p, "UPDATE steps SET snapshot = x'00' WHERE number = 1"), "checksum"),
    "no head": (lambda p: sql(p, "DELETE FROM head"), "damaged"),
    "text for a blob": (lambda p: sql(p, "UPDATE setup SET body = 'x'"), "damaged"),
    "extra view": (lambda p: sql(p, "CREATE VIEW v AS SELECT 1"), "tables"),
    "bomb": (lambda p: sql(p, "UPDATE setup SET body = ?", zlib.compress(b" " * 2**25, 1)), "too large"),
    "deep": (lambda p: sql(p, "UPDATE setup SET body = ?", zlib.compress(b"[" * 10**5)), "not in the form"),
    "wrong type": (lambda p: edit(p, "head", lambda r: r.update(players=3)), "not in the form"),
    "wrong seats": (lambda p: edit(p, "head", lambda r: r.update(forced_undos=[0])), "seats"),
    "bad options": (lambda p: edit(p, "setup", lambda r: r["game"].update(options={"turns": 0})), "turns"),
    "bad snapshot": (bad_snapshot, "cannot read a snapshot"),
}


@pytest.mark.parametrize(("harm", "complaint"), HARMS.values(), ids=HARMS)
def test_a_bad_file_is_refused_and_left_alone(match, harm, complaint):
    harm(match.path)
    before = match.path.read_bytes()
    with pytest.raises(ua.SaveError, match=complaint):
        load(match.path)
    assert match.path.read_bytes() == before
    assert list(match.path.parent.iterdir()) == [match.path]


def test_a_flipped_byte_is_refused_or_harmless(match):
    good, chance, refused = match.path.read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(good) if byte]
    for place in chance.sample(used, 300):
        bad = bytearray(good)
        bad[place] ^= chance.randrange(1, 256)
        match.path.write_bytes(bad)
        try:
            assert facts(load(match.path)) == facts(match)
        except ua.SaveError:
            refused += 1
    assert refused > 200


def test_the_whole_journal_is_bounded_too(match, monkeypatch):
    monkeypatch.setattr(format, "MAX_JOURNAL_BYTES", 1000)
    with pytest.raises(ua.SaveError, match="journal is too large"):
        load(match.path)


def test_a_swapped_seed_fails_the_seal(match):
    edit(match.path, "setup", lambda record: record["sealed"].update(seed=6))
    assert not load(match.path).verify().seal_ok


def test_a_path_that_cannot_be_used_is_named(match, tmp_path):
    for call, place, complaint in [
        (load, tmp_path / "none", "no save at"),
        (load, tmp_path, "not a file"),
        (load, 3, "not a path"),
        (match.save, tmp_path, "not a file"),
        (match.save, tmp_path / "none" / "m.umpire", "folder does not exist"),
    ]:
        with pytest.raises(ua.SaveError, match=complaint):
            call(place)
    assert list(tmp_path.iterdir()) == [match.path]


@pytest.mark.parametrize("harm", [None, "text", "foreign", "newer", "truncated"])
def test_saving_never_overwrites_another_file(match, harm):
    if harm:
        HARMS[harm][0](match.path)
    before, other = match.path.read_bytes(), ua.Match(Toy(), 5, BOTS)
    with pytest.raises(ua.SaveError):
        other.save(match.path)
    assert (match.path.read_bytes(), other.path) == (before, None)


def test_the_second_writer_is_refused_and_loses_nothing(match, tmp_path):
    rival = load(match.path)
    before = facts(rival)
    match.step()
    for change in (rival.step, lambda: rival.undo(0, force=True), lambda: rival.save(match.path)):
        with pytest.raises(ua.SaveError, match="Another program"):
            change()
        assert facts(rival) == before
    assert facts(load(match.path)) == facts(match)
    rival.save(tmp_path / "fork.umpire")
    rival.advance()


def test_a_locked_file_is_reported_and_play_goes_on_afterwards(match, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(match.path)) as db:
        db.execute("BEGIN IMMEDIATE")
        with pytest.raises(ua.SaveError, match="in use"):
            match.step()
    assert len(match.decisions) == 4
    match.step()
    assert facts(load(match.path)) == facts(match)


def test_a_deleted_save_can_be_written_again_in_full(match):
    match.path.unlink()
    with pytest.raises(ua.SaveError, match="gone"):
        match.step()
    match.save(match.path)
    loaded = load(match.path)
    assert facts(loaded) == facts(match)
    loaded.undo(1, force=True)


def restrict(monkeypatch, pragma):
    connect = sqlite3.connect

    def restricted(*args, **keywords):
        db = connect(*args, **keywords)
        db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(sqlite3, "connect", restricted)


@pytest.mark.parametrize(("pragma", "complaint"), [("max_page_count = 1", "full"), ("query_only = 1", "read-only")])
def test_a_failed_write_leaves_memory_and_file_agreeing(match, tmp_path, monkeypatch, pragma, complaint):
    with monkeypatch.context() as patch:
        restrict(patch, pragma)
        with pytest.raises(ua.SaveError, match=complaint):
            for number in range(100):
                match.submit(0, "rename", {"name": str(number)})
        with pytest.raises(ua.SaveError, match=complaint):
            match.save(tmp_path / "new.umpire")
    assert list(tmp_path.iterdir()) == [match.path]
    assert facts(load(match.path)) == facts(match)
    match.advance()
    assert load(match.path).verify().matches


def interrupted(call, line):
    """Run `call` with Ctrl-C at its nth line of our code, and say whether it got that far."""
    lines, previous = count(), sys.gettrace()

    def tracer(frame, event, _):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        ours = frame.f_globals.get("__name__", "").startswith(("umpire_ai.match", "tests.toy"))
        return tracer if ours and frame.f_code.co_name not in ("_plain", "<dictcomp>", "<listcomp>") else None

    sys.settrace(tracer)
    try:
        with suppress(KeyboardInterrupt):
            call()
            return False
    finally:
        sys.settrace(previous)
    return True


@pytest.mark.parametrize("change", [ua.Match.step, lambda m: m.undo(0, force=True)], ids=["step", "undo"])
def test_ctrl_c_on_any_line_leaves_a_whole_decision(match, change, monkeypatch):
    for module in ("recorder", "save.diagnosis"):  # It only looks, and has hundreds of lines.
        monkeypatch.setattr(f"umpire_ai.match.{module}.try_out", lambda game, state: None)
    # So does this, in a hundred copies of the game.
    monkeypatch.setattr("umpire_ai.match.undo._could_differ", lambda *_: True)
    good, before = match.path.read_bytes(), facts(match)
    change(match)
    outcomes = set()
    for line in count():
        match.path.write_bytes(good)
        victim = load(match.path)
        if not interrupted(lambda victim=victim: change(victim), line):
            break
        assert facts(victim) in (before, facts(match))
        assert facts(load(match.path)) == facts(victim)
        outcomes.add(facts(victim) == before)
        victim.step()
    assert outcomes == {True, False}


KILLED = """
import sys
import umpire_ai as ua
from tests.toy import Toy
from umpire_ai.match.save.store import SaveFile

match = ua.Match.load(sys.argv[1], game=Toy())
match.step()
write = SaveFile._write_from

def write_and_hang(self, db, *more):
    db.execute("PRAGMA cache_size = 1")
    write(self, db, *more)
    db.execute("UPDATE setup SET body = zeroblob(1000000)")  # Spills into the file before any commit.
    print("writing", flush=True)
    sys.stdin.read()

SaveFile._write_from = write_and_hang
match.step()
"""


def test_a_process_killed_in_mid_write_keeps_every_confirmed_decision(match):
    command = [sys.executable, "-c", KILLED, str(match.path)]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"writing"
        child.kill()
        child.wait()
    assert match.path.stat().st_size > 500_000
    resumed = load(match.path)
    assert len(resumed.decisions) == 5
    assert list(match.path.parent.iterdir()) == [match.path]
    resumed.advance()
    assert facts(resumed) == facts(ua.play(Toy(), BOTS, 5))


def test_loading_a_save_leaves_this_processs_lock_on_it_in_place(match):
    """On POSIX, closing any descriptor of a file drops all of the process's locks on it."""
    rival = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(match.path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        load(match.path)
        tried = subprocess.run([sys.executable, "-c", rival, match.path], capture_output=True, text=True)
    assert "database is locked" in tried.stderr


@pytest.mark.parametrize("saved", [True, False])
def test_changes_that_go_together_are_all_made_or_none(match, saved):
    match = match if saved else ua.Match(Toy(), 5, BOTS)
    match.step()
    before, last = facts(match), match.decisions[-1].seat

    def change():
        match.step()
        match.undo(last, force=True)
        for _ in range(3):
            match.step()

    with pytest.raises(KeyboardInterrupt), match.all_or_nothing():
        change()
        raise KeyboardInterrupt
    assert facts(match) == before
    with match.all_or_nothing():
        change()
        assert not saved or facts(load(match.path)) == before
    assert facts(match) != before and match.verify().matches
    assert not saved or facts(load(match.path)) == facts(match)
