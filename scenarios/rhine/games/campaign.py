"""`race-for-the-rhine`: the six-day campaign, for one to four Allied forces."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pydantic import Field

from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.campaign import actions, decisions, forms, knowledge, planes, refit, standings, storage
from scenarios.rhine.campaign.atlas import atlas_of
from scenarios.rhine.campaign.campaign import Campaign, Force
from scenarios.rhine.campaign.choices import campaign_choices
from scenarios.rhine.campaign.picture import campaign_board
from scenarios.rhine.data.migrations import MIGRATIONS
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.games.base import CompanyName, RhineGame, RhineOptions
from scenarios.rhine.games.battle import MOST_DECISIONS, RhineBattle
from scenarios.rhine.tabletop.game import flow_of
from scenarios.rhine.tabletop.steps import forms as table_forms
from scenarios.unported import OneStep
from umpire_ai.kernel.board import Board, Choice
from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Outcome
from umpire_ai.toolkit import SeatView

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class CampaignOptions(RhineOptions):
    company: CompanyName | None = Field(None, description="The first force's company; chosen in play if not given.")
    forces: int = Field(1, ge=1, le=actions.MOST_FORCES, description="How many Allied forces race.")


class RaceForTheRhine(RhineGame[Campaign, CampaignOptions]):
    """Six days to be the first Allied company on the Rhine, against secret German forces."""

    Options = CampaignOptions
    name = "race-for-the-rhine"
    title = "Race for the Rhine"
    flow = OneStep(actions.VERBS, decisions.to_move, decisions.legal_actions, decisions.apply)

    def configure(self) -> None:
        forces = self.settings.forces
        self.seats = (*(["allies"] if forces == 1 else [f"force-{n + 1}" for n in range(forces)]), "germans")
        self.tensor_shape = planes.shape_of(atlas_of(self.book))
        # A force fights at most one battle a day, and the bound on a battle leaves room for the rest.
        self.max_decisions = forces * self.book.guide.days * MOST_DECISIONS

    def set_up(self, seed: int, journal: list[Event] | None) -> Campaign:
        forces = [Force(seat) for seat in range(self.settings.forces)]
        key = derive_seed(seed, "campaign")
        campaign = Campaign(self.book, self.house_rules, key, forces, kit=self.kit, journal=journal)
        if self.own_roster:
            refit.take_command(campaign, forces[0], self.own_roster[0])
            forces[0].roster, forces[0].own_roster = self.own_roster[1], True
        elif self.settings.company:
            refit.take_command(campaign, forces[0], self.settings.company)
        decisions.play_on(campaign)
        return campaign

    def keep_journal(self, position: Campaign, journal: list[Event] | None) -> None:
        position.journal = journal
        if position.battle is not None:
            position.battle.keep_journal(journal)

    def submit(self, position: Campaign, seat: int, form: str, data: Any) -> None:
        if position.battle is None or position.battle.tabletop is None:
            forms.submit(position, seat, form, data)
        else:
            table_forms.submit(position.battle, seat, form, data)

    def outcome(self, position: Campaign) -> Outcome:
        return standings.outcome(position)

    def returns(self, position: Campaign) -> list[float]:
        return standings.returns(position)

    def potential(self, view: SeatView[Campaign]) -> float:
        return standings.potentials(view.known)[view.seat]

    def dump(self, position: Campaign) -> dict[str, Any]:
        return storage.dump_campaign(position)

    def load(self, stored: dict[str, Any]) -> Campaign:
        return storage.load_campaign(self.book, stored)

    def secrets(self, position: Campaign, seat: int) -> dict[str, Any]:
        return knowledge.secrets(position, seat)

    def redact(self, position: Campaign, seat: int) -> Campaign:
        return knowledge.redact(position, seat)

    def sample(self, known: Campaign, seat: int, dice: Dice) -> Campaign:
        return knowledge.imagine(known, seat, dice)

    def choices(self, known: Campaign, actions: list[int], hints: bool) -> tuple[Choice, ...]:
        if known.battle is None:
            return campaign_choices(known, actions)
        return flow_of(known.battle).choices(known.battle, actions, GRID, hints)

    def board(self, known: Campaign, seat: int, choices: tuple[Choice, ...]) -> Board:
        return campaign_board(known, seat, choices)

    def tensor(self, known: Campaign, seat: int) -> NDArray[np.float32]:
        return planes.campaign_planes(known, seat)


class _CampaignBattle(RhineBattle):
    """A battle whose seats are those of the largest race."""

    seats = tuple(f"seat-{n}" for n in range(actions.MOST_FORCES + 1))


@lru_cache(maxsize=16)
def _battles_of(book: Rulebook) -> _CampaignBattle:
    data = {"version": MIGRATIONS.version, "rulebook": book.text, "roster": None, "kit": None}
    return _CampaignBattle.restore({}, data)


def battle_view(view: SeatView[Any]) -> SeatView[Battle]:
    """The battle under way as a game that ends with it, by the screen rules, for search to sample."""
    battle = view.known if isinstance(view.known, Battle) else view.known.battle
    if battle.tabletop is not None:
        battle = battle.copy()
        battle.tabletop = None
    elif battle is view.known:
        return view
    return SeatView(_battles_of(battle.book), battle, view.seat, view.to_move, view.decision, view.legal_actions())
