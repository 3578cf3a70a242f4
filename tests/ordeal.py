"""All that a user might do with a save. Each function passes if the only errors are deliberate ones."""

import io
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import umpire_ai as ua
from umpire_ai.cli import main


def in_python(path: Path, chance: Random, decisions: int = 8) -> None:
    with suppress(ua.UmpireError):
        match = ua.Match.load(path)
        for seat in range(len(match.game.seats)):
            match.state.view(seat).board()
            match.journal(seat)
            with suppress(ua.UmpireError):
                for moment in match.moments(seat)[-1:]:
                    moment.state().view(seat).board()
        with suppress(ua.UmpireError):
            if chance.random() < 0.3 and match.can_undo(seat := chance.randrange(2), force=True):
                match.undo(seat, force=True)
        for _ in range(decisions):
            with match.guarded():
                legal = match.state.legal_actions() or [0]
                person = match.state.is_over or match.players[match.state.to_move] is None
            match.apply(chance.choice(legal)) if person else match.step()


def in_the_terminal(path: Path, chance: Random, decisions: int = 3) -> None:
    typed = "forces\njournal 9\nwhy\n" + "auto\n" * decisions + "undo force\nmap\n"
    commands = [["play", "--save"], ["replay", "--json"], ["replay", "--diary", f"{path}.html"], ["replay"]]
    with patch("sys.stdin", io.StringIO(typed)), redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        for words in (chance.choice(commands[1:]), commands[0]):
            assert main([*words, str(path)]) in (0, 2)


def on_the_server(path: Path, client: Any) -> None:
    """The client must raise the server's exceptions."""
    answer = require_clean(client.post("/api/v1/imports", content=path.read_bytes()))
    if answer.is_error:
        return
    entry = answer.json()
    match = f"/api/v1/matches/{entry['id']}"
    for seat, token in [(seat, each["token"]) for seat, each in enumerate(entry["seats"]) if each["token"]][:1]:
        _take_a_seat(client, f"{match}/seats/{seat}", {"authorization": f"Bearer {token}"})
    require_clean(client.get("/api/v1/matches"))
    require_clean(client.delete(match))


def _take_a_seat(client: Any, seat: str, headers: dict[str, str]) -> None:
    require_clean(client.get(f"{seat}/diary", headers=headers))
    standing = require_clean(client.get(seat, headers=headers)).json()
    for moment in standing.get("moments", [])[-2:]:
        require_clean(client.get(f"{seat}/moments/{moment}", headers=headers))
    for choice in standing.get("board", {}).get("choices", [])[:1]:
        order = {"decision": standing["decision"], "action": choice["action"]}
        standing = require_clean(client.post(f"{seat}/actions", json=order, headers=headers)).json()
    wish = {"revision": standing.get("revision", "none"), "force": True}
    require_clean(client.post(f"{seat}/undo", json=wish, headers=headers))


def require_clean(answer: Any) -> Any:
    assert answer.status_code < 500, answer.text
    assert not answer.is_error or set(answer.json()) == {"error", "message"}
    return answer
