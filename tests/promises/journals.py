"""Quick seeded games, with the rare situations staged first. More follow for as long as a kind of event is missing."""

from pathlib import Path
from tempfile import TemporaryDirectory

import umpire_ai as ua
from scenarios.race_for_victory.rules.turn import end_turn
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import GERMANS
from scenarios.rhine.campaign import actions as campaign
from scenarios.toppling.actions import HEX, PICK
from tests.scenarios.race_for_victory.rules.test_victory import with_nobody_to_come
from tests.scenarios.rhine.battle.field import start_turn
from tests.scenarios.rhine.battle.rules.test_missions import at_the_farm
from tests.scenarios.rhine.tabletop.fumbling import fumble
from tests.scenarios.rhine.tabletop.rules.test_losses import firefight
from tests.scenarios.rhine.tabletop.table import do, enter
from tests.scenarios.toppling.field import at
from tests.scenarios.toppling.rules.test_base_game import declared_with_one_edge_hex
from tests.scenarios.toppling.rules.test_rommel import closing
from umpire_ai.match.match import retry_of

SEEDS = range(1, 16)
PROPOSE, DISBAND = {campaign.PROPOSE + 1}, set(range(campaign.DISBAND, campaign.FIGHT))
TOPPLING = "toppling-the-reich"


def played(name, policy, seeds=SEEDS, **options):
    game = ua.load_game(name, **options)
    return (ua.play(game, [policy] * len(game.seats), seed).journal() for seed in seeds)


def against_a_person():
    game, person = ua.load_game("christmas-on-the-rhine"), ua.load_policy("random")
    yield between_people(game)
    yield retry_of(ua.Match(game, 1), 1, 0, game.new_state).journal()
    for seed in SEEDS:
        match = ua.Match(game, seed, [None, "doctrine"])
        while not match.state.is_over:
            match.step() if match.state.to_move else match.apply(person.act(match.state.view(0)))
        yield match.journal()


def between_people(game):
    match = ua.Match(game, 1)
    first = match.state.to_move
    while match.state.to_move == first:
        match.apply(match.state.legal_actions()[0])
    match.ask_undo(first)
    match.set_player(first, "doctrine")
    match.concede(1 - first)
    return match.journal()


def rhine():
    with TemporaryDirectory() as scratch:
        (few := Path(scratch, "few.csv")).write_text("item,count\nPanzer IV,2\n", encoding="utf-8")
        match = ua.Match(ua.load_game("rhine-battle", tabletop=True, placement="quick", collection=str(few)), 1)
    match.submit(0, "remove_piece", {"piece": "all"})
    yield match.journal()
    yield order_overtaken()
    yield key_ground_taken()
    yield race_by_results(4, whims=[PROPOSE, {campaign.DECLINE}, {campaign.AVOID}, DISBAND])  # It does disband.
    for seed in SEEDS:
        yield fumble(ua.load_game("rhine-battle", tabletop=True, placement="quick"), seed).journal()
        yield race_by_results(seed, whims=[])
        yield race_by_results(seed, whims=[PROPOSE, {campaign.DECLINE}, {campaign.AVOID}, DISBAND])
        yield race_by_results(seed, whims=[PROPOSE, {campaign.ACCEPT}, {campaign.DISSOLVE}])


def order_overtaken():
    battle, panzers, _ = firefight()
    do(battle, act.SELECT)
    enter(battle, "casualties", platoon="G0", by="A1", killed=3)
    do(battle, act.FIRE + panzers.number)
    return battle.journal


def key_ground_taken():
    battle = at_the_farm()
    start_turn(battle, GERMANS)
    return battle.journal


def race_by_results(seed, whims):
    """Each battle is only reported, which is quick. Doctrine plays, but takes one action from each set in `whims`."""
    game = ua.load_game("race-for-the-rhine", tabletop=True, placement="quick", forces=3)
    match, dice = ua.Match(game, seed, ["doctrine"] * 4), ua.Dice.seeded("results", seed)
    while not match.state.is_over:
        seat = match.state.to_move
        if campaign.RESULT_ONLY in match.state.legal_actions():
            match.submit(seat, "rename", {"platoon": "Pa", "name": f"Troop {len(match.decisions)}"})
            match.apply(campaign.RESULT_ONLY)
        elif match.state.position.battle and "result" in (board := match.state.view(seat).board()).forms:
            _report(match, board, dice)
        elif whim := next((each for each in whims if each.intersection(match.state.legal_actions())), None):
            match.apply(max(whim.intersection(match.state.legal_actions())))
            whims.remove(whim)
        else:
            match.step()
    return match.journal()


def _report(match, board, dice):
    seat = match.state.to_move
    hero, victim = dice.shuffled(platoon for platoon in match.state.position.battle.allies if platoon.fielded)[:2]
    match.submit(seat, "correct", {"platoon": hero.tag, "destroyed": 400})
    match.submit(seat, "correct", {"platoon": victim.tag, "teams": dice.below(2)})
    wins = [choice for choice in board.choices if "broken through" in choice.label]
    match.apply(dice.pick(wins if dice.percent(60) else board.choices).action)


def victory():
    field = with_nobody_to_come(1, Da="B2")
    end_turn(field.position)
    yield field.events
    yield from played("race-for-victory", "doctrine", [5, *SEEDS], turn_limit=8)  # A bridge is built on seed 5.


def toppling():
    purposeful = played(TOPPLING, "doctrine", turn_limit=5)
    surrendered = closing("Rom 81K 47K@C14 74K@C13 OBW@R9", 6, 6, 3, dead="58K")
    yield surrendered.do(HEX + at("R9"), (PICK, "58K"), HEX + at("S9")).events
    yield declared_with_one_edge_hex("67K 47K@T9").events
    for aimless in played(TOPPLING, "random", turn_limit=10):
        yield aimless
        yield next(purposeful)


JOURNALS = {
    "match": against_a_person,
    "race-for-the-rhine": rhine,
    "race-for-victory": victory,
    "christmas-on-the-rhine": lambda: played("christmas-on-the-rhine", "doctrine"),
    TOPPLING: toppling,
}
