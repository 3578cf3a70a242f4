"""Uses each dependency of the installed umpire-ai as a player or a researcher would. It needs no test library."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import warnings
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch
from urllib.request import ProxyHandler, Request, build_opener

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def umpire(*words: object, typed: str = "") -> str:
    from umpire_ai.cli import main

    with redirect_stdout(io.StringIO()) as said, patch("sys.stdin", io.StringIO(typed)):
        assert main([str(word) for word in words]) == 0, words
    return said.getvalue()


def read_help(*command: str) -> None:
    """And that of every command below it."""
    text = umpire(*command, "-h")
    assert text.startswith(" ".join(["Usage: umpire", *command])), text
    for line in text.partition("\nCommands:\n")[2].splitlines():
        if line[2:3].strip():
            read_help(*command, line.split()[0])


def play_each_game() -> None:
    import umpire_ai as ua

    assert ua.list_games()
    for game in ua.list_games():
        save = f"{game}.umpire"
        umpire("simulate", game, "--players", "random,doctrine", "--seed", 1, "--save", save)
        assert ua.Match.load(save).state.is_over
        umpire("replay", save, "--verify")
        umpire("play", game, "--opponent", "doctrine", "--save", f"begun-{save}", typed="auto\n")
        assert ua.Match.load(f"begun-{save}").decisions


def read_rosters() -> None:
    import openpyxl

    text, book = (EXAMPLES / "roster.csv").read_text(encoding="utf-8"), openpyxl.Workbook()
    for row in csv.reader(text.splitlines()):
        book.active.append(row)
    book.save("roster.xlsx")
    Path("roster.csv").write_text(text, encoding="utf-16")
    readings = {umpire("rhine", "roster", path) for path in (EXAMPLES / "roster.csv", "roster.xlsx", "roster.csv")}
    assert len(readings) == 1, readings


def use_the_server() -> None:
    from umpire_ai.cli.commands.serve import qr_lines
    from umpire_ai.web.network import lan_addresses

    def ask(path: str, body: object = None, token: str = "") -> str:
        headers = {"content-type": "application/json", "authorization": f"Bearer {token or host}"}
        request = Request(link + path, body and json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return answer.read().decode()

    command = [sys.executable, "-m", "umpire_ai.cli", "serve", "--no-browser", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link, _, host = server.stdout.readline().split()[-1].partition("?token=")
            assert "<title>" in ask("") and json.loads(ask("api/v1/games/rhine-battle/rules"))
            assert json.loads(ask("openapi.json"))["components"]["schemas"]["Counter"]["properties"]["symbol"][
                "description"
            ]
            match = json.loads(
                ask("api/v1/matches", {"game": "rhine-battle", "players": [None, "doctrine"], "seed": 1})
            )
            seat, token = f"api/v1/matches/{match['id']}/seats/0", match["seats"][0]["token"]
            standing = json.loads(ask(seat, token=token))
            order = {"decision": standing["decision"], "action": standing["board"]["choices"][0]["action"]}
            assert json.loads(ask(f"{seat}/actions", order, token))["decision"] > order["decision"]
        finally:
            server.terminate()
    assert qr_lines(link, True) and "127.0.0.1" not in lan_addresses()


def step_the_envs() -> None:
    import pyspiel
    from gymnasium.utils.env_checker import check_env

    from umpire_ai import envs

    check_env(envs.make("rhine-battle", opponent="random"))
    aec = envs.make_aec("rhine-battle")
    aec.reset(seed=1)
    for agent in aec.agent_iter():
        aec.step(None if aec.terminations[agent] else aec.action_space(agent).sample())
    pyspiel.random_sim_test(envs.make_openspiel("rhine-battle"), num_sims=1, serialize=False, verbose=False)


def hold_arenas() -> None:
    from distributed import LocalCluster

    words = ("arena", "rhine-battle", f"{EXAMPLES / 'policy.py'}:Hasty", "ismcts:simulations=2", "--games", 2, "--json")
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        for where in (("--jobs", 2), ("--scheduler", cluster.scheduler_address)):
            standings = json.loads(umpire(*words, *where))["standings"]
            assert [(each["games"], each["forfeits"]) for each in standings] == [(2, 0)] * 2, standings


if __name__ == "__main__":
    # A player would see these.
    warnings.simplefilter("error", UserWarning)
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["UMPIRE_HOME"] = home
        for trial in (read_help, play_each_game, read_rosters, use_the_server, step_the_envs, hold_arenas):
            trial()
            print(f"{trial.__name__}: passed", flush=True)
