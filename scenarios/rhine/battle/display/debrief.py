"""After the battle the umpire shows the secret map, the budget and the points."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scenarios.rhine.battle.display.board import counter_of, table_board
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import CONTACT, COUNTERATTACK, Battle, Purse
from scenarios.rhine.battle.rules.mission import victory
from scenarios.rhine.battle.rules.sight import letters
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import shares, whole_points
from umpire_ai import Board


def debrief(battle: Battle, dress: Callable[[Board], Board] = lambda board: board) -> None:
    """Tell the secrets and the score. `dress` adapts the secret map, which a result-only battle lacks."""
    purse, result = battle.purse, battle.result
    if battle.journal is None or purse is None or result is None:
        return
    items = victory.score_items(battle, result.allied_win, result.german_losses - result.allied_losses)
    secrets = f"The battle was set to last {battle.turn_limit} turns. {_budget(battle, purse)}"
    allies, germans = _accounts(battle.allies, result.allied_win), _accounts(battle.germans, result.allied_win)
    scored = [f"{points:+,} for {what}" if points else f"none for {what}" for _, what, points in items]
    lines = [
        secrets if battle.germans else "The battle was played without the umpire.",
        f"German losses, {result.german_losses:,} points: {_losses(germans) if germans else 'as reported'}.",
        f"Allied losses, {result.allied_losses:,} points: {_losses(allies)}.",
        f"Victory points: {', '.join(scored)}.",
    ]
    battle.tell(
        "debrief",
        "RFR-21.1",
        "Debrief. {}",
        "\n".join(lines),
        **purse._asdict(),
        turn_limit=battle.turn_limit,
        germans=[each | _secrets_of(platoon) for each, platoon in zip(germans, battle.germans, strict=True)],
        allies=allies,
        items=[{"rule": rule, "item": what, "points": points} for rule, what, points in items],
        **{"board": dress(_secret_map(battle)).to_dict()} if battle.germans else {},
        reveals=True,
    )


def _budget(battle: Battle, purse: Purse) -> str:
    if battle.script is not None:
        late = [each for each in battle.script.reserves + battle.script.arrived if each.side == GERMANS]
        more = whole_points(sum(each.kind.value(each.teams) for each in late))
        return f"The Germans began with {purse.spent:,} points" + (f", and had {more:,} to come." if more else ".")
    steps = [f"{purse.base_points:,} " + ("rolled" if battle.encounter.cause == CONTACT else "Allied points")]
    if battle.encounter.cause == COUNTERATTACK:
        steps.append(f"{battle.book.guide.events.counterattack_percent}% of that for a counterattack")
    scale = battle.book.missions[battle.encounter.mission].german_percent.get(battle.encounter.size, 100)
    if scale != 100 and battle.encounter.cause == CONTACT:
        steps.append(f"{scale - 100:+}% for the mission")
    if purse.reentry_percent != 100:
        steps.append(f"{purse.reentry_percent - 100:+}% on re-entry")
    if battle.encounter.panzer_reserve:
        steps.append("more from the panzer reserve")
    if purse.reduction:
        steps.append(f"-{purse.reduction}% for " + ("a prepared position" if purse.prepared else "the terrain"))
    spending = f"The Germans had {purse.budget:,} points ({', '.join(steps)}), and spent {purse.spent:,}."
    gone = purse.spent - sum(whole_points(platoon.kind.value(platoon.teams)) for platoon in battle.germans)
    return spending + (f" A platoon of {gone:,} points deserted." if battle.encounter.deserters and gone else "")


def _accounts(platoons: list[Platoon], allied_win: bool) -> list[dict[str, Any]]:
    """What each platoon brought and lost. The losses add up to those that are scored."""
    lost = [victory.lost_teams(platoon, allied_win) for platoon in platoons]
    costs = shares([platoon.kind.value(teams) for platoon, teams in zip(platoons, lost, strict=True)])
    brought = [whole_points(platoon.kind.value(platoon.teams)) for platoon in platoons]
    return [
        {"name": p.name, "points": points, "lost": cost, "casualties": p.kind.spoken(teams) if teams else ""}
        for p, teams, points, cost in zip(platoons, lost, brought, costs, strict=True)
    ]


def _losses(accounts: list[dict[str, Any]]) -> str:
    return "; ".join(f"{a['name']} {a['lost']} ({a['casualties']})" for a in accounts if a["casualties"]) or "none"


def _secrets_of(platoon: Platoon) -> dict[str, Any]:
    return {"teams": platoon.teams.bit_count(), "hex": GRID.label(platoon.start), "found": not platoon.hidden}


def _secret_map(battle: Battle) -> Board:
    """Each German platoon where it began, with how it ended."""
    counters, unseen = [], sum(not platoon.hidden for platoon in battle.germans)
    for platoon in battle.germans:
        tag = platoon.tag or "g" + letters(unseen)
        unseen += platoon.hidden
        fate = "never found" if platoon.hidden else "survived" if platoon.on_table else platoon.place
        start = GRID.label(platoon.start)
        counters.append(replace(counter_of(battle, platoon), id=tag, hex=start, status=(fate,), facing=None))
    board = table_board(
        battle, "The umpire's map: where the Germans began", sorted(counters, key=lambda c: c.id), wrecks=False
    )
    return replace(board, focus=GRID.label(battle.table.nearest(GRID.index(14, 11))))
