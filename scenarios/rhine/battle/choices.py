"""The legal actions in words, and the prompt that goes with them."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import questions, reach, victory, works
from scenarios.rhine.battle.battle import (
    ASSAULT,
    CASUALTY,
    DEPLOYMENT,
    HIDING,
    MELEE,
    MOVEMENT,
    MUSTER,
    OVER,
    RECCE,
    SHOOTING,
    SUPPLY,
    Battle,
)
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.hints import attack_hint, move_hint, plain_hint, shot_from_here
from scenarios.rhine.battle.picture import counter_id, counter_of, muster_screen, situation, table_board, title_of
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.profiles import whole_points
from umpire_ai.kernel.board import Board, Choice, Counter

# By verb: the group, and the sentence for the platoon in hand.
PLAIN: Final = {
    act.HOLD: ("Done", "{} does nothing more this step"),
    act.DIG_IN: ("Order", "{} digs in"),
    act.EXIT: ("Order", "{} leaves by the German edge"),
    act.MOUNT: ("Order", "{} mounts its transports"),
    act.DISMOUNT: ("Order", "{} dismounts"),
    act.COUNTERATTACK: ("Answer", "{} counterattacks"),
    act.BREAK_OFF: ("Answer", "{} breaks off"),
    act.STAND: ("Answer", "{} stands its ground"),
    act.DISENGAGE: ("Answer", "{} tries to disengage"),
}
AIMED: Final = {
    act.FIRE: ("Fire", "Fire at {}"),
    act.BOMBARD: ("Bombard", "Bombard {}"),
    act.SMOKE: ("Smoke", "Put smoke on {}"),
    act.SPOT: ("Eyes and ears", "Point out {}"),
    act.STRIKE: ("Air strike", "Send the aircraft against {}"),
    act.CHARGE: ("Assault", "Assault {}"),
}
PROMPTS: Final = {
    MUSTER: "Pick the platoons to field.",
    RECCE: "Recce platoons have a free move. Pick one.",
    MOVEMENT: "Pick a platoon to move.",
    SHOOTING: "Pick a platoon to fire.",
    ASSAULT: "Pick a platoon for the Assault step.",
}


def battle_choices(battle: Battle, actions: list[int], hints: bool) -> tuple[Choice, ...]:
    platoon = in_hand(battle)
    moves = reach.moves(battle, platoon) if platoon and platoon.on_table and actions[-1] >= act.GO else {}
    choices = []
    for action in actions:
        verb, argument = act.VERBS.split(action)
        if verb == act.GO:
            choices.append(_go(battle, platoon, argument, moves, hints))
        elif verb in AIMED:
            target = battle.numbered(1 - battle.side, argument)
            hint = attack_hint(battle, platoon, verb, target) if hints else ""
            # German orders are read after the battle, when it is not plain whose they were.
            label = AIMED[verb][1].format(target) + (f" with {platoon}" if battle.side == GERMANS else "")
            choices.append(Choice(action, label, AIMED[verb][0], target.tag, hint=hint))
        elif platoon is None:
            choices.append(_step_choice(battle, action, verb, argument))
        else:
            choices.append(_platoon_choice(battle, platoon, action, verb, argument))
    # The way to finish comes after the things to do.
    return tuple(sorted(choices, key=lambda choice: (choice.confirm, choice.group == "Done")))


def _step_choice(battle: Battle, action: int, verb: int, argument: int) -> Choice:
    if verb == act.DONE:
        return Choice(action, "Field no more" if battle.step == MUSTER else f"End the {battle.step} step", "Done")
    if verb == act.WITHDRAW:
        return Choice(action, "Withdraw, and lose the battle", "Withdraw", confirm=True)
    if verb == act.FIELD_ALL:
        return Choice(action, "Field the whole force", "Field")
    platoon = battle.platoons(battle.side)[argument]
    tag = counter_id(battle, platoon)
    if battle.step == MUSTER:
        return Choice(action, f"Field {platoon}", "Field", tag, hint=f"{whole_points(platoon.value)} points")
    return Choice(action, f"Order {platoon.name} ({tag})", "Platoon", tag)


def _platoon_choice(battle: Battle, platoon: Platoon, action: int, verb: int, argument: int) -> Choice:
    if verb == act.TEAM:
        doing = "Lose" if battle.questions else "Leave behind"
        return Choice(action, f"{doing} 1 {platoon.kind.teams[argument].name} of {platoon}", "Team")
    if verb == act.ATTACH:
        patient = battle.numbered(ALLIES, argument)
        return Choice(action, f"Send a medic to {patient}", "Medic", patient.tag)
    if verb == act.CLEAR:
        hex_ = GRID.step(platoon.hex, argument)
        return Choice(action, f"{platoon} clears {works.NAMES[battle.works[hex_]]} at {GRID.label(hex_)}", "Order")
    return Choice(action, PLAIN[verb][1].format(platoon), PLAIN[verb][0], hint=plain_hint(battle, platoon, verb))


def _go(battle: Battle, platoon: Platoon | None, hex_: int, moves: reach.Paths, hints: bool) -> Choice:
    label = GRID.label(hex_)
    if platoon is None:
        group, sentence = "Site", f"Site {works.NAMES[battle.unsited[0]]} at {label}"
    elif not platoon.on_table:
        group, sentence = "Deploy", f"Deploy {platoon} at {label}"
    elif battle.step == ASSAULT:
        group, sentence = "Stormtrooper move", f"{platoon} tries a stormtrooper move to {label}"
    elif hex_ in moves:
        group, sentence = "Move", f"Move {platoon} to {label}"
    else:
        group, sentence = "Move at the double", f"Move {platoon} to {label} at the double"
    hint = move_hint(battle, platoon, hex_, moves) if hints and platoon and platoon.on_table else ""
    return Choice(act.GO + hex_, sentence, group, hex=label, hint=hint)


def _prompt(battle: Battle, platoon: Platoon | None) -> str:
    if battle.questions:
        question = battle.questions[0]
        if question.kind == CASUALTY:
            return f"Which team of {platoon} falls?"
        enemy = questions.opponent(battle, question)
        return (
            f"{platoon} is in close combat with {enemy}."
            if question.kind == MELEE
            else f"{enemy} takes aim at {platoon}."
        )
    if battle.step in (HIDING, DEPLOYMENT):
        rows = "9 to 16" if battle.side == GERMANS else "1 to 4"
        return f"Place {platoon or works.NAMES[battle.unsited[0]]} in rows {rows}."
    if battle.step == SUPPLY:
        return f"{platoon} must leave a team behind."
    return PROMPTS[battle.step] if platoon is None else f"Orders for {platoon}?"


def battle_board(battle: Battle, choices: tuple[Choice, ...]) -> Board:
    """`battle` is what one seat knows."""
    platoon = in_hand(battle) if choices else None
    counters = [_counter(battle, other, platoon) for other in battle.allies + battle.germans]
    if battle.result is not None:
        prompt = victory.ENDINGS[battle.result.reason][2] + "."
    else:
        prompt = _prompt(battle, platoon) if choices else "Waiting for the other side."
    spans = {"step": f"{battle.turn}.{battle.side}.{battle.step}", "turn": str(battle.turn), "battle": "1"}
    return replace(
        table_board(battle, title_of(battle), counters),
        panels=(situation(battle),),
        prompt=prompt,
        choices=choices,
        spans={} if battle.step == OVER else spans,
        focus=GRID.label(_focus(battle, platoon)),
        light="night" if battle.night else "murk" if battle.poor_visibility else "",
        screen=muster_screen(battle) if choices and battle.step == MUSTER else {},
    )


def _counter(battle: Battle, platoon: Platoon, firer: Platoon | None) -> Counter:
    """An enemy that the platoon in hand could hit from where it stands shows the odds."""
    counter = counter_of(battle, platoon, platoon is firer)
    if firer and battle.questions and battle.questions[0].kind != CASUALTY:
        opposing = platoon is questions.opponent(battle, battle.questions[0])
        return replace(counter, badge="!", note=_prompt(battle, firer)) if opposing else counter
    shot = (
        battle.step in (MOVEMENT, SHOOTING)
        and not battle.questions
        and firer
        and shot_from_here(battle, firer, platoon)
    )
    if not shot:
        return counter
    # In the Shooting step the choices say the same.
    return replace(counter, badge=shot[0], note=shot[1] if battle.step == MOVEMENT else "")


def _focus(battle: Battle, platoon: Platoon | None) -> int:
    """Just ahead of the platoon in hand, or of the middle of the Allied force."""
    forward = 2 * COLUMNS
    if platoon is not None and platoon.on_table:
        ahead = platoon.hex + (forward if platoon.side == ALLIES else -forward)
        return ahead if 0 <= ahead < GRID.size else platoon.hex
    hexes = sorted(ally.hex for ally in battle.on_table(ALLIES))
    if not battle.turn or not hexes:
        return GRID.index(COLUMNS // 2, 11 if battle.side == GERMANS else 2)
    return min(hexes[len(hexes) // 2] + forward, GRID.size - 1)
