"""The coach: its plan and the news, put into words. It knows only the Allies' view and journal."""

from collections.abc import Sequence
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import ASSAULT, SHOOTING, Battle
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.lesson.news import Story, called, last_news_in, news_in, sentence
from scenarios.rhine.lesson.plan import Wish, risk_of, turns_left, wish_in
from umpire_ai import Coaching, Event
from umpire_ai.toolkit import SeatView, counted, with_article

MOVING, DETECTION, FIRE, CHARGE, WINNING = "Moving", "Detection", "Fire", "Assault", "Winning"

# By a wish's reason: what to say until the learner has given such an order, and what to say afterwards.
_ADVICE: Final = {
    "advance": (
        "Move {own} to {hex}{cover}. Men on foot go two hexes a turn, over any ground.",
        "Keep {own} going towards the farm: to {hex}{cover}.",
    ),
    "close in": ("Move {own} to {hex}. From there it can charge {enemy} this turn, once your fire has pinned it.",),
    "try the farm": ("Move {own} to {hex}, beside the farm. Anyone who is hidden there must then show himself.",),
    "site guns": (
        "Move {own} to {hex}{cover}. From there it can cover the riflemen with its fire.",
        "Move {own} to {hex}, for a better shot.",
    ),
    "site tanks": (
        "Bring {own} up to {hex}. Tanks go further than men, but can bog in hedges, woods and mud.",
        "Move {own} to {hex}, for a better shot. Keep it well clear of the Germans' Panzerfausts.",
    ),
    "stand": ("Leave {own} where it is. A platoon that has not moved fires many more dice.",),
    "stuck": ("Leave {own} where it is. If it moved, it would leave a tank behind.",),
    "pinned": ("{own} is pinned, and cannot advance until it rallies. Leave it where it is.",),
    "poised": ("{own} is near enough to charge {enemy}. Leave it there, until your fire has done its work.",),
    "hold": ("Leave {own} where it is. The farm is yours if no Germans are at it when their turn ends.",),
    "fire to pin": (
        "Fire {own} at {enemy}. Five hits in one step will pin it, and they may come from several platoons.",
        "Fire {own} at {enemy}, to pin it.",
    ),
    "fire again": ("Fire {own} at {enemy} too. It is already pinned, but every team that you kill helps.",),
    "enough": ("Let {own} hold its fire this time. {enemy} has had enough for you to try an assault.",),
    "fire at gun": (
        "Fire {own} at {enemy}, which can wreck your tanks. The percentage shown is your chance of a kill.",
        "Fire {own} at {enemy}, before it wrecks a tank.",
    ),
    "hold fire": ("Have {own} hold its fire. A platoon that stands still to fire cannot assault in that turn.",),
    "no target": ("{own} has nothing worth firing at. Have it hold its fire.",),
    "charge pinned": (
        "Now assault {enemy} with {own}. It fires first, but is pinned, so it has {risk} of stopping you. "
        "Then each of your hits kills a team, whatever its cover.",
        "Assault {enemy} with {own}. It is pinned, and has {risk} of stopping you.",
    ),
    "charge weak": ("Assault {enemy} with {own}. It fires first, and is not pinned, but has {risk} of stopping you.",),
    "charge late": ("There is no time to wait: assault {enemy} with {own}. Its fire has {risk} of stopping you.",),
    "too risky": ("Do not charge yet. The defensive fire of {enemy} has {risk} of driving you back. Pin it first.",),
    "leave it": ("Keep {own} out of the assault. That is the riflemen's work.",),
    "strike back": ("Strike back. {own} is the stronger, and there is no defensive fire this time.",),
    "break off": ("Break off. {own} is the weaker, and would lose more than it killed.",),
    "fall back": ("Fall back to {hex}{cover}, and try again when {own} has rallied.",),
    "any": ("The choice is yours.",),
    "end movement": ("Everyone is in place, so end the Movement step. Your troops then look for hidden Germans.",),
    "end shooting": ("That is all the fire that will help. End the Shooting step.",),
    "end assault": ("Nobody should charge now. End the Assault step, and the Germans take their turn.",),
}
_CONCEDED: Final = "You conceded, which ends a game at once."
_ENDINGS: Final = {
    "key_ground_taken": "You won by holding the farm to the end of the Germans' turn. That was your mission.",
    "germans_destroyed": "You won by clearing the table of Germans. That wins any battle, as does doing your mission.",
    "german_morale": "You won by breaking their company morale. That wins any battle, as does doing your mission.",
    "concession": "You won: the Germans had lost so much that they gave up. Doing your mission also wins.",
    "time": "Time ran out with the farm not yet yours. An attacker must keep moving: the clock is on the enemy's side.",
    "allied_morale": "You lost over half your platoons, so company morale failed. Pin the enemy before you close in.",
    "allies_spent": "You have no platoon left to fight with. Pin the enemy before you close in.",
    "withdrawal": "You withdrew, which saves your men but loses the battle.",
}
_WON: Final = "Find, pin, assault: it is the same in every battle. The review shows what was luck and what was you."
_LOST: Final = "The review shows what was luck and what was you. Then try the lesson again, with new dice."


def coach(view: SeatView[Battle], journal: Sequence[Event]) -> Coaching | None:
    """For the Allies. The Germans have no coach."""
    if view.seat != ALLIES:
        return None
    known, story = view.known, Story(view.known, journal)
    met = {
        MOVING: bool(story.ever("move", own=True)),
        DETECTION: bool(story.ever("reveal", own=False)),
        FIRE: bool(story.ever("fire", own=True)),
        CHARGE: bool(story.ever("assault", own=True)),
        WINNING: known.result is not None and known.result.allied_win,
    }
    if view.to_move < 0:
        if known.result is None:
            return Coaching(met, WINNING, _CONCEDED, _LOST)
        ending = _ENDINGS[known.result.ending]
        return Coaching(met, WINNING, f"{last_news_in(story)} {ending}".strip(), _WON if met[WINNING] else _LOST)
    if view.to_move != ALLIES:
        return Coaching(met, _subject(known, met), "", "The Germans now move, shoot and assault in their turn.")
    wish = wish_in(known)
    return Coaching(met, _subject(known, met), news_in(story), _clock(known) + _advice(story, wish), wish.action)


def _subject(known: Battle, met: dict[str, bool]) -> str:
    if known.side == ALLIES and known.step in (SHOOTING, ASSAULT):
        return FIRE if known.step == SHOOTING else CHARGE
    if met[CHARGE]:
        return WINNING
    return DETECTION if met[MOVING] and known.turn > 1 and not met[FIRE] else MOVING


def _clock(known: Battle) -> str:
    left = turns_left(known)
    if left > 1 or known.begun or known.step in (SHOOTING, ASSAULT):
        return ""
    return f"Hurry: you have {counted(left + 1, 'turn')} left to take the farm. "


def _advice(story: Story, wish: Wish) -> str:
    known, platoon, enemy = story.known, wish.platoon, wish.enemy
    kind = {SHOOTING: "fire", ASSAULT: "assault"}.get(known.step, "move")
    practised = any(story.platoon(event) is platoon for event in story.ever(kind, own=True))
    facts = {"own": platoon and called(platoon), "enemy": enemy and called(enemy)}
    if wish.hex is not None:
        facts["hex"] = GRID.label(wish.hex)
        facts["cover"] = ", where the ground conceals it" if known.table.conceals[wish.hex] else ""
    if platoon and enemy and "{risk}" in _ADVICE[wish.reason][0]:
        facts["risk"] = _chance(round(100 * risk_of(known, platoon, enemy)))
    text = _ADVICE[wish.reason][-1 if practised else 0].format(**facts)
    return ". ".join(map(sentence, text.split(". ")))


def _chance(percent: int) -> str:
    return with_article(f"{percent}% chance") if percent else "almost no chance"
