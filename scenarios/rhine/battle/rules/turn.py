"""The order of the steps, and all that the umpire does between them (BAT-1.1)."""

from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import (
    ASSAULT,
    COUNTERATTACK,
    DEPLOYMENT,
    HIDING,
    MOVEMENT,
    MUSTER,
    RECCE,
    SHOOTING,
    STEPS,
    SUPPLY,
    Battle,
)
from scenarios.rhine.battle.rules import morale, sight, support
from scenarios.rhine.battle.rules.artillery import call_aircraft
from scenarios.rhine.battle.rules.mission import key_ground, victory
from scenarios.rhine.battle.rules.mission.goals import give_mission
from scenarios.rhine.battle.rules.setup import deployment, reinforcements, resiting
from scenarios.rhine.battle.rules.sight import roll_poor_visibility
from scenarios.rhine.battle.rules.works import notice_works


def end_step(battle: Battle) -> None:
    """Go on to the next step; in a combined operation the second force first takes its part of this one."""
    each_force = battle.side == ALLIES and battle.step not in (SUPPLY, DEPLOYMENT)
    if each_force and battle.acting + 1 < len(battle.encounter.forces):
        battle.acting += 1
        return
    _close_step(battle)
    next_step(battle)


def next_step(battle: Battle) -> None:
    ending = victory.sudden_ending(battle) if battle.turn else None
    if ending is None and battle.step == ASSAULT:
        ending = victory.ending_after_turn(battle)
    if ending:
        victory.finish(battle, ending, victory.AFTER_STEP)
    elif battle.step in (RECCE, ASSAULT):
        _next_player_turn(battle)
    else:
        _open_step(battle, STEPS[STEPS.index(battle.step) + 1])


def _close_step(battle: Battle) -> None:
    if battle.step == HIDING:
        _settle_in(battle)
        battle.side = ALLIES
    elif battle.step == MUSTER:
        if battle.resiting is not None:
            resiting.finish(battle)
        deployment.close_muster(battle)
    elif battle.step == SUPPLY:
        sight.reconnoitre(battle)
        deployment.form_up(battle)
        give_mission(battle)
    elif battle.step == MOVEMENT and battle.side == ALLIES:
        notice_works(battle)
        sight.look_for_germans(battle)
        key_ground.reveal_garrisons(battle)
    elif battle.step == SHOOTING:
        battle.flight = 0
        for platoon in battle.platoons(battle.side):
            platoon.evaded, platoon.sight = False, 0
    morale.platoon_morale(battle)
    if battle.step == ASSAULT:
        key_ground.reveal_garrisons(battle)
        if battle.side == battle.mission.attacker and battle.journal is not None:
            key_ground.tell_claims(battle)


def _open_step(battle: Battle, step: str) -> None:
    battle.step, battle.acting, battle.begun, battle.smoke_first = step, 0, False, step == SHOOTING
    for platoon in battle.allies:
        platoon.begin_step()
    for platoon in battle.germans:
        platoon.begin_step()
    if step == SHOOTING and battle.poor_visibility:
        roll_poor_visibility(battle)
    if battle.resiting is not None and step == MUSTER:
        resiting.open_muster(battle)


def _settle_in(battle: Battle) -> None:
    """RFR-12.9, 15.2; a talkative prisoner is EVT-8."""
    encounter, script = battle.encounter, battle.script
    if script is not None:  # BAT-14.1: the scenario has settled who is dug in.
        for platoon in sorted([battle.germans[n] for n in script.in_sight], key=lambda each: each.hex):
            sight.reveal(battle, platoon, "BAT-14.1", "In plain sight")
        return
    prepared = battle.purse is not None and battle.purse.prepared
    for platoon in battle.germans if battle.germans_in_position else ():
        if prepared:
            platoon.dug_in = platoon.sort != "bunker"
        elif not platoon.on_wheels:
            platoon.dug_in = battle.dice.percent(battle.book.guide.battle.dug_in_percent)
            battle.report(
                platoon,
                "dug_in_roll",
                "RFR-12.9",
                "is {}dug in.",
                "" if platoon.dug_in else "not ",
                dug_in=platoon.dug_in,
            )
    if encounter.cause == COUNTERATTACK:
        for platoon in sight.hiding(battle):
            sight.reveal(battle, platoon, "RFR-15.2", "Forming up")
    elif encounter.prisoner:
        betrayed = battle.dice.shuffled([platoon for platoon in sight.hiding(battle) if platoon.kind.counts])
        for platoon in betrayed[: battle.book.guide.events.prisoner_reveals]:
            sight.reveal(battle, platoon, "EVT-8", "The prisoner points out")


def _next_player_turn(battle: Battle) -> None:
    """RFR-11.1: the Allies move first."""
    if battle.step == ASSAULT and battle.side == ALLIES:
        battle.side = GERMANS
    else:
        battle.side = ALLIES
        battle.turn += 1
    if battle.journal is not None:
        _announce_turn(battle)
    if battle.side == ALLIES:
        _change_light(battle)
    _begin_turn(battle)
    start_turn(battle)


def _announce_turn(battle: Battle) -> None:
    who = "Allies" if battle.side == ALLIES else "Germans"
    # A turn that begins shows that time has not run out, or that no hidden platoon has given itself away.
    news = battle.turn > 1 or battle.side == GERMANS
    facts = {"turn": battle.turn, "side": who.lower(), "heading": True, "reveals": news}
    battle.tell("turn", "BAT-1.1", "Turn {}: the {}", battle.turn, who, **facts)


def _change_light(battle: Battle) -> None:
    """RFR-3.5: nightfall is told only when it comes, since it hints at the battle's length."""
    if battle.light == "pre-dawn" and battle.turn == battle.night_turns + 1:
        battle.tell("dawn", "RFR-3.5", "Day breaks.")
    if battle.light == "dusk" and battle.turn == battle.turn_limit - battle.night_turns + 1:
        battle.nightfall = battle.turn
        battle.tell("nightfall", "RFR-3.5", "Night falls: the battle cannot last much longer.", reveals=True)


def _begin_turn(battle: Battle) -> None:
    for platoon in battle.platoons(battle.side):
        platoon.begin_turn()
    if battle.side == GERMANS:
        sight.twitch(battle)
    for platoon in morale.in_order_seen(battle.on_table(battle.side)):
        morale.sole_survivor(battle, platoon)


def start_turn(battle: Battle) -> None:
    """The Starting step, from company morale on."""
    side = battle.side
    if ending := _ending_at_start(battle):
        victory.finish(battle, ending, victory.AT_START)
        return
    if side == ALLIES:
        call_aircraft(battle)
    _recover(battle, side)
    reinforcements.bring_on(battle)
    battle.smoke = tuple([screen for screen in battle.smoke if screen[1] != side])
    _open_step(battle, MOVEMENT)


def _ending_at_start(battle: Battle) -> str | None:
    if morale.company_breaks(battle, battle.side):
        return victory.ALLIED_MORALE if battle.side == ALLIES else victory.GERMAN_MORALE
    if ending := victory.sudden_ending(battle):
        return ending
    return victory.CONCESSION if battle.side == GERMANS and victory.untenable(battle) else None


def _recover(battle: Battle, side: int) -> None:
    for platoon in morale.in_order_seen(battle.platoons(side)):
        if platoon.stragglers:
            support.lose_stragglers(battle, platoon)
            support.regroup(battle, platoon)
        if platoon.on_table:
            morale.rally(battle, platoon)
            support.remount(battle, platoon)
            support.free_bogged(battle, platoon)
        support.catch_up(battle, platoon)
        support.repair_wrecks(battle, platoon)
