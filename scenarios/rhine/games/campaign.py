"""`race-for-the-rhine`: the six-day campaign, for one to four Allied forces."""

from typing import Any

from pydantic import Field

from scenarios.rhine.battle.display.groups import battle_group, battle_toward
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.battle.rules.mission.goals import goal_now
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.campaign import actions, knowledge
from scenarios.rhine.campaign.atlas import atlas_of
from scenarios.rhine.campaign.display import observation
from scenarios.rhine.campaign.display.board import campaign_board
from scenarios.rhine.campaign.display.overlays import campaign_overlays, campaign_path
from scenarios.rhine.campaign.display.units import VOCABULARY, situation_of, units_of
from scenarios.rhine.campaign.front import draw_front, printed_front
from scenarios.rhine.campaign.position import RESERVES, STORAGE, Campaign, Force
from scenarios.rhine.campaign.rules import refit, standings
from scenarios.rhine.campaign.steps import forms
from scenarios.rhine.campaign.steps.flow import FLOW, WAITING_FLOW
from scenarios.rhine.games.base import CompanyName, RhineGame, RhineOptions
from scenarios.rhine.games.battle import MOST_DECISIONS
from scenarios.rhine.tabletop.game import flow_of
from scenarios.rhine.tabletop.steps import forms as table_forms
from umpire_ai import Choice, Event, Group, OrderFacts
from umpire_ai.toolkit import SeatView, derive_seed

RIVALS = [f"force-{n + 1}" for n in range(actions.MOST_FORCES)]


class CampaignOptions(RhineOptions):
    company: CompanyName | None = Field(None, description="The first force's company; chosen in play if not given.")
    forces: int = Field(1, ge=1, le=actions.MOST_FORCES, description="How many Allied forces race.")
    confirm_roster: bool = Field(
        False,
        description="Wait for the word to go to war, even when nothing more can be bought. "
        "If not set, it is on when a person commands a force.",
        json_schema_extra={"advanced": True, "for_person": dict.fromkeys(["allies", *RIVALS], True)},
    )


class RaceForTheRhine(RhineGame[Campaign, CampaignOptions]):
    """Six days to be the first Allied company on the Rhine, against secret German forces."""

    Options = CampaignOptions
    name = "race-for-the-rhine"
    title = "Race for the Rhine"
    vocabulary = VOCABULARY
    planes = observation.PLANES
    storage = STORAGE

    def configure(self) -> None:
        forces = self.settings.forces
        self.seats = (*(["allies"] if forces == 1 else RIVALS[:forces]), "germans")
        self.flow = WAITING_FLOW if self.settings.confirm_roster else FLOW
        self.tensor_shape = observation.shape_of(atlas_of(self.book))
        # A force fights at most one battle a day. The limit for a battle is generous enough to cover the map too.
        self.max_decisions = forces * self.book.guide.days * MOST_DECISIONS

    def set_up(self, seed: int, journal: list[Event] | None) -> Campaign:
        forces = [Force(seat) for seat in range(self.settings.forces)]
        key = derive_seed(seed, "campaign")
        front = draw_front(atlas_of(self.book), self.book.guide, key)
        campaign = Campaign(
            self.book, self.house_rules, key, forces, front, step=RESERVES, kit=self.kit, journal=journal
        )
        if self.own_roster:
            refit.take_command(campaign, forces[0], self.own_roster[0])
            forces[0].roster, forces[0].own_roster = self.own_roster[1], True
        elif self.settings.company:
            refit.take_command(campaign, forces[0], self.settings.company)
        self.flow.play_on(campaign)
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

    outcome = staticmethod(standings.outcome)
    returns = staticmethod(standings.returns)
    secrets = staticmethod(knowledge.secrets)
    redact = staticmethod(knowledge.redact)
    sample = staticmethod(knowledge.sample)
    board = staticmethod(campaign_board)
    overlays = staticmethod(campaign_overlays)
    path = staticmethod(campaign_path)
    units = staticmethod(units_of)
    situation = staticmethod(situation_of)
    tensor = staticmethod(observation.campaign_planes)

    def goal(self, view: SeatView[Campaign]) -> str:
        battle, days = view.known.battle, self.book.guide.days
        if battle is not None:
            return f"This is one battle of a race to the Rhine. {goal_now(battle, side_of(battle, view.seat))}"
        if view.seat == view.known.german_seat:
            return f"To win, keep the Allies from the Rhine for {days} days."
        return (
            f"To win, be first to the west bank of the Rhine, by day {days}, with a total above 0. "
            "Battles earn or cost points, and the points that you bank also buy replacements."
        )

    def group(self, view: SeatView[Campaign]) -> Group | None:
        return view.known.battle and battle_group(view.known.battle)

    def toward(self, view: SeatView[Campaign], place: str) -> list[int] | str:
        assert view.known.battle is not None
        return battle_toward(view.known.battle, place)

    def potential(self, view: SeatView[Campaign]) -> float:
        return standings.potentials(view.known)[view.seat]

    def load(self, stored: dict[str, Any]) -> Campaign:
        blank = Campaign(self.book, self.house_rules, 0, [], printed_front(atlas_of(self.book)))
        campaign: Campaign = STORAGE.load(stored, blank, self.book)
        return campaign

    def orders(self, known: Campaign, actions: list[int]) -> list[OrderFacts]:
        if known.battle is None:
            return FLOW.orders(known, actions, known.atlas.grid)
        return flow_of(known.battle).orders(known.battle, actions, GRID)

    def choices(self, known: Campaign, actions: list[int], hints: bool) -> tuple[Choice, ...]:
        if known.battle is None:
            return FLOW.choices(known, actions, known.atlas.grid, hints)
        return flow_of(known.battle).choices(known.battle, actions, GRID, hints)
