"""Casualties from the player's own dice. They are entered, and take effect at the next confirmation."""

from dataclasses import replace

from scenarios.rhine.battle import shooting
from scenarios.rhine.battle.battle import SHOOTING, Battle
from scenarios.rhine.battle.casualties import count_the_cost, dismount, kill
from scenarios.rhine.battle.estimates import harm_from
from scenarios.rhine.battle.morale import pin
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.records import Losses, Models, tabletop_of, tagged


def losses_of(battle: Battle, platoon: Platoon, by: Platoon) -> Losses:
    entered = [each for each in tabletop_of(battle).losses if (each.platoon, each.by) == (platoon.tag, by.tag)]
    return entered[0] if entered else Losses(platoon.tag, by.tag)


def enter(battle: Battle, losses: Losses) -> None:
    """It replaces what that firer was said to have done to that platoon."""
    tabletop = tabletop_of(battle)
    others = tuple(each for each in tabletop.losses if (each.platoon, each.by) != (losses.platoon, losses.by))
    tabletop.losses = others + (losses,) * bool(losses.killed or losses.bailed or losses.pinned)


def is_credited(battle: Battle, platoon: Platoon) -> bool:
    """Whether the player has rolled its dice, so that the umpire must not."""
    return any(each.by == platoon.tag for each in tabletop_of(battle).losses)


def likely_firer(battle: Battle, target: Platoon) -> Platoon | None:
    """Whoever the card names, or else the enemy with the best shot, or else the nearest."""
    card = tabletop_of(battle).card
    if card and target.side == ALLIES:
        return tagged(battle, card.platoon)

    def merit(firer: Platoon) -> tuple[float, int]:
        bursts = shooting.bursts_at(battle, firer, target) if shooting.may_shoot(firer) else ()
        return harm_from(bursts, target.kind.first_of(target.body)), -GRID.distance(firer.hex, target.hex)

    return max(battle.known_enemies(target.side), key=merit, default=None)


def confirm(battle: Battle) -> None:
    tabletop = tabletop_of(battle)
    entered, tabletop.losses = tabletop.losses, ()
    for losses in entered:
        platoon, by = tagged(battle, losses.platoon), tagged(battle, losses.by)
        if by.on_table and platoon.on_table:
            _has_fired(battle, by, platoon)
        if platoon.on_table:
            _suffer(battle, platoon, losses, by)
    # The player has already chosen which teams fell.
    battle.questions = ()


def _has_fired(battle: Battle, firer: Platoon, target: Platoon) -> None:
    shooting.open_fire(battle, firer, target)
    if firer.side == battle.side:
        firer.done = True
    if firer.side == battle.side and battle.step == SHOOTING:
        firer.stood_to_fire = not firer.moved


def _suffer(battle: Battle, platoon: Platoon, losses: Losses, by: Platoon) -> None:
    """Unless the player has entered the passengers' fate too, the umpire rolls for it."""
    alive, bailed = platoon.alive, platoon.bailed
    if platoon.mounted and losses.killed & platoon.fighters:
        dismount(platoon)
    for team in platoon.kind.members(losses.killed & alive):
        kill(platoon, team)
    platoon.bailed |= losses.bailed & platoon.alive
    if losses.pinned:
        pin(battle, platoon, "BAT-3.7")
    now = Models.of(platoon)
    tabletop_of(battle).laid[platoon.tag] = now if platoon.fighters else replace(now, hex=NOWHERE)
    if (alive, bailed) != (platoon.alive, platoon.bailed):
        count_the_cost(battle, platoon, alive, bailed, by, "BAT-3.5" if platoon.sort == "armour" else "BAT-3.6")


def assume_fire(battle: Battle) -> None:
    """Misses are not entered. So whoever had a target and did not hold fire has fired, and is not gone to ground."""
    enemies = battle.known_enemies(ALLIES)
    for platoon in battle.on_table(ALLIES):
        if platoon.seat == battle.acting_seat and not (platoon.held or platoon.done) and shooting.may_shoot(platoon):
            platoon.fired = platoon.fired or any(shooting.bursts_at(battle, platoon, enemy) for enemy in enemies)
