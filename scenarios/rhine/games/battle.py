"""`rhine-battle`: one battle of the campaign, as a game of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.display import observation
from scenarios.rhine.battle.display.groups import battle_group, battle_toward
from scenarios.rhine.battle.display.overlays import battle_overlays, battle_path
from scenarios.rhine.battle.display.units import VOCABULARY, battle_situation
from scenarios.rhine.battle.game import FLOW, new_battle
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.battle.position import CONTACT, SURPRISE, Battle, Contingent, Encounter, dump_battle
from scenarios.rhine.battle.rules.mission.goals import goal_now
from scenarios.rhine.battle.rules.mission.victory import allied_potential, why
from scenarios.rhine.battle.rules.setup.encounter import roll_weather
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.data.schema import AirCover, Landscape, Light, Sector, Weather
from scenarios.rhine.design import library
from scenarios.rhine.design.ground import USUAL_MISSION
from scenarios.rhine.design.model import Design, Task, to_data
from scenarios.rhine.design.reading import from_file, review_data
from scenarios.rhine.design.staging import stage
from scenarios.rhine.forces.roster import has_supply, ready_roster, roster_points
from scenarios.rhine.games.base import CompanyName, RhineGame, RhineOptions
from scenarios.rhine.lesson.coach import coach
from scenarios.rhine.tabletop import game as tabletop
from scenarios.rhine.tabletop.game import TABLE_FLOW
from scenarios.rhine.tabletop.rules.setup import plan_battle
from scenarios.rhine.tabletop.steps import forms
from umpire_ai import Coaching, Dice, Event, Group, OptionError, Outcome, Situation
from umpire_ai.toolkit import Overlays, SeatView

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    import numpy as np
    from numpy.typing import NDArray

    from scenarios.rhine.editor.workshop import Workshop

# Far more than the platoons of both sides could use: a few orders a step, and a choice for each team lost.
MOST_DECISIONS: Final = 20_000
# The options that a scenario may leave open, and where each goes in it.
OPEN_OPTIONS: Final = {
    "points": ("allies", "points"),
    "company": ("allies", "company"),
    "mission": ("mission", "name"),
    "sector": ("germans", "sector"),
    "prepared": ("germans", "prepared"),
    "terrain": ("table", "landscape"),
    "weather": ("conditions", "weather"),
    "light": ("conditions", "light"),
    "allied_air": ("conditions", "allied_air"),
}


def _number(value: object) -> object:
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


def settled_by(design: Design) -> list[str]:
    """The options that cannot be given with this scenario."""
    settled = {
        key for key, (part, name) in OPEN_OPTIONS.items() if getattr(getattr(design, part), name) not in (None, "")
    }
    implied = {
        "surprise": True,
        "points": bool(design.allies.platoons),
        "roster": bool(design.allies.platoons or design.allies.company),
        "mission": design.mission != Task(),
        "terrain": bool(design.table.picture) or design.table.seed is not None,
    }
    return sorted(settled | {key for key in implied if implied[key]})


class BattleOptions(RhineOptions):
    scenario: str | None = Field(
        None,
        description="A designed battle: a name from umpire rhine scenario list, or a TOML file.",
        json_schema_extra={"format": "file-path", "named": True},
    )
    points: Annotated[Literal[1500, 2100], BeforeValidator(_number)] = Field(
        1500, description="What the Allies may field."
    )
    mission: str = Field(
        USUAL_MISSION,
        description="What the battle is fought for. A surprise attack is a defence.",
        json_schema_extra=lambda schema: schema.update(enum=list(shipped().missions)),
    )
    company: CompanyName | None = Field(None, description="The Allied company; rolled if not given.")
    sector: Sector | None = Field(None, description="The kind of German division; rolled if not given.")
    terrain: Landscape | None = Field(None, description="The kind of ground; rolled if not given.")
    weather: Weather | None = Field(None, description="Rolled if not given.")
    light: Light | None = Field(None, description="Rolled if not given.")
    allied_air: AirCover | None = Field(None, description="Rolled if not given. Nothing flies in snow or fog.")
    prepared: bool | None = Field(None, description="Whether the position is prepared; rolled in secret if not given.")
    surprise: bool = Field(False, description="The Germans attack the whole roster, with equal points.")

    @model_validator(mode="after")
    def _attackers_have_no_works(self) -> Self:
        if self.surprise and self.prepared:
            raise ValueError("a surprise attack has no prepared position; drop surprise or prepared")
        return self


class RhineBattle(RhineGame[Battle, BattleOptions]):
    """One company battle of Race for the Rhine, against a hidden German force."""

    Options = BattleOptions
    name = "rhine-battle"
    title = "A Rhine battle"
    rule_pages = RhineGame.rule_pages[::-1]
    glossary = RhineGame.glossary[:1]
    seats: tuple[str, ...] = ("allies", "germans")
    grid = GRID
    planes = observation.PLANES
    tensor_shape = observation.SHAPE
    max_decisions = MOST_DECISIONS
    pictured: ClassVar[dict[str, Any]] = {"placement": "random", "terrain": "urban", "weather": "fair", "light": "day"}
    lesson: ClassVar[dict[str, Any]] = {
        "summary": "Take a farm in ten minutes, with a coach. Learn moving, detection, fire, assault and winning.",
        "options": {"scenario": library.LESSON, "placement": "random"},
        "players": [None, "regular"],
    }

    design: Design | None  # the `scenario` option's, with the other options filled in

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**options)
        source = self.settings.scenario
        self.design = None if source is None else self._with_options(from_file(library.find(source), self.book))

    @staticmethod
    def workshop(saves: Path) -> Workshop:
        """For the browser's editor. A request over HTTP may give the name of one of its files as the scenario."""
        from scenarios.rhine.editor.workshop import Workshop

        return Workshop(saves, settled_by)

    @property
    def coach(self) -> Callable[[SeatView[Battle], Sequence[Event]], Coaching | None] | None:
        return coach if self.settings.scenario == library.LESSON and self.kit is None else None

    def _with_options(self, design: Design) -> Design:
        chosen = self.settings.model_dump(exclude_unset=True, exclude_none=True)
        given = [key for key in chosen if key != "surprise" or chosen[key]]
        if clashes := [key for key in settled_by(design) if key in given]:
            drop = "that option" if len(clashes) == 1 else "those options"
            raise OptionError(f"{design.title} settles {' and '.join(clashes)}. Drop {drop}, or edit the scenario.")
        data = to_data(design)
        for key in [key for key in given if key in OPEN_OPTIONS]:
            data.setdefault(OPEN_OPTIONS[key][0], {})[OPEN_OPTIONS[key][1]] = chosen[key]
        return design if data == to_data(design) else review_data(data, self.book).sound("With these options")

    @property
    def options(self) -> dict[str, Any]:
        """With a scenario, they leave out what was not given, so that they load the same game again."""
        unused = {*OPEN_OPTIONS, "surprise"} - self.settings.model_fields_set if self.settings.scenario else set()
        return {key: value for key, value in super().options.items() if key not in unused}

    def scenario_data(self) -> dict[str, Any]:
        return {**super().scenario_data(), "scenario": self.design and to_data(self.design)}

    def restore_data(self, data: dict[str, Any]) -> None:
        """A save's scenario is not checked again, so a stricter check never locks anyone out."""
        super().restore_data(data)
        self.design = data["scenario"] and Design.model_validate(data["scenario"])

    def set_up(self, seed: int, journal: list[Event] | None) -> Battle:
        if self.design is not None:
            return stage(self.book, self.design, seed, journal, self.house_rules, self.kit, self.own_roster)
        book, settings, dice = self.book, self.settings, Dice.seeded(seed, "encounter")
        # Everything is rolled, even if an option sets it, so that setting one option does not change the other rolls.
        company = dice.pick(list(book.companies))
        sector, landscape = dice.pick(list(book.armoured_percent)), dice.pick(list(book.mechanics.landscapes))
        weather, first_hex = roll_weather(book, dice), dice.percent(50)
        company = settings.company or company
        company, roster = self.own_roster or (company, ready_roster(book, company))
        encounter = Encounter(
            forces=(Contingent(0, book.companies[company].nation, has_supply(roster)),),
            german_seat=1,
            size=roster_points(roster) if settings.surprise else settings.points,
            sector=settings.sector or sector,
            landscape=settings.terrain or landscape,
            weather=settings.weather or weather,
            first_hex=first_hex or settings.surprise,
            cause=SURPRISE if settings.surprise else CONTACT,
            light=settings.light,
            prepared=settings.prepared,
            allied_air=settings.allied_air,
            house=self.house_rules,
            mission=self._mission,
        )
        if self.kit is not None:
            return plan_battle(book, encounter, [roster], seed, journal, self.kit)
        return new_battle(book, encounter, [roster], seed, journal)

    def configure(self) -> None:
        self.flow = TABLE_FLOW if self.settings.tabletop else FLOW
        self._mission = self._chosen_mission()

    def _chosen_mission(self) -> str:
        settings, missions = self.settings, self.book.missions
        name = self.book.campaign_missions.attack if settings.surprise else settings.mission
        if settings.mission not in (name, USUAL_MISSION):
            raise OptionError(f"A surprise attack's mission is {name}. Drop surprise or mission.")
        if name not in missions:
            raise OptionError(f"There is no mission called {name!r}. Choose from {', '.join(missions)}.")
        if settings.prepared and not missions[name].may_be_prepared:
            raise OptionError(f"The {name} mission has no prepared position. Drop prepared or mission.")
        return name

    submit = staticmethod(forms.submit)

    def outcome(self, position: Battle) -> Outcome:
        result = position.result
        assert result is not None
        scores = result.victory_points, -result.victory_points
        return Outcome((0 if result.allied_win else 1,), result.reason, scores, why(position, result.ending))

    def goal(self, view: SeatView[Battle]) -> str:
        return goal_now(view.known, side_of(view.known, view.seat))

    def group(self, view: SeatView[Battle]) -> Group | None:
        return battle_group(view.known)

    def toward(self, view: SeatView[Battle], place: str) -> list[int] | str:
        return battle_toward(view.known, place)

    def potential(self, view: SeatView[Battle]) -> float:
        return allied_potential(view.known) * (1 if view.seat == 0 else -1)

    dump = staticmethod(dump_battle)
    secrets = staticmethod(knowledge.secrets)
    redact = staticmethod(knowledge.redact)
    sample = staticmethod(tabletop.sample)
    board = staticmethod(tabletop.board_of)
    path = staticmethod(battle_path)
    units = staticmethod(tabletop.units_of)
    vocabulary = VOCABULARY

    def load(self, stored: dict[str, Any]) -> Battle:
        return tabletop.load(self.book, stored)

    def overlays(self, known: Battle, seat: int, actions: list[int]) -> Overlays:
        return battle_overlays(known, side_of(known, seat), bool(actions))

    def situation(self, known: Battle, seat: int) -> Situation:
        return battle_situation(known, side_of(known, seat))

    def tensor(self, known: Battle, seat: int) -> NDArray[np.float32]:
        return observation.battle_planes(known, side_of(known, seat))
