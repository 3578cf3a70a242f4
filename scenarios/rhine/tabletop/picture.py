"""The tabletop battle as a Board. A battle with no `tabletop` is drawn as on the screen."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import victory
from scenarios.rhine.battle.battle import ASSAULT, DEPLOYMENT, MOVEMENT, OVER, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.choices import battle_board, battle_choices
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.picture import title_of
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.table import ALLIED_ZONE, COLUMNS, GRID, NOWHERE
from scenarios.rhine.schema import INCHES_A_HEX
from scenarios.rhine.tabletop.answers import words_for
from scenarios.rhine.tabletop.decisions import CONFIRMATIONS, is_report
from scenarios.rhine.tabletop.forms import open_forms, schema_of
from scenarios.rhine.tabletop.pieces import place
from scenarios.rhine.tabletop.records import Card, RollCard, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.tablet import tablet_screen
from scenarios.rhine.tabletop.tape import length
from scenarios.rhine.tabletop.view import from_the_near_edge
from umpire_ai.kernel.board import Board, Choice, Counter

PROMPTS: Final = {
    RECCE: "Recce platoons have a free move. Enter any that moved.",
    MOVEMENT: "Move your models, and enter the platoons that moved.",
    SHOOTING: "Fire, and enter the German casualties.",
    ASSAULT: "You are close enough to assault. Declare each assault, and its cards follow.",
}
# By the form that answers the prompt, for those who type.
EXAMPLES: Final = {
    "move_piece": "piece=Mill left=30 far=12",
    "deployed": "left=30 near=6",
    "moved": "platoon={ours} left=30 near=18",
    "casualties": "platoon={hit} killed=1",
    "declare": "order=assault platoon={ours} target={hit}",
    "result": "turn=6 german_points=400",
    "correct": "platoon={ours} teams=2",
}


def choices_of(battle: Battle, actions: list[int], hints: bool) -> tuple[Choice, ...]:
    if is_report(battle):
        return tuple(_report(battle, action) for action in actions)
    choices = battle_choices(battle, actions, hints)
    if battle.tabletop is None or battle.side != ALLIES or battle.step not in CONFIRMATIONS:
        return choices
    return tuple(replace(c, label=CONFIRMATIONS[battle.step]) if c.action == act.DONE else c for c in choices)


def _report(battle: Battle, action: int) -> Choice:
    tabletop = tabletop_of(battle)
    if tabletop.card or tabletop.roll:
        return Choice(action, words_for(battle, action), "Done" if action == act.DONE else "Answer")
    if action >= act.ENDING:
        won, _, sentence = list(victory.ENDINGS.values())[action - act.ENDING]
        return Choice(action, sentence, "The Allies won" if won else "The Allies lost", confirm=True)
    return Choice(action, "The table is laid" if tabletop.planning else "The survivors are right", "Done")


def board_of(battle: Battle, seat: int, choices: tuple[Choice, ...]) -> Board:
    """`battle` is what `seat` knows."""
    if battle.tabletop is None:
        return battle_board(battle, choices)
    tabletop, report, forms = tabletop_of(battle), is_report(battle), open_forms(battle, seat)
    playing = any(force.seat == seat for force in battle.encounter.forces) and battle.result is None
    shown = as_it_stands(battle) if playing else battle
    board = battle_board(shown, () if report else choices)
    board = replace(
        board,
        title=_title(battle),
        counters=tuple(_counter(shown, counter) for counter in board.counters),
        choices=choices,
        forms={form: schema_of(form) for form in forms},
        prompt=" ".join([_prompt(battle) or board.prompt, *_example(battle, forms)]) if forms else board.prompt,
        spans=board.spans or ({} if battle.result else {"battle": "1"}),
        screen=board.screen or (tablet_screen(battle, shown, bool(choices), _prompt(battle)) if playing else {}),
    )
    if card := tabletop.card or tabletop.roll:
        board = replace(board, focus=GRID.label(tagged(battle, _subject(card)).hex))
    return from_the_near_edge(board, tabletop)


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


def _prompt(battle: Battle) -> str:
    """Empty where the screen's will do."""
    tabletop = tabletop_of(battle)
    if tabletop.planning:
        return "Lay the terrain, or change the plan to match your table."
    if tabletop.card:
        return f"Carry out the orders for {tagged(battle, tabletop.card.platoon)}."
    if tabletop.roll:
        return f"{tabletop.roll.title}."
    if battle.step == OVER:
        if tabletop.result_only:
            return "Enter the losses, and then say how the battle ended."
        return f"{victory.ENDINGS[tabletop.ending][2]}. Check the survivors."
    platoon = in_hand(battle) if battle.side == ALLIES else None
    if platoon and battle.step == DEPLOYMENT:
        depth = length(len(ALLIED_ZONE) // COLUMNS * INCHES_A_HEX, tabletop.kit.units)
        return f"Deploy {platoon} within {depth} of the near edge."
    return "" if platoon or battle.questions or battle.side != ALLIES else PROMPTS.get(battle.step, "")


def _example(battle: Battle, forms: tuple[str, ...]) -> list[str]:
    """For the first form, if that is how the prompt is answered."""
    tabletop, own = tabletop_of(battle), battle.on_table(ALLIES) or battle.allies
    if tabletop.card or tabletop.roll:
        roll = tabletop.roll
        return [f"(form casualties platoon={roll.target} {roll.marks[0]}=1)"] if roll and roll.marks else []
    ours = max(own, key=lambda platoon: (platoon.kind.recce, platoon.kind.counts))
    hit = next(iter(battle.known_enemies(ALLIES)), None)
    if (in_hand(battle) and battle.step != DEPLOYMENT) or (hit is None and "{hit}" in EXAMPLES[forms[0]]):
        return []
    return [f"(form {forms[0]} {EXAMPLES[forms[0]].format(ours=ours.tag, hit=hit and hit.tag)})"]


def _counter(battle: Battle, counter: Counter) -> Counter:
    platoon = next((platoon for platoon in visible(battle) if platoon.tag == counter.id), None)
    if platoon is None:
        return counter
    where = f" It stands {place(tabletop_of(battle), platoon.hex)}." if platoon.on_table else ""
    teams = ", ".join(f"{n + 1} {team.name}" for n, team in enumerate(platoon.kind.teams) if platoon.fielded >> n & 1)
    detail = f"{counter.detail}{where} Its teams' numbers: {teams}."
    return replace(counter, detail=detail, status=(*_entered(battle, platoon), *counter.status))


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
