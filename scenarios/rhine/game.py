"""What the two Rhine games share: their common options, and the data that a save keeps."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from scenarios.rhine.battle.encounter import HouseRules
from scenarios.rhine.roster import Roster, unit_from_dict
from scenarios.rhine.roster_file import read_roster
from scenarios.rhine.rulebook import Rulebook, rulebook_from, shipped
from umpire_ai.kernel.errors import DataError, OptionError
from umpire_ai.kernel.options import validated
from umpire_ai.kernel.rules import Rules

PACKAGE = Path(__file__).parent

CompanyName = Literal["british-armoured", "british-infantry", "us-armored", "us-armored-infantry"]


def _advanced(default: Any, description: str) -> Any:
    """An option that the browser folds away."""
    return Field(default, description=description, json_schema_extra={"advanced": True})


class RhineOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    company: CompanyName | None = None
    roster: str | None = Field(
        None,
        description="A TOML or CSV roster to play in place of the ready one.",
        json_schema_extra={"format": "file-path"},
    )
    placement: Literal["thorough", "quick", "random", "policy"] = _advanced(
        "thorough", "How the Germans are hidden; with policy, their seat deploys them."
    )
    pool: Annotated[int, Field(ge=0)] = _advanced(0, "Which set of tables and forces quick placement draws on.")
    casualties: Literal["auto", "choose"] = _advanced(
        "auto", "Who picks the Allied teams that fall or are left behind."
    )
    silent_detection: bool = _advanced(False, "Do not say when a platoon takes a detection test.")
    bombardment_range: bool = _advanced(False, "Count bombardments in maximum weapon range.")


P = TypeVar("P")
Settings = TypeVar("Settings", bound=RhineOptions)


class RhineGame(Rules[P], Generic[P, Settings]):
    Options: ClassVar[type[RhineOptions]]
    schema_version = 1
    rule_pages: tuple[Path, ...] = (PACKAGE / "rules" / "race-for-the-rhine.md", PACKAGE / "rules" / "rhine-battle.md")
    screens = PACKAGE / "screens"

    book: Rulebook
    settings: Settings
    own_roster: tuple[str, Roster] | None  # the company and roster of the `roster` option

    def __init__(self, /, **options: Any) -> None:
        if hasattr(options.get("roster"), "__fspath__"):
            options["roster"] = str(options["roster"])
        self._configure(options, shipped())
        self.own_roster = None if self.settings.roster is None else read_roster(self.book, self.settings.roster)
        if self.own_roster and self.settings.company not in (None, self.own_roster[0]):
            raise OptionError(
                f"The roster is {self.own_roster[0]}, not {self.settings.company}. Drop the company option."
            )

    def _configure(self, options: dict[str, Any], book: Rulebook) -> None:
        self.book = book
        self.settings = validated(self.Options, options, f"Options of {self.name}")  # type: ignore[assignment]

    @property
    def options(self) -> dict[str, Any]:
        return self.settings.model_dump(mode="json")

    def scenario_data(self) -> dict[str, Any]:
        """The data files' text, whose order matters, and the player's own roster."""
        own = self.own_roster
        roster = own and {"company": own[0], "platoons": [unit.to_dict() for unit in own[1]]}
        return {"rulebook": self.book.text, "roster": roster}

    @classmethod
    def restore(cls, options: dict[str, Any], data: dict[str, Any]) -> Self:
        game = cls.__new__(cls)
        try:
            game._configure(options, rulebook_from(data["rulebook"]))
            own = data["roster"]
            game.own_roster = own and (
                own["company"],
                tuple(unit_from_dict(game.book, unit) for unit in own["platoons"]),
            )
        except (LookupError, TypeError, ValueError) as fault:
            raise DataError(f"The stored data of {cls.name} is damaged: {fault!r}.") from fault
        return game

    @property
    def house_rules(self) -> HouseRules:
        settings = self.settings
        choose = settings.casualties == "choose"
        return HouseRules(
            settings.placement, settings.pool, choose, settings.silent_detection, settings.bombardment_range
        )

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"A game never changes, so {name} cannot be set. Load another with load_game.")
        super().__setattr__(name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).restore, (self.options, self.scenario_data())

    def __repr__(self) -> str:
        chosen = self.settings.model_dump(exclude_defaults=True)
        return f"load_game({', '.join([repr(self.name), *[f'{key}={value!r}' for key, value in chosen.items()]])})"
