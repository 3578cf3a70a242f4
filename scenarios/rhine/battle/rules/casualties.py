"""What hits do to a platoon."""

from collections.abc import Sequence

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, GERMANS, Platoon, label_of
from scenarios.rhine.battle.position import CASUALTY, Battle, Question
from scenarios.rhine.battle.rules.gunnery.volley import BAILED, FAILED, KILLED, Hit, firing_line, roll_harm, roll_save
from scenarios.rhine.battle.rules.morale import crew_stays, pin
from scenarios.rhine.battle.rules.own_dice import PASSENGERS, Entered, entered
from scenarios.rhine.battle.table import NOWHERE
from scenarios.rhine.data.profiles import teams_in
from umpire_ai.toolkit import counted


def take_hits(
    battle: Battle,
    target: Platoon,
    hits: Sequence[Hit],
    by: Platoon | None,
    by_hand: Entered | None = None,
    medics: bool = True,
) -> None:
    """The umpire rolls for the `hits`, unless the player has entered their outcome, `by_hand`."""
    alive, bailed = target.alive, target.bailed
    if by_hand is not None and (by_hand.killed or by_hand.bailed):
        apply_entered(target, by_hand)
    elif hits:
        _roll_for_hits(battle, target, hits, medics)
    else:
        return
    settle_losses(
        battle, target, alive, bailed, by, "BAT-3.5 BAT-3.4" if target.sort == "armour" else "BAT-3.6 BAT-3.4"
    )


def apply_entered(platoon: Platoon, by_hand: Entered) -> None:
    """Apply the kills and bails that the player entered. For a bunker, bailed out means pinned."""
    for team in platoon.kind.members(by_hand.killed & platoon.alive):
        kill(platoon, team)
    if platoon.sort == "bunker":
        platoon.shaken = platoon.shaken or by_hand.bailed != 0
    else:
        platoon.bailed |= by_hand.bailed & platoon.alive


def hits_text(hits: int, by_hand: Entered | None) -> str:
    """The hits, for the journal. A player's are not counted, since those that were saved need not be entered."""
    return counted(hits, "hit") if by_hand is None else "rolled at the table"


def _roll_for_hits(battle: Battle, target: Platoon, hits: Sequence[Hit], medics: bool) -> None:
    """BAT-3.4 to 3.6: deal the hits round the teams, roll every save, then every firepower test."""
    line = firing_line(target.kind, target.body, target.bailed)
    struck = [line[n % len(line)] for n in range(len(hits))]
    teams = [target.kind.teams[n] for n in struck]
    saves = [roll_save(battle.dice, hit, team) for hit, team in zip(hits, teams, strict=True)]
    for n in _medic_rerolls(battle, target, saves) if medics else ():
        saves[n] = roll_save(battle.dice, hits[n], teams[n])
    for n, team in enumerate(struck):
        if target.alive >> team & 1:
            harm(battle, target, team, roll_harm(battle.dice, hits[n], teams[n], saves[n]))


def _medic_rerolls(battle: Battle, target: Platoon, saves: list[int]) -> list[int]:
    """RFR-22b.2: half the step's failed saves, rounded down, but at least one."""
    failed = [n for n, save in enumerate(saves) if save == FAILED]
    if not failed or target.side != ALLIES or target.on_wheels or not has_medic(battle, target):
        return []
    target.failed_saves += len(failed)
    rerolls = failed[: max(1, target.failed_saves // 2) - target.rerolls]
    target.rerolls += len(rerolls)
    if rerolls:
        text = "fails {}; its medics re-roll {}."
        battle.report(target, "medics", "RFR-22b.2", text, counted(len(failed), "save"), len(rerolls))
    return rerolls


def has_medic(battle: Battle, platoon: Platoon) -> bool:
    return platoon.side == ALLIES and any(platoon.number in medics.attached for medics in battle.allies)


def harm(battle: Battle, platoon: Platoon, team: int, result: int) -> None:
    """BAT-3.8: a vehicle that is bailed again is destroyed unless its crew passes a motivation test."""
    if result == BAILED and platoon.sort == "bunker":
        platoon.shaken = True
    elif result == BAILED and not platoon.bailed >> team & 1:
        platoon.bailed |= 1 << team
    elif result == KILLED or (result == BAILED and not crew_stays(battle, platoon)):
        kill(platoon, team)


def kill(platoon: Platoon, team: int) -> None:
    if platoon.kind.teams[team].vehicle:
        platoon.wrecks += ((team, platoon.hex_of(team)),)
    remove(platoon, 1 << team)


def capture(platoon: Platoon, teams: int) -> None:
    platoon.captured |= teams
    remove(platoon, teams)


def remove(platoon: Platoon, teams: int) -> None:
    platoon.alive &= ~teams
    platoon.bailed &= ~teams
    platoon.bogged &= ~teams
    platoon.take_back(teams)


def settle_losses(battle: Battle, platoon: Platoon, alive: int, bailed: int, by: Platoon | None, rule: str) -> None:
    """Report the platoon's losses since it had the teams `alive` and `bailed`, and credit them to `by`."""
    lost, newly_bailed = alive & ~platoon.alive, platoon.bailed & ~bailed
    _tell_losses(battle, platoon, lost, newly_bailed, rule)
    if platoon.sort == "bunker" and platoon.shaken and platoon.alive:
        pin(battle, platoon, "BAT-11.2")
    first_loss = not platoon.shaken
    if lost or newly_bailed:
        platoon.shaken = True
    if lost and platoon.mounted:
        _throw_passengers(battle, platoon, lost)
    if battle.tabletop is not None:
        battle.tabletop.note_losses(platoon, alive, bailed, by, first_loss)
    if by is not None:
        by.kills += platoon.kind.value(alive & ~platoon.alive)
    if not platoon.fighters:
        # Whether the battle goes on shows whether any German still hides.
        text = "is destroyed, but for its stragglers." if platoon.stragglers else "is destroyed."
        battle.report(platoon, "destroyed", "RFR-21.1", text, reveals=platoon.side == GERMANS)
        platoon.leave(DESTROYED)
    elif platoon.side == ALLIES and battle.encounter.house.choose_casualties:
        fallen = platoon.kind.members(alive & ~platoon.alive & ~platoon.captured)
        battle.questions += tuple([Question(CASUALTY, ALLIES, platoon.number, detail=team) for team in fallen])


def _tell_losses(battle: Battle, platoon: Platoon, lost: int, bailed: int, rule: str) -> None:
    if battle.journal is None:
        return
    parts = [f"loses {platoon.kind.spoken(lost)}"] if lost else []
    if bailed:
        parts.append(f"has {platoon.kind.spoken(bailed)} bailed out")
    text = ", and ".join(parts) or "comes to no harm"
    data = {"hex": label_of(platoon), "destroyed_teams": team_numbers(lost), "bailed_teams": team_numbers(bailed)}
    battle.report(platoon, "casualties", rule, "{}.", text, destroyed=teams_in(lost), bailed=teams_in(bailed), **data)


def team_numbers(teams: int) -> list[int]:
    """The teams of a bit mask, numbered from 1 as the player sees them."""
    return [n + 1 for n in range(teams.bit_length()) if teams >> n & 1]


def _throw_passengers(battle: Battle, platoon: Platoon, wrecked: int) -> None:
    """BAT-2.7: the wrecks' share of the passengers must save, and the platoon dismounts, pinned."""
    riders = platoon.kind.members(platoon.fighters)
    share = -(-len(riders) * teams_in(wrecked) // teams_in(platoon.body | wrecked))
    need = battle.book.mechanics.shooting.passenger_saves[platoon.sort]
    before, by_hand = platoon.alive, entered(battle, PASSENGERS, None, platoon, share, need, riders[:share])
    for team in riders[:share]:
        if not battle.dice.passes(need) if by_hand is None else by_hand.killed >> team & 1:
            kill(platoon, team)
    dismount(platoon)
    lost, text = before & ~platoon.alive, "scrambles clear of its transport, and loses {}."
    battle.report(platoon, "passengers", "BAT-2.7", text, platoon.kind.spoken(lost), destroyed_teams=team_numbers(lost))
    if platoon.fighters:
        pin(battle, platoon, "BAT-2.7")


def dismount(platoon: Platoon) -> None:
    platoon.mounted = False
    platoon.parked = platoon.hex if platoon.present & platoon.kind.transports else NOWHERE


def stand_ins(platoon: Platoon, fallen: int) -> list[int]:
    """BAT-3.9: the team that fell, and one of each other sort that could have fallen in its place."""
    teams = platoon.kind.teams
    victim = teams[fallen]
    sorts = {victim: fallen}
    for n in platoon.kind.members(platoon.present & ~platoon.bailed & ~platoon.bogged) if platoon.on_table else ():
        if (teams[n].kind, teams[n].armour) == (victim.kind, victim.armour):
            sorts.setdefault(teams[n], n)
    return sorted(sorts.values())


def swap_casualty(battle: Battle, platoon: Platoon, fallen: int, instead: int) -> None:
    if instead != fallen:
        platoon.alive ^= 1 << fallen | 1 << instead
        platoon.wrecks = tuple([(instead if team == fallen else team, hex_) for team, hex_ in platoon.wrecks])
        teams = platoon.kind.teams
        text = "loses its {} team in place of the {} team."
        battle.report(platoon, "casualty_choice", "BAT-3.9", text, teams[instead].name, teams[fallen].name)
