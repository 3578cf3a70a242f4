"""Uses the installed `umpire` command and its server as a player would, on whatever system runs this.

It needs no test library. windows.py runs it under Wine, and it can be run as it is on real Windows or a Mac.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from hashlib import sha256
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.request import ProxyHandler, Request, build_opener

import psutil

import umpire_ai as ua
from umpire_ai import cli

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
UMPIRE = shutil.which("umpire", path=sysconfig.get_path("scripts"))
# It has a space, signs that mean something in a URL, and letters that Windows' usual code page lacks.
FOLDER = "Łódź 戦 #1 100%"
SHORT = "christmas-on-the-rhine"
GAMES = {
    SHORT: {},
    "rhine-battle": {"placement": "quick"},
    "race-for-the-rhine": {"placement": "quick"},
    "race-for-victory": {"turn_limit": 4},
    "toppling-the-reich": {"turn_limit": 2},
}


def launch(*words: object, typed: str = "", status: int = 0) -> str:
    """What the program prints to a pipe: its answer, or for a mistake its message."""
    done = subprocess.run([UMPIRE, *map(str, words)], input=typed.encode(), capture_output=True, timeout=900)
    out, err = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    assert done.returncode == status and "Traceback" not in err, f"umpire {words} gave {done.returncode}:\n{err}"
    return err if status == 2 else out


def umpire(*words: object, typed: str = "", status: int = 0) -> str:
    """The same in this process, since under Wine a new one is slow to start."""
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err, patch("sys.stdin", StringIO(typed)):
        assert cli.main([str(word) for word in words]) == status, f"umpire {words}:\n{err.getvalue()}"
    return (err if status == 2 else out).getvalue()


def answer(*words: object) -> Any:
    return json.loads(umpire(*words, "--json"))


def flags(game: str) -> list[str]:
    return [f"--option={name}={value}" for name, value in GAMES[game].items()]


def stories() -> dict[str, str]:
    """A digest of each game's journal on one seed."""
    digests = {}
    for name, options in GAMES.items():
        game = ua.load_game(name, **options)
        journal = ua.play(game, ["doctrine"] * len(game.seats), 1).journal()[1:-1]
        digests[name] = sha256(json.dumps([event.to_dict() for event in journal], sort_keys=True).encode()).hexdigest()
    return digests


def listing() -> None:
    assert ua.__version__ in launch("--version")
    assert SHORT in umpire("list") and "Usage: umpire" in umpire("--help")
    assert "no-such-game" in umpire("play", "no-such-game", status=2)


def simulating() -> None:
    for game in GAMES:
        assert umpire("simulate", game, *flags(game), "--seed", 1, "--save", f"{game}.umpire")
        assert answer("replay", f"{game}.umpire", "--verify")["over"]
    umpire("replay", "rhine-battle.umpire", "--diary", "diary é.html")
    assert "<svg" in Path("diary é.html").read_text(encoding="utf-8")


def playing() -> None:
    """Each game is begun, and one is then resumed from the default folder of saves."""
    for game in GAMES:
        umpire("play", game, *flags(game), "--opponent", "regular", typed="auto\nmap\nforces\njournal\nquit\n")
    (save,) = Path("saves").glob(f"{SHORT}*.umpire")
    assert ua.Match.load(save).decisions
    launch("play", "--save", save.resolve(), typed="map\nundo force\nauto game\n")
    assert ua.Match.load(save).state.is_over


def arenas() -> None:
    words = ("arena", SHORT, f"{EXAMPLES / 'policy.py'}:Hasty", "random", "--jobs", 2, "--out", "run")
    for games in (2, 4):
        standings = answer(*words, "--games", games)["standings"]
        assert [(each["games"], each["forfeits"]) for each in standings] == [(games, 0)] * 2, standings
    assert umpire("replay", "run", "--results")


def own_files() -> None:
    umpire("data", "export", SHORT, "my data")
    umpire("data", "check", SHORT, "my data")
    # As Excel writes it.
    Path("roster.csv").write_text((EXAMPLES / "roster.csv").read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert answer("rhine", "roster", "roster.csv")
    umpire("rhine", "scenario", "export", "forest-lodge", "lodge.toml")
    umpire("rhine", "scenario", "playtest", "lodge.toml", "--games", 2, "--jobs", 2, "--out", "report.html")
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")
    assert umpire("rhine", "force", "--points", 1000, "--sector", "panzer")
    assert umpire("toppling", "combat", "--attack", 37, "--defend", 12)


class Site:
    def __init__(self, link: str) -> None:
        self.link = link

    def fetch(self, path: str, body: object = None, token: str = "", method: str | None = None) -> tuple[bytes, str]:
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"content-type": kind} | ({"authorization": f"Bearer {token}"} if token else {})
        with build_opener(ProxyHandler({})).open(
            Request(self.link + path, data, headers, method=method), None, 600
        ) as got:
            return got.read(), got.headers.get_content_type()

    def ask(self, path: str, body: object = None, token: str = "") -> Any:
        return json.loads(self.fetch(f"api/v1/{path}", body, token)[0])

    def settled(self, match: Any) -> Any:
        """The first seat's standing, once the computer has moved."""
        seat, token = f"matches/{match['id']}/seats/0", match["seats"][0]["token"]
        standing = self.ask(seat, token=token)
        while standing["status"] == "thinking":
            assert standing["fault"] is None, standing["fault"]
            standing = self.ask(f"{seat}?revision={standing['revision']}", token=token)
        return standing

    def order(self, match: Any, route: str, **body: object) -> Any:
        body["decision"] = self.settled(match)["decision"]
        self.ask(f"matches/{match['id']}/seats/0/{route}", body, match["seats"][0]["token"])
        return self.settled(match)


@contextmanager
def served() -> Iterator[Site]:
    """A server that is killed at the end, as when its window is closed. Its workers must then end by themselves."""
    with subprocess.Popen([UMPIRE, "serve", "--no-browser", "--port", "0"], stdout=subprocess.PIPE) as process:
        try:
            yield Site(process.stdout.readline().split()[-1].decode())
        finally:
            family = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            left = psutil.wait_procs(family, timeout=60)[1]
            for each in left:
                each.kill()
    assert not left, f"{len(left)} processes outlived the server"


def serving() -> None:
    with served() as site:
        assert [site.fetch(path)[1] for path in ("", "static/js/main.js")] == ["text/html", "text/javascript"]
        assert site.ask("games/rhine-battle/rules")
        assert "is busy" in umpire("serve", "--no-browser", "--port", site.link.rpartition(":")[2][:-1], status=2)
        for game, options in GAMES.items():
            match = site.ask("matches", {"game": game, "options": options, "players": [None, "regular"], "seed": 1})
            first = site.settled(match)
            standing = site.order(match, "actions", action=first["board"]["choices"][0]["action"])
            assert standing["decision"] > first["decision"]
        copy = site.ask("imports", site.fetch(f"api/v1/matches/{match['id']}/save")[0])
        site.fetch(f"api/v1/matches/{match['id']}", method="DELETE")
    with served() as site:
        matches = {each["id"]: each for each in site.ask("matches")["matches"]}
        assert match["id"] not in matches and site.settled(matches[copy["id"]])["board"] == standing["board"]
        short = next(each for each in matches.values() if each["game"] == SHORT)
        assert site.order(short, "auto", span="game")["status"] == "over"


def reviewing() -> None:
    """A battle that a person plays at random and soon gives up, reviewed in the terminal and by the server."""
    Path("saves").mkdir()
    game, person = ua.load_game("rhine-battle", placement="quick"), ua.load_policy("random")
    with ua.Match(game, 1, [None, "regular"]) as match:
        while match.state.view(0).situation()["numbers"]["turn"] < 1 or match.state.to_move:
            match.step() if match.state.to_move else match.apply(person.act(match.state.view(0)))
        match.concede(0)
        match.save(save := Path("saves", "lost.umpire"))
    assert launch("review", save, "--effort", 0.02) and answer("record")
    review = answer("review", save, "--effort", 0.02)
    assert review["chances"] and all(0 <= chance <= 1 for chance in review["chances"]), review
    with served() as site:
        (entry,) = site.ask("matches")["matches"]
        path, token = f"api/v1/matches/{entry['id']}/seats/0/reviews/1", entry["seats"][0]["token"]
        # The graph comes first. The server is then killed in mid-review.
        while not (run := json.loads(site.fetch(path, None, token, "POST")[0]))["review"]:
            assert run["status"] != "failed", run
            time.sleep(1)
        assert len(run["review"]["chances"]) == len(review["chances"])


CHECKS = {check.__name__: check for check in (listing, simulating, playing, arenas, own_files, serving, reviewing)}


def passes(name: str) -> bool:
    """Run one check, in a new folder with an awkward name."""
    with tempfile.TemporaryDirectory(prefix=FOLDER) as home, chdir(home):
        os.environ["UMPIRE_HOME"] = home
        try:
            CHECKS[name]()
        except Exception:
            print(f"{name}: FAILED", traceback.format_exc().encode("ascii", "backslashreplace").decode(), flush=True)
            return False
    print(f"{name}: passed", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"of {', '.join(CHECKS)}; by default, all")
    parser.add_argument("--record", type=Path, metavar="FILE", help="only write down how one seed goes in each game")
    parser.add_argument("--compare", type=Path, metavar="FILE", help="also check that the seed goes as recorded")
    args = parser.parse_args()
    if unknown := set(args.checks) - set(CHECKS):
        parser.error(f"there is no check {min(unknown)}")
    if args.record:
        args.record.write_text(json.dumps(stories()), encoding="ascii")
        return 0
    print(f"umpire-ai {ua.__version__} ({ua.build()}), Python {sys.version.split()[0]}, {sys.platform}", flush=True)
    results = [passes(name) for name in args.checks or CHECKS]
    if args.compare:
        recorded = json.loads(args.compare.read_text(encoding="ascii"))
        for game, digest in stories().items():
            results.append(digest == recorded[game])
            print(f"{game}: {'the same game' if results[-1] else 'ANOTHER GAME'} as on the other system")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
