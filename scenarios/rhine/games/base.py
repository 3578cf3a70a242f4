"""What the two Rhine games share: their common options, and the data that a save keeps."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from scenarios.rhine.aids.forces import Force, force_from
from scenarios.rhine.battle.position import BY_PLAYER, SIMULATED, HouseRules
from scenarios.rhine.checks import DATA
from scenarios.rhine.collection.checklist import checklist, read_stock
from scenarios.rhine.collection.reading import read_collection, review_collection
from scenarios.rhine.data.rulebook import Rulebook, rulebook_from
from scenarios.rhine.data.schema import CompanyName as CompanyName
from scenarios.rhine.forces.roster import UNIT, Roster
from scenarios.rhine.forces.roster_file import read_roster, review_roster
from scenarios.rhine.tabletop.position import Kit, dump_kit, load_kit
from umpire_ai import Event, Match, OptionError
from umpire_ai.files.checklist import Checklist, Stock
from umpire_ai.files.inquiry import Inquiry, Reading
from umpire_ai.toolkit.data import Scenario, ScenarioOptions, advanced

PACKAGE = Path(__file__).parents[1]
OUTLINE = (
    "battle",
    "briefing",
    "scenario",
    "orders",
    "fielded",
    "battle_result",
    "debrief",
    "final_score",
    "match_result",
)
ROUTINE = ("surprise_check", "route", "rename")


class RhineOptions(ScenarioOptions):
    company: CompanyName | None = None
    roster: str | None = Field(
        None,
        description="Your own company, in place of the ready one: an .xlsx, CSV or TOML file.",
        json_schema_extra={"format": "file-path", "reviewed": True},
    )
    tabletop: bool = Field(False, description="Play with miniatures on a real table, with the umpire beside it.")
    collection: str | None = Field(
        None,
        description="For the table: an .xlsx, CSV or TOML file of the German models and terrain that you own.",
        json_schema_extra={
            "format": "file-path",
            "reviewed": True,
            "kept": {"as": "rhine-collection", "when": "tabletop", "unit": "units"},
        },
    )
    units: Literal["in", "cm"] = Field("in", description="For the table: inches or centimetres.")
    placement: Literal["thorough", "quick", "random", "policy", "player", "simulated"] = Field(
        "thorough",
        description="How the Germans are hidden. With policy their seat deploys them, and with player it may also have "
        "that done. With simulated they try layouts out while the Allies muster. If not set, it is player when a "
        "person plays them, simulated when a person meets elite, and otherwise thorough.",
        json_schema_extra={
            "advanced": True,
            "for_person": {"germans": BY_PLAYER},
            "against": {"germans": {"elite": SIMULATED}},
        },
    )
    pool: Annotated[int, Field(ge=0)] | None = Field(
        0,
        description="Which set of tables and forces quick placement draws on. With null, each seed has its own.",
        json_schema_extra={"advanced": True, "for_training": None},
    )
    choose_losses: Literal["nobody", "allies"] = advanced(
        "nobody", "Which side picks its teams that fall or are left behind. The umpire picks for the others."
    )
    silent_detection: bool = advanced(False, "Do not say when a platoon takes a detection test.")
    bombardment_range: bool = advanced(False, "Count bombardments in maximum weapon range.")

    @model_validator(mode="after")
    def _models_need_a_table(self) -> Self:
        if self.collection is not None and not self.tabletop:
            raise ValueError("a collection is for the real table; add tabletop=true, or drop collection")
        return self


P = TypeVar("P")
Settings = TypeVar("Settings", bound=RhineOptions)


class RhineGame(Scenario[P, Settings, Rulebook]):
    rule_pages: tuple[Path, ...] = (PACKAGE / "rules" / "race-for-the-rhine.md", PACKAGE / "rules" / "rhine-battle.md")
    glossary: tuple[Path, ...] = (PACKAGE / "rules" / "battle-terms.toml", PACKAGE / "rules" / "campaign-terms.toml")
    screens = PACKAGE / "screens"
    data_files = DATA
    marks_reveals = True
    rulebook_from = staticmethod(rulebook_from)

    own_roster: tuple[str, Roster] | None  # the company and roster of the `roster` option
    kit: Kit | None  # with the `tabletop` option
    unread: list[str]  # what was not read in those files, for `umpire play` to print; a restored game has none

    def __init__(self, /, **options: Any) -> None:
        super().__init__(**{key: str(v) if hasattr(v, "__fspath__") else v for key, v in options.items()})
        settings = self.settings
        owned = None if settings.collection is None else read_collection(self.book, settings.collection)
        self.kit = Kit(settings.units, owned.collection if owned else None) if settings.tabletop else None
        listed = None if settings.roster is None else read_roster(self.book, settings.roster)
        self.own_roster = (listed.company, listed.roster) if listed else None
        files = {"roster": listed, "collection": owned}
        self.unread = [f"Your {name}: {sentence}" for name, file in files.items() if file for sentence in file.unread]
        if self.own_roster and self.settings.company not in (None, self.own_roster[0]):
            raise OptionError(
                f"The roster is {self.own_roster[0]}, not {self.settings.company}. Drop the company option."
            )

    def review_file(self, option: str, path: str, answers: dict[str, str]) -> Reading:
        """What a roster or collection file is read as, for the player to check before play."""
        review = {"roster": review_roster, "collection": review_collection}[option]
        return review(self.book, Inquiry(path, answers))

    def checklist(self, option: str, stock: Stock) -> Checklist:
        """The browser's tick-list, which a player may use in place of a collection file."""
        return checklist(self.book, stock)

    def read_stock(self, option: str, path: str) -> Stock:
        """What a collection file holds, under the tick-list's names."""
        return read_stock(self.book, path)

    def generate_force(self, points: int, sector: str, seed: int | None) -> Force:
        """For the server: a German force from this game's lists."""
        return force_from(self.book, points, sector, seed)

    def set_up_of(self, match: Match, seat: int, event: int) -> dict[str, Any] | None:
        """For the browser: what it takes to fight again the battle whose debrief is that event of the seat's."""
        from scenarios.rhine.editor.rematch import rematch

        return rematch(match, seat, event, getattr(self, "design", None))

    def scenario_data(self) -> dict[str, Any]:
        own = self.own_roster
        roster = own and {"company": own[0], "platoons": [UNIT.dump(unit) for unit in own[1]]}
        return {**super().scenario_data(), "roster": roster, "kit": dump_kit(self.kit)}

    def restore_data(self, data: dict[str, Any]) -> None:
        self.kit, own = load_kit(data["kit"]), data["roster"]
        self.own_roster = own and (own["company"], tuple(UNIT.load(unit, None, self.book) for unit in own["platoons"]))

    def in_diary(self, event: Event) -> bool:
        """The campaign's news and each battle's outline, without its blow-by-blow."""
        return event.kind in OUTLINE or ("day" in event.data and event.kind not in ROUTINE)

    @property
    def house_rules(self) -> HouseRules:
        settings = self.settings
        choose = settings.choose_losses == "allies"
        return HouseRules(
            settings.placement, settings.pool, choose, settings.silent_detection, settings.bombardment_range
        )
