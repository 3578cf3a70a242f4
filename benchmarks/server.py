"""The HTTP API on loopback: many matches over a bad network, and how soon an order is answered while an AI thinks."""

import argparse
import json
import random
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import httpx2

import umpire_ai as ua
from benchmarks.common import verdict

FIRST_SEED = 100_000
TARGET_MS = 100
MISHAPS = ("none", "sent twice", "answer lost", "cut off", "late repeat")


@contextmanager
def serving(saves: str) -> Iterator[str]:
    command = [sys.executable, "-m", "umpire_ai.cli", "serve", "--no-browser", "--port", "0", "--saves", saves]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1] + "api/v1"
        finally:
            server.terminate()


class Person:
    """Gives random orders in a new battle, and remembers them."""

    def __init__(self, api: str, seed: int, opponent: str) -> None:
        self.client, self.rng = httpx2.Client(base_url=api, timeout=300, trust_env=False), random.Random(seed)
        new = {"game": "rhine-battle", "seed": seed, "players": [None, opponent], "key": f"{seed} {opponent}"}
        new["options"] = {"placement": "thorough"}
        self.drop(f"{api}/matches", new, {}, whole=True)
        self.entry = self.client.post("/matches", json=new).json()
        self.path = f"{api}/matches/{self.entry['id']}/seats/0"
        self.token = {"authorization": f"Bearer {self.entry['seats'][0]['token']}"}
        self.orders: list[dict[str, int]] = []
        self.events: list[dict[str, Any]] = []
        self.standing: dict[str, Any] = {"cursor": ""}
        self.ask()

    def ask(self, path: str = "", body: Any = None, **query: str) -> float:
        """Returns the milliseconds taken."""
        query["cursor"], start = self.standing["cursor"], time.perf_counter()
        answer = self.client.request(
            "POST" if body else "GET", self.path + path, json=body, params=query, headers=self.token
        )
        taken = 1000 * (time.perf_counter() - start)
        self.standing = answer.raise_for_status().json()
        self.events[self.standing["first_event"] :] = self.standing["events"]
        return taken

    def next_order(self) -> dict[str, int] | None:
        while self.standing["status"] == "thinking":
            self.ask(revision=self.standing["revision"])
        choices = [choice for choice in self.standing["board"]["choices"] if not choice["confirm"]]
        if not choices:
            return None
        self.orders.append({"decision": self.standing["decision"], "action": self.rng.choice(choices)["action"]})
        return self.orders[-1]

    def drop(self, address: str, body: Any, headers: dict[str, str], whole: bool) -> None:
        """Send a request, or all but its end, and hang up."""
        url, text = httpx2.URL(address), json.dumps(body)
        head = {**headers, "host": url.host, "content-type": "application/json", "content-length": len(text)}
        lines = [f"POST {url.path} HTTP/1.1", *[f"{name}: {value}" for name, value in head.items()], ""]
        with socket.create_connection((url.host, url.port)) as line:
            line.sendall("\r\n".join([*lines, text if whole else text[:-3]]).encode("ascii"))
            time.sleep(0.002)

    def play_badly(self) -> Counter[str]:
        mishaps: Counter[str] = Counter()
        while order := self.next_order():
            mishaps[mishap := self.rng.choice(MISHAPS)] += 1
            if mishap in ("answer lost", "cut off"):
                self.drop(f"{self.path}/actions", order, self.token, whole=mishap == "answer lost")
            self.ask("/actions", order)
            if mishap in ("sent twice", "late repeat"):
                self.ask("/actions", order if mishap == "sent twice" else self.rng.choice(self.orders))
        return mishaps

    def is_whole(self, saves: str) -> bool:
        """Whether the save is the match that the library plays from the same orders, and all of it was received."""
        saved = ua.Match.load(Path(saves, self.entry["file"]))
        twin = ua.Match(saved.game, saved.seed, saved.player_names)
        orders = [order["action"] for order in self.orders]
        while not twin.state.is_over:
            legal = twin.state.legal_actions()
            twin.apply(legal[0] if len(legal) == 1 else orders.pop(0))
            twin.advance()
        journal = [event.to_dict() for event in twin.journal(0)]
        return not orders and saved.decisions == twin.decisions and self.events == journal


def endurance(api: str, saves: str, count: int) -> bool:
    with ThreadPoolExecutor(count) as pool:
        people = list(pool.map(lambda n: Person(api, FIRST_SEED + n, "regular"), range(count)))
        mishaps = sum(pool.map(Person.play_badly, people), Counter())
    whole, files = sum(person.is_whole(saves) for person in people), len(list(Path(saves).glob("*.umpire")))
    print(f"{count} matches at once, {mishaps.total():,} orders: {dict(mishaps)}")
    print(f"  {files} saves, of which {whole} have every order once and every event received")
    return whole == files == count


def thinking_match(api: str, seed: int) -> Person:
    """Doctrine stands in for its person, so that an elite opponent thinks almost all the time."""
    person = Person(api, seed, "elite")
    person.ask("/auto", {"decision": 0, "span": "game"})
    return person


def latency(api: str, count: int) -> bool:
    seeds = iter(range(FIRST_SEED + 1000, FIRST_SEED + 2000))
    person, other = Person(api, next(seeds), "regular"), thinking_match(api, next(seeds))
    times: list[float] = []
    while len(times) < count:
        if (order := person.next_order()) is None:
            person = Person(api, next(seeds), "regular")
            continue
        taken = person.ask("/actions", order)
        other.ask()
        if other.standing["status"] == "thinking":
            times.append(taken)
        else:
            other = thinking_match(api, next(seeds))
    p95 = quantiles(times, n=20)[-1]
    print(f"{count} orders while an AI thinks in another match, {ua.build()} build:")
    print(f"  median {median(times):.0f} ms, 95th percentile {p95:.0f} ms, longest {max(times):.0f} ms")
    return p95 < TARGET_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--orders", type=int, default=1000)
    args = parser.parse_args()
    with TemporaryDirectory() as saves, serving(saves) as api:
        met = {"nothing lost or repeated": endurance(api, saves, args.matches), "p95": latency(api, args.orders)}
    return verdict([name for name, passed in met.items() if not passed])


if __name__ == "__main__":
    sys.exit(main())
