"""The tabletop battle as a Board. The player sees it from the Allied edge."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from scenarios.rhine.battle.display.board import battle_board, title_of
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import DEPLOYMENT, OVER, Battle
from scenarios.rhine.battle.steps.flow import in_hand
from scenarios.rhine.battle.table import COLUMNS, GRID, NOWHERE, ROWS
from scenarios.rhine.tabletop.display.tablet import set_up_map, tablet_screen
from scenarios.rhine.tabletop.position import Card, Piece, RollCard, Tabletop, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.rules.terrain.pieces import LINES, heart_of, place, places, short_name
from scenarios.rhine.tabletop.steps.flow import decision_at_table, is_report
from scenarios.rhine.tabletop.steps.forms import open_forms, schema_of
from umpire_ai import Board, Choice, Counter, Hex

# By the form that answers the prompt, for those who type.
EXAMPLES: Final = {
    "move_piece": "piece={piece} left=30 far=12",
    "add_piece": "ground=woods left=30 far=12 wide=10 deep=6",
    "deployed": "left=30 near=6",
    "moved": "platoon={ours} left=30 near=18",
    "casualties": "platoon={hit} by={ours} hits=3 killed=1",
    "declare": "order=assault platoon={ours} target={hit}",
    "result": "turn=6 german_points=400",
    "correct": "platoon={ours} teams=2",
}


def tabletop_board(battle: Battle, seat: int, choices: tuple[Choice, ...]) -> Board:
    """`battle` is what `seat` knows."""
    tabletop, report, forms = tabletop_of(battle), is_report(battle), open_forms(battle, seat)
    decision = decision_at_table(battle)
    prompt = decision.prompt(battle) if battle.result is None else ""
    playing = is_playing(battle, seat)
    panel = decision.panel(battle) if choices else "waiting"
    shown = as_it_stands(battle) if playing else battle
    board = battle_board(shown, () if report else choices)
    board = replace(
        board,
        title=_title(battle),
        counters=tuple(_counter(shown, counter) for counter in board.counters),
        choices=choices if report else board.choices,
        forms={form: schema_of(form) for form in forms},
        prompt=" ".join([prompt or board.prompt, *_example(battle, forms)]) if forms else board.prompt,
        spans=board.spans or ({} if battle.result else {"battle": "1"}),
    )
    if playing:
        # The muster has a screen of its own, and the terrain is on the table by then.
        screen = board.screen and {**board.screen, "set_up": set_up_map(shown)}
        board = replace(board, screen=screen or tablet_screen(battle, shown, panel, prompt))
    if card := tabletop.card or tabletop.roll:
        board = replace(board, focus=GRID.label(tagged(battle, _subject(card)).hex))
    return from_the_near_edge(board, tabletop)


def is_playing(battle: Battle, seat: int) -> bool:
    """Whether the seat has models on the real table."""
    return any(force.seat == seat for force in battle.encounter.forces) and battle.result is None


def _subject(card: Card | RollCard) -> str:
    return card.platoon or (card.target if isinstance(card, RollCard) else "")


def as_it_stands(battle: Battle) -> Battle:
    """A copy with the models where they are on the real table: moved as entered, and not before their cards."""
    shown, tabletop = battle.copy(), tabletop_of(battle)
    for platoon in visible(shown):
        if tabletop.procedures and tabletop.procedures[0].platoon == platoon.tag:
            continue
        if move := tabletop.moves.get(platoon.tag):
            platoon.dug_in = move.dug_in or (platoon.dug_in and move.hex == platoon.hex)
            platoon.hex, platoon.mounted, platoon.doubled, platoon.done = move.hex, move.mounted, move.doubled, True
        elif tabletop.owes_a_move(platoon) and not (tabletop.card and tabletop.card.platoon == platoon.tag):
            if platoon.tag in tabletop.laid:
                tabletop.laid[platoon.tag].restore(platoon)
            else:
                platoon.hex = NOWHERE
    return shown


def _title(battle: Battle) -> str:
    tabletop, name = tabletop_of(battle), title_of(battle).split(",")[0].split(":")[0]
    if tabletop.planning:
        return f"{name}: the terrain plan"
    if battle.step == OVER:
        return f"{name}: {'the result' if tabletop.result_only or battle.result else 'the survivors'}"
    return f"{name}, turn {battle.turn}: the Germans" if battle.turn and battle.side != ALLIES else title_of(battle)


def _example(battle: Battle, forms: tuple[str, ...]) -> list[str]:
    """An example of the form that answers the prompt, for a player at the terminal."""
    tabletop, own = tabletop_of(battle), battle.on_table(ALLIES) or battle.allies
    if tabletop.card or tabletop.roll:
        roll = tabletop.roll
        hits = "hits=1 " if roll and roll.most_hits else ""
        return [f"(form casualties platoon={roll.target} {hits}{roll.marks[0]}=1)"] if roll and roll.marks else []
    ours = max(own, key=lambda platoon: (platoon.kind.recce, platoon.kind.counts))
    hit = next(iter(battle.known_enemies(ALLIES)), None)
    if (in_hand(battle) and battle.step != DEPLOYMENT) or (hit is None and "{hit}" in EXAMPLES[forms[0]]):
        return []
    piece = next((piece.name for piece in tabletop.pieces if piece.ground not in LINES), None)
    form = "add_piece" if forms[0] == "move_piece" and piece is None else forms[0]
    return [f"(form {form} {EXAMPLES[form].format(ours=ours.tag, hit=hit and hit.tag, piece=piece)})"]


def _counter(battle: Battle, counter: Counter) -> Counter:
    platoon = next((platoon for platoon in visible(battle) if platoon.tag == counter.id), None)
    if platoon is None:
        return counter
    spot = place(tabletop_of(battle), platoon.hex) if platoon.on_table else ""
    where = f" It stands {spot}." if spot else ""
    teams = ", ".join(f"{n + 1} {team.name}" for n, team in enumerate(platoon.kind.teams) if platoon.fielded >> n & 1)
    detail = f"{counter.detail}{where} Its teams' numbers: {teams}."
    stands = [("Stands", spot)] if spot else []
    card = (*counter.card, *stands, ("Numbers", teams))
    return replace(counter, detail=detail, card=card, status=(*_entered(battle, platoon), *counter.status))


def _entered(battle: Battle, platoon: Platoon) -> list[str]:
    """What has been entered for it and not yet confirmed."""
    tabletop = tabletop_of(battle)
    move, hits = tabletop.moves.get(platoon.tag), [each for each in tabletop.losses if each.platoon == platoon.tag]
    counts = {
        "killed": sum(each.killed.bit_count() for each in hits),
        "bailing": sum(each.bailed.bit_count() for each in hits),
        "bogging": move.bogged if move else sum(each.bogged.bit_count() for each in hits),
    }
    flags = {"pinning": any(each.pinned for each in hits), "exiting": move and move.exited}
    return [f"{name} {count}" for name, count in counts.items() if count] + [flag for flag in flags if flags[flag]]


EDGES: Final = {"north": "Far edge, the German one", "south": "Near edge, yours"}


def from_the_near_edge(board: Board, tabletop: Tabletop) -> Board:
    counters = [c if c.facing is None else replace(c, facing=(c.facing + 3) % 6) for c in board.counters]
    hexes = _turned(board.hexes, tabletop.pieces, tabletop.kit.units)
    return replace(board, hexes=hexes, counters=tuple(counters), edges=EDGES)


@lru_cache(maxsize=16)
def _turned(hexes: tuple[Hex, ...], pieces: tuple[Piece, ...], units: str) -> tuple[Hex, ...]:
    """The hexes turned through 180 degrees. Each keeps its neighbours, since the number of columns is even."""
    names, notes = {heart_of(piece): short_name(piece) for piece in pieces}, places(pieces, units)
    turned = [
        Hex(cell.label, COLUMNS - 1 - cell.column, ROWS - 1 - cell.row, cell.terrain, names.get(n, ""), note=notes[n])
        for n, cell in enumerate(hexes)
    ]
    return tuple(reversed(turned))
