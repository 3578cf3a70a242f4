"""Skill and motivation tests, and what is tested for: rallying, remounting and staying on the table."""

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, FLED, GERMANS, Platoon
from scenarios.rhine.profiles import teams_in


def skill_test(battle: Battle, platoon: Platoon) -> bool:
    return battle.dice.passes(battle.book.skill_test[platoon.skill])


def led_by_commander(battle: Battle, platoon: Platoon) -> bool:
    """BAT-1.3: a company HQ is in the platoon's hex. One in hiding leads only those that hide with it."""
    for hq in battle.platoons(platoon.side):
        if hq.kind.role == "hq" and hq.hex == platoon.hex and (platoon.hidden or not hq.hidden):
            return True
    return False


def motivation_test(battle: Battle, platoon: Platoon, reroll: bool = False) -> bool:
    """BAT-1.2, 1.3: a failure is re-rolled once at most, however many reasons there are."""
    need = battle.book.motivation_test[platoon.motivation]
    if platoon.sort == "bunker" or battle.dice.passes(need):
        return True
    return (reroll or led_by_commander(battle, platoon) or _hot_meal(battle, platoon)) and battle.dice.passes(need)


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
    """By number, so that the order of their events says nothing of the German roster."""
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
        lost = teams_in(platoon.fielded & platoon.kind.fighters & ~platoon.alive)
        fighting = teams_in(platoon.fighters & ~platoon.bailed & ~platoon.bogged)
        if platoon.shaken and lost > fighting:
            _stay_or_flee(battle, platoon, "BAT-9.1", "below half strength")


def sole_survivor(battle: Battle, platoon: Platoon) -> None:
    """BAT-9.2: the last team of an infantry platoon tests every turn."""
    alone = teams_in(platoon.fighters) == 1 and teams_in(platoon.fielded & platoon.kind.fighters) > 2
    if alone and platoon.sort == "infantry":
        _stay_or_flee(battle, platoon, "BAT-9.2", "down to its last team")


def _stay_or_flee(battle: Battle, platoon: Platoon, rule: str, plight: str) -> None:
    if motivation_test(battle, platoon):
        battle.report(platoon, "platoon_morale", rule, "is {}, and fights on.", plight, passed=True)
    else:
        battle.report(
            platoon, "platoon_morale", rule + " RFR-21.2", "is {}, and flees the table.", plight, passed=False
        )
        platoon.leave(FLED)


def company_breaks(battle: Battle, side: int) -> bool:
    """BAT-9.3: with more platoons lost than left, the commander must pass a motivation test."""
    counted = [platoon for platoon in battle.platoons(side) if platoon.kind.counts]
    lost = sum(platoon.place in (DESTROYED, FLED) for platoon in counted)
    if lost <= len(counted) - lost:
        return False
    hq = next((p for p in battle.platoons(side) if p.kind.role == "hq" and p.place not in (DESTROYED, FLED)), None)
    holds = hq is not None and _commander_holds(battle, hq)
    # That the Germans had to test would tell how few are left in hiding.
    teller = battle.confide if side == GERMANS and holds else battle.tell
    verdict = "holds" if holds else "breaks" if hq else "has no commander, and breaks"
    who = "Allied" if side == ALLIES else "German"
    teller("company_morale", "BAT-9.3", "The {} company is below half strength. It {}.", who, verdict, passed=holds)
    return not holds


def _commander_holds(battle: Battle, hq: Platoon) -> bool:
    need = battle.book.motivation_test[hq.motivation]
    return battle.dice.passes(need) or (_hot_meal(battle, hq) and battle.dice.passes(need))
