"""Before the first round, each side builds its squads and deploys."""

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import label
from scenarios.christmas.data.rulebook import FIGURES
from scenarios.christmas.position import Position
from scenarios.christmas.rules.setup import (
    add_figure,
    deploy,
    deployments,
    figures_that_fit,
    next_base,
    next_to_deploy,
    pool,
    standard_set_up,
    standard_squads,
)
from scenarios.christmas.steps.decision import DONE, Decision, figures_of
from umpire_ai.toolkit import Order, counted


class Muster(Decision):
    """Fill each squad's base, a figure at a time."""

    def legal(self, position: Position) -> list[int]:
        figures = figures_that_fit(position, next_base(position))
        return [act.STANDARD, act.STANDARD_SQUADS, *[act.FIGURE + kind for kind in figures]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.STANDARD:
            standard_set_up(position)
        elif verb == act.STANDARD_SQUADS:
            standard_squads(position)
        else:
            add_figure(position, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.STANDARD:
            return Order("Use the standard set-up", DONE)
        if verb == act.STANDARD_SQUADS:
            return Order("Use the standard squads, and deploy them myself", "Set-up")
        return Order(f"Add one {FIGURES[which]}", "Build")

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb != act.FIGURE:
            return ""
        return f"{pool(known)[which]} left; fills {counted(known.book.figures[known.side][which].slots, 'slot')}"

    def prompt(self, known: Position) -> str:
        base = next_base(known)
        so_far = f", which has {figures_of(base)}" if base.profile.size else ""
        return f"Take the standard set-up, or build your own squads: add a figure to {base.id}{so_far}."


class Deploy(Decision):
    """Place each unit in a hex or a vehicle."""

    def legal(self, position: Position) -> list[int]:
        return [act.STANDARD, *deployments(position, next_to_deploy(position))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.STANDARD:
            standard_set_up(position)
        else:
            deploy(position, verb + which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.STANDARD:
            return Order("Deploy the rest as standard", DONE)
        if verb == act.BOARD:
            return Order(f"Start aboard {known.units[which].title}", "Board", known.units[which].id)
        return Order(f"Deploy in {label(which)}", "Deploy", hex=which)

    def prompt(self, known: Position) -> str:
        unit = next_to_deploy(known)
        return f"Deploy {unit.title}{'' if unit.profile.vehicle else f' ({figures_of(unit)})'}."
