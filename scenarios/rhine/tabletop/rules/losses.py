"""Casualties from the player's own dice. They are entered, and take effect when they are confirmed."""

from dataclasses import replace

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import artillery, own_dice, shooting
from scenarios.rhine.battle.rules.casualties import apply_entered
from scenarios.rhine.battle.rules.gunnery.estimates import harm_from
from scenarios.rhine.battle.rules.own_dice import Entered
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.position import SHOTS, Losses, Models, Procedure, tabletop_of, tagged


def losses_of(battle: Battle, platoon: Platoon, by: str) -> Losses:
    entered = [each for each in tabletop_of(battle).losses if (each.platoon, each.by) == (platoon.tag, by)]
    return entered[0] if entered else Losses(platoon.tag, by)


def enter(battle: Battle, losses: Losses) -> None:
    """Keep the entry, in place of any earlier one for the same firer and target."""
    tabletop = tabletop_of(battle)
    others = tuple(each for each in tabletop.losses if (each.platoon, each.by) != (losses.platoon, losses.by))
    tabletop.losses = others + (losses,) * (losses != Losses(losses.platoon, losses.by))


def is_credited(battle: Battle, platoon: Platoon) -> bool:
    """Whether the player has rolled its dice, so that the umpire must not."""
    return any(each.by == platoon.tag for each in tabletop_of(battle).losses)


def likely_firer(battle: Battle, target: Platoon) -> Platoon | None:
    """Of the acting force's platoons that have yet to fire, the one with the best shot, or else the nearest."""

    def merit(firer: Platoon) -> tuple[bool, float, int]:
        bursts = shooting.bursts_at(battle, firer, target) if shooting.may_shoot(firer) else ()
        elsewhere = any(each.by == firer.tag and each.platoon != target.tag for each in tabletop_of(battle).losses)
        harm = harm_from(bursts, target.kind.first_of(target.body))
        return harm > 0 and not (firer.done or firer.held or elsewhere), harm, -GRID.distance(firer.hex, target.hex)

    own = [firer for firer in battle.known_enemies(target.side) if firer.seat == battle.acting_seat]
    return max(own, key=merit, default=None)


def doubt_about(battle: Battle, firer: Platoon) -> str:
    """A warning, if the rules would not let the platoon fire now."""
    doubts = {
        "belongs to the other force, which has its own turn to fire": firer.seat != battle.acting_seat,
        "moved at the double, so it may not fire": firer.doubled,
        "disengaged, so it may not fire": firer.evaded,
        "has already had its orders for this step": firer.done,
    }
    doubt = next((words for words, holds in doubts.items() if holds), "")
    return doubt and f"{firer} {doubt}. What you enter is accepted all the same."


def entered_as_killed(battle: Battle, platoon: Platoon) -> int:
    return sum(each.killed for each in tabletop_of(battle).losses if each.platoon == platoon.tag)


def keep_only(battle: Battle, platoon: Platoon, teams: int) -> None:
    """Take back what has been entered for the platoon's other teams."""
    for each in [each for each in tabletop_of(battle).losses if each.platoon == platoon.tag]:
        enter(battle, replace(each, killed=each.killed & teams, bailed=each.bailed & teams))


def confirm(battle: Battle) -> None:
    """Each entry becomes its firer's shooting, with the first roll already answered."""
    tabletop = tabletop_of(battle)
    entered, tabletop.losses = tabletop.losses, ()
    tabletop.queue(*[Procedure(SHOTS, each.by, target=each.platoon, entered=(each,)) for each in entered])


def shoot(battle: Battle, firer: Platoon, target: Platoon) -> None:
    """Fire that was entered without a declaration. A battery that could bombard is taken to have ranged in at once."""
    if not target.on_table:
        return
    firer.done, battle.begun, battle.smoke_first = True, True, False
    if not firer.on_table:
        shooting.shoot(battle, firer, target, (), "BAT-3.4", "has fired at")
    elif firer.kind.battery and (spotter := artillery.spotter_for(battle, firer, target)):
        artillery.open_up(battle, firer, spotter, target)
        artillery.fire_for_effect(battle, firer, target, 0)
    else:
        shooting.fire(battle, firer, target)


def outcome_of(battle: Battle, losses: Losses, roll: str) -> Entered:
    """Turn the entry into a roll's outcome, and note that the player has already changed the models."""
    platoon, tabletop = tagged(battle, losses.platoon), tabletop_of(battle)
    laid = tabletop.laid.get(platoon.tag) or Models.of(platoon)
    alive = laid.alive & ~losses.killed
    tabletop.laid[platoon.tag] = replace(
        laid,
        hex=laid.hex if alive & platoon.kind.fighters else NOWHERE,
        alive=alive,
        bailed=(laid.bailed | losses.bailed) & alive,
        bogged=(laid.bogged | losses.bogged) & alive,
        pinned=laid.pinned or losses.pinned,
    )
    if platoon.sort == "bunker":
        return Entered(losses.killed | losses.pinned, losses.killed, platoon.alive * losses.pinned)
    pinning = battle.book.pinning_hits - platoon.hits if roll == own_dice.VOLLEY else 1
    hits = max(losses.hits or 0, (losses.killed | losses.bailed).bit_count(), pinning * losses.pinned)
    return Entered(hits, losses.killed, losses.bailed, losses.bogged)


def show(battle: Battle) -> None:
    """Take the casualties that have been entered off a copy of the battle, as they are off the real table."""
    tabletop = tabletop_of(battle)
    waiting = [each for procedure in tabletop.procedures[1:] for each in procedure.entered if isinstance(each, Losses)]
    for losses in (*tabletop.losses, *waiting):
        platoon = tagged(battle, losses.platoon)
        apply_entered(platoon, Entered(0, losses.killed, losses.bailed))
        platoon.bogged, platoon.pinned = platoon.bogged | losses.bogged, platoon.pinned or losses.pinned
        if not platoon.fighters:
            platoon.leave(DESTROYED)


def assume_fire(battle: Battle) -> None:
    """Misses need not be entered. Whoever had a target and did not hold fire has fired, and is not gone to ground."""
    enemies = battle.known_enemies(ALLIES)
    for platoon in battle.on_table(ALLIES):
        if platoon.seat == battle.acting_seat and not (platoon.held or platoon.done) and shooting.may_shoot(platoon):
            platoon.fired = platoon.fired or any(shooting.bursts_at(battle, platoon, enemy) for enemy in enemies)
