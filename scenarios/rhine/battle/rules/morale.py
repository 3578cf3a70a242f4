"""Skill and motivation tests, and what is tested for: rallying, remounting and staying on the table."""

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, FLED, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.own_dice import any_passes
from scenarios.rhine.data.profiles import teams_in


def _passes(battle: Battle, roll: str, platoon: Platoon, enemy: Platoon | None, need: int) -> bool:
    """`roll` names a test that a player may roll at a real table. The umpire rolls those with no name."""
    return any_passes(battle, roll, platoon, enemy, 1, need) if roll else battle.dice.passes(need)


def skill_test(battle: Battle, platoon: Platoon, roll: str = "", enemy: Platoon | None = None) -> bool:
    return _passes(battle, roll, platoon, enemy, battle.book.skill_test[platoon.skill])


def led_by_commander(battle: Battle, platoon: Platoon) -> bool:
    """BAT-1.3: a company HQ is in the platoon's hex. One in hiding leads only those that hide with it."""
    for hq in battle.platoons(platoon.side):
        if hq.kind.role == "hq" and hq.hex == platoon.hex and (platoon.hidden or not hq.hidden):
            return True
    return False


def motivation_test(
    battle: Battle, platoon: Platoon, roll: str = "", enemy: Platoon | None = None, reroll: bool = False
) -> bool:
    """BAT-1.2, 1.3: a failure is re-rolled once at most, however many reasons there are."""
    need = battle.book.motivation_test[platoon.motivation]
    if platoon.sort == "bunker" or _passes(battle, roll, platoon, enemy, need):
        return True
    again = reroll or led_by_commander(battle, platoon) or _hot_meal(battle, platoon)
    return again and _passes(battle, roll, platoon, enemy, need)


def crew_stays(battle: Battle, platoon: Platoon) -> bool:
    """BAT-3.8: the test of a crew that is bailed out again. A hot meal is not spent on it."""
    need = battle.book.motivation_test[platoon.motivation]
    return battle.dice.passes(need) or (led_by_commander(battle, platoon) and battle.dice.passes(need))


def _hot_meal(battle: Battle, platoon: Platoon) -> bool:
    """EVT-12: spend the force's one re-roll, if it has it."""
    if platoon.seat not in battle.hot_meals:
        return False
    battle.hot_meals = tuple([seat for seat in battle.hot_meals if seat != platoon.seat])
    battle.report(platoon, "hot_meal", "EVT-12", "fails a motivation test, and re-rolls it after its hot meal.")
    return True


def _tested_by(battle: Battle, platoon: Platoon, rule: str) -> str:
    """The rules for the journal to cite for a motivation test."""
    if battle.journal is None:
        return rule
    return rule + (" BAT-1.2 BAT-1.3" if led_by_commander(battle, platoon) else " BAT-1.2")


def pin(battle: Battle, platoon: Platoon, rule: str) -> None:
    """BAT-3.7: armoured vehicles ignore pinning."""
    if platoon.on_table and not platoon.pinned and platoon.sort != "armour":
        platoon.pinned = True
        battle.report(platoon, "pinned", rule, "is pinned down.")


def rally(battle: Battle, platoon: Platoon) -> None:
    if platoon.pinned:
        platoon.pinned = not motivation_test(battle, platoon)
        battle.report(
            platoon,
            "rally",
            _tested_by(battle, platoon, "BAT-3.7"),
            "stays pinned down." if platoon.pinned else "rallies.",
        )


def in_order_seen(platoons: list[Platoon]) -> list[Platoon]:
    """Sorted by order of appearance, so that the order of their events says nothing of the German roster."""
    ordered = platoons.copy()
    # An insertion sort, since `sorted` with a key is slow when compiled.
    for end in range(1, len(ordered)):
        platoon, n = ordered[end], end
        while n and ordered[n - 1].number > platoon.number:
            ordered[n] = ordered[n - 1]
            n -= 1
        ordered[n] = platoon
    return ordered


def platoon_morale(battle: Battle) -> None:
    """BAT-9.1: at the end of a step with new losses or bails, once more teams are lost than fight on."""
    if not any(platoon.shaken for platoon in battle.allies) and not any(platoon.shaken for platoon in battle.germans):
        return
    for platoon in battle.on_table(ALLIES) + in_order_seen(battle.on_table(GERMANS)):
        if platoon.shaken and below_half(platoon):
            _stay_or_flee(battle, platoon, "BAT-9.1", "below half strength")


def regroup_test(battle: Battle, platoon: Platoon) -> None:
    """BAT-2.14."""
    if below_half(platoon):
        _stay_or_flee(battle, platoon, "BAT-2.14 BAT-9.1", "below half strength")


def below_half(platoon: Platoon) -> bool:
    lost = teams_in(platoon.fielded & platoon.kind.fighters & ~platoon.alive)
    return lost > teams_in(platoon.fighters & ~platoon.bailed & ~platoon.bogged)


def sole_survivor(battle: Battle, platoon: Platoon) -> None:
    """BAT-9.2: the last team of an infantry platoon tests every turn."""
    alone = teams_in(platoon.fighters) == 1 and teams_in(platoon.fielded & platoon.kind.fighters) > 2
    if alone and platoon.sort == "infantry":
        _stay_or_flee(battle, platoon, "BAT-9.2", "down to its last team")
        if battle.tabletop is not None and platoon.place == FLED:
            battle.tabletop.fled_alone += (platoon.tag,)


def _stay_or_flee(battle: Battle, platoon: Platoon, rule: str, plight: str) -> None:
    if motivation_test(battle, platoon):
        battle.report(platoon, "platoon_morale", rule, "is {}, and fights on.", plight, passed=True)
    else:
        battle.report(
            platoon, "platoon_morale", rule + " RFR-21.2", "is {}, and flees the table.", plight, passed=False
        )
        platoon.leave(FLED)


def platoons_lost(battle: Battle, side: int) -> tuple[int, int]:
    """The fighting platoons that the side has lost, and all that it had. BAT-14.3: reinforcements count throughout."""
    counted = [platoon for platoon in battle.platoons(side) if platoon.kind.counts]
    lost = sum(platoon.place in (DESTROYED, FLED) for platoon in counted)
    return lost, len(counted) + sum([reserve.kind.counts for reserve in battle.to_come(side)])


def company_below_half(battle: Battle, side: int) -> bool:
    lost, fielded = platoons_lost(battle, side)
    return 2 * lost > fielded


def company_breaks(battle: Battle, side: int) -> bool:
    """BAT-9.3: with more platoons lost than left, the commander must pass a motivation test."""
    if not company_below_half(battle, side):
        return False
    hq = commander_of(battle, side)
    holds = hq is not None and _commander_holds(battle, hq)
    # That the Germans had to test would tell how few are left in hiding.
    teller = battle.confide if side == GERMANS and holds else battle.tell
    verdict = "holds" if holds else "breaks" if hq else "has no commander, and breaks"
    who = "Allied" if side == ALLIES else "German"
    teller("company_morale", "BAT-9.3", "The {} company is below half strength. It {}.", who, verdict, passed=holds)
    return not holds


def commander_of(battle: Battle, side: int) -> Platoon | None:
    return next((p for p in battle.platoons(side) if p.kind.role == "hq" and p.place not in (DESTROYED, FLED)), None)


def _commander_holds(battle: Battle, hq: Platoon) -> bool:
    need = battle.book.motivation_test[hq.motivation]
    return battle.dice.passes(need) or (_hot_meal(battle, hq) and battle.dice.passes(need))
