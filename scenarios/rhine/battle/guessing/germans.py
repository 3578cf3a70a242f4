"""Filling a battle that the Allies know with one guess at the Germans whom they have not seen."""

from typing import Final

from scenarios.rhine.battle.actions import PLATOONS_A_SIDE
from scenarios.rhine.battle.guessing.forces import Belief, Facts, Guess, belief_in
from scenarios.rhine.battle.guessing.sites import Patch, Sites, drawn
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import COUNTERATTACK, HIDING, NO_CLUES, Battle, Reserve
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.mission.exits import counts_for_leaving, exits_made
from scenarios.rhine.battle.rules.setup.deployment import stand
from scenarios.rhine.battle.rules.setup.encounter import german_platoon
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.data.profiles import MOST_TEAMS, teams_in
from scenarios.rhine.forces.generator import Draft
from umpire_ai import Dice

SOON: Final = 3  # guessed reinforcements come within so many turns
# To account for every test, so many forces are tried, with so many platoons of each moved.
FORCES: Final = 4
MOVES: Final = 4
# The weight of a layout, by the number of tests that it leaves unexplained.
UNEXPLAINED: Final = [1e-4**tests for tests in range(MOST_TEAMS + 1)]
UNLIKELY: Final = 1e-6  # a patch with no more chance than this is one that the clues rule out
TRIES: Final = 6  # at finding a free hex in a patch


def guess_germans(battle: Battle) -> None:
    belief = belief_in(_facts_of(battle))
    if battle.encounter.cause == COUNTERATTACK and battle.step != HIDING:
        battle.purse = belief.draw(battle.dice).purse
        return
    guess, hidden, patches = _best_guess(battle, belief)
    battle.purse, battle.unsited = guess.purse, tuple(guess.barriers)
    for draft in guess.late:
        expect(battle, german_platoon(battle, draft))
    for n, (draft, sites) in enumerate(hidden):
        platoon = german_platoon(battle, draft)
        if battle.step != HIDING:
            _hide(battle, platoon, _free_hex(battle, patches[n], sites), guess.purse.prepared)
            platoon.turns_in_range = belief.evidence.turns_in_range.get(platoon.hex, 0)
        battle.germans.append(platoon)
    _site_works(battle)


def expect(battle: Battle, like: Platoon) -> None:
    """Add a guessed reinforcement, which will come on soon from its side's zone."""
    script, zone = battle.script, battle.table.zones[like.side]
    assert script is not None
    entry, turn = tuple(zone[::-1] if like.side == GERMANS else zone), battle.turn + 1 + battle.dice.below(SOON)
    reserve = Reserve(like.kind, like.kind.name, like.side, like.teams, like.skill, like.motivation, turn, "", entry)
    battle.script = script._replace(reserves=(*script.reserves, reserve))


def _facts_of(battle: Battle) -> Facts:
    clues = NO_CLUES if battle.clues is None else battle.clues
    leavers = [battle.allies[number] for _, number, _ in clues.exits]
    return Facts(
        battle.encounter,
        battle.table,
        battle.mission,
        None if battle.script is None else battle.script.estimates[GERMANS],
        _is_prepared(battle),
        tuple([(platoon.kind, platoon.teams) for platoon in battle.germans]),
        clues,
        tuple([(leaver.kind, leaver.teams) for leaver in leavers]),
    )


def _is_prepared(battle: Battle) -> bool | None:
    """In a prepared position everyone begins dug in, and in no other does a vehicle. A scenario may do as it likes."""
    if battle.found or any(platoon.sort == "bunker" for platoon in battle.germans):
        return True
    if battle.script is None and battle.encounter.prepared is None:
        for platoon in battle.germans:
            if platoon.on_wheels and platoon.dug_in:
                return True
            if platoon.hex == platoon.start and not platoon.dug_in and not platoon.moved:
                return False
    return battle.encounter.prepared


def _best_guess(battle: Battle, belief: Belief) -> tuple[Guess, list[tuple[Draft, Sites]], list[Patch]]:
    """The first guess whose platoons can be put where they account for every test, or else the nearest to that."""
    tests, best, fewest = (1 << belief.evidence.tests) - 1, None, MOST_TEAMS + 1
    for _ in range(FORCES):
        guess = belief.draw(battle.dice)
        hidden = _still_fighting(battle, belief, guess)
        patches = [sites.draw(battle.dice) for _, sites in hidden]
        for _ in range(MOVES if hidden else 0):
            if not _unexplained(tests, patches, -1):
                break
            _move_one(tests, hidden, patches, battle.dice)
        if (left := teams_in(_unexplained(tests, patches, -1))) < fewest:
            best, fewest = (guess, hidden, patches), left
        if not fewest:
            break
    assert best is not None
    return best


def _still_fighting(battle: Battle, belief: Belief, guess: Guess) -> list[tuple[Draft, Sites]]:
    """The guess's platoons. The battle goes on, so some German is left, and half a rearguard has not got away."""
    needed = 0
    if away := exits_made(battle, GERMANS) if battle.mission.slip_from else 0:
        guessed = [german_platoon(battle, draft) for draft, _ in guess.hidden]
        needed = 2 * away + 1 - sum([counts_for_leaving(platoon) for platoon in battle.germans + guessed])
    kinds = [platoon.kind for platoon in battle.on_table(GERMANS)] + [draft.kind for draft, _ in guess.hidden]
    if all(kind.role == "observer" for kind in kinds):
        needed = max(needed, 1)
    hidden = guess.hidden
    for _ in range(needed):
        if straggler := belief.straggler(battle.dice, away > 0):
            hidden = [straggler, *hidden]
    return hidden[: max(0, PLATOONS_A_SIDE - len(battle.germans) - len(guess.late))]  # More would have no actions.


def _unexplained(tests: int, patches: list[Patch], without: int) -> int:
    for n, patch in enumerate(patches):
        if n != without:
            tests &= ~patch.tests
    return tests


def _move_one(tests: int, hidden: list[tuple[Draft, Sites]], patches: list[Patch], dice: Dice) -> None:
    """Move one platoon into range of a test that nobody accounts for. The likeliest moves are those that leave none."""
    missing, total = _unexplained(tests, patches, -1), 0.0
    moves: list[tuple[int, Patch]] = []
    totals: list[float] = []
    for n, (_, sites) in enumerate(hidden):
        its_own = _unexplained(tests, patches, n)
        for patch in sites.patches():
            if patch.tests & missing and patch.chance > UNLIKELY:
                total += patch.chance * UNEXPLAINED[teams_in(its_own & ~patch.tests)]
                moves.append((n, patch))
                totals.append(total)
    if moves:
        mover, to = moves[drawn(totals, dice)]
        patches[mover] = to


def _free_hex(battle: Battle, patch: Patch, sites: Sites) -> int:
    """An empty hex of the patch, or failing that of another, of the zone, or of the table. A zone may be full."""
    for tries in range(3 * TRIES):
        hex_ = patch.hexes[drawn(patch.totals, battle.dice)]
        if _is_free(battle, hex_) and not battle.trodden >> hex_ & 1:
            return hex_
        if tries >= TRIES:
            patch = sites.draw(battle.dice)
    free = [hex_ for hex_ in battle.table.zones[GERMANS] if _is_free(battle, hex_)]
    free = free or [hex_ for hex_ in battle.table.passable(range(HEXES)) if _is_free(battle, hex_)]
    return battle.dice.pick(free or battle.table.zones[GERMANS])


def _is_free(battle: Battle, hex_: int) -> bool:
    return all(ally.hex != hex_ for ally in battle.allies) and all(german.hex != hex_ for german in battle.germans)


def _hide(battle: Battle, platoon: Platoon, hex_: int, prepared: bool) -> None:
    stand(platoon, hex_, False)
    digging = battle.book.guide.battle.dug_in_percent if battle.germans_in_position else 0
    platoon.dug_in = platoon.sort != "bunker" and (prepared or (not platoon.on_wheels and battle.dice.percent(digging)))


def _site_works(battle: Battle) -> None:
    """Put the works that have not been found anywhere that they would not have been."""
    zone, rule = battle.table.zones[GERMANS], battle.book.mechanics.works
    if battle.script is not None:
        battle.unsited = battle.unsited[: len(zone)]
    if battle.step == HIDING:
        if battle.script is not None and battle.unsited:  # A scenario's fixed works are there before anyone deploys.
            works.build(battle, battle.unsited[0], battle.dice.pick(zone))
            battle.unsited = battle.unsited[1:]
        return
    for work in battle.unsited[len(battle.found) // rule.length :]:
        site, within = battle.dice.pick(zone), 0 if work == works.MINES else rule.seen_within
        crossed = any(battle.trodden >> hex_ & 1 for hex_ in works.strip(battle, site))
        if not crossed and all(GRID.distance(site, ally.hex) > within for ally in battle.on_table(ALLIES)):
            works.build(battle, work, site)
    battle.unsited = ()
