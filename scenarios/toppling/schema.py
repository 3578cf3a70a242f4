"""The shape of the data files."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

COLUMNS, ROWS = 20, 16
MONTHS = ("september", "october", "november", "december", "january", "february", "march", "april", "may")

Month = Annotated[str, Field(pattern=f"^({'|'.join(MONTHS)})$")]
Count = Annotated[int, Field(ge=0, le=20)]
Positive = Annotated[int, Field(ge=1, le=99)]
Pair = tuple[Count, Count]
Code = Annotated[str, Field(pattern=r"^([AD]\d R\d|Ex\d( DR\d)?|S \(Ex\d\)|Bkth)$")]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DieModifiers(Spec):
    floodable_river: int
    minor_river: int
    bridge: int
    hard_winter: int
    village: int
    town: int
    city: int
    paratroop: int


class Shifts(Spec):
    oversupplied: int
    armour: int
    air: int
    assets: int


class CombatSpec(Spec):
    columns: Annotated[list[tuple[Positive, Positive]], Field(min_length=1)]
    lowest_roll: int
    rows: Annotated[list[list[Code]], Field(min_length=1)]
    leader: Count
    modifiers: DieModifiers
    shifts: Shifts


class AttritionSpec(Spec):
    limits: list[int]
    rows: Annotated[list[list[Count]], Field(min_length=6, max_length=6)]


class HealthSpec(Spec):
    months: dict[Month, int]
    westwall: int
    east_of_rhine: int
    ill: int
    removed: int


class SurrenderSpec(Spec):
    westwall: int
    east_of_rhine: int
    allied_lead: int
    german_lead: int
    surrenders: int
    radius: Count
    follows: int
    beside_ss: int
    factors_a_point: Positive


class RailSpec(Spec):
    most_engineers: Count
    asp: int
    antwerp: int
    months: dict[Month, int]
    limits: list[int]


class ChartsFile(Spec):
    combat: CombatSpec
    attrition: AttritionSpec
    health: HealthSpec
    surrender: SurrenderSpec
    rail: RailSpec


class River(Spec):
    kind: Literal["rhine", "minor", "floodable"]
    first_row: Annotated[int, Field(ge=1, le=ROWS)]
    bank: Annotated[str, Field(pattern=r"^[-A-T]+$")]


class City(Spec):
    hex: str
    vp: Count


class MapFile(Spec):
    rows: Annotated[list[Annotated[str, Field(pattern=r"^[~.f]{20}$")]], Field(min_length=ROWS, max_length=ROWS)]
    westwall: str
    start_line: Annotated[str, Field(pattern=r"^[A-S]$")]
    port: str
    entries: str
    bridges: list[str]
    laterals: list[str]
    lines: Annotated[dict[str, str], Field(min_length=1, max_length=8)]
    rivers: dict[str, River]
    cities: dict[str, City]
    towns: dict[str, str]
    villages: dict[str, str]


class Kind(Spec):
    symbol: str
    size: Literal["corps", "division", "hq", "leader", "engineer"]
    factors: Annotated[list[Positive], Field(max_length=4)] = []
    move: Positive
    mobile: bool = False
    paratroop: bool = False


class CounterSpec(Spec):
    id: Annotated[str, Field(pattern=r"^\w{2,3}$")]
    name: str
    kind: str
    hex: str | None = None
    ss: bool = False
    herbstnebel: bool = False
    rank: Literal["", "Army", "Army Group", "Front"] = ""
    rating: Annotated[int, Field(ge=0, le=2)] = 0


class ForcesFile(Spec):
    allies: list[CounterSpec]
    germans: list[CounterSpec]
    kinds: dict[str, Kind]


class BaseFile(Spec):
    stacking: Positive
    clear_cost: Positive
    forest_cost: Positive
    river_cost: Count
    supply_range: Count
    command_range: Count
    westwall_multiple: Positive
    income: Pair
    antwerp_income: Count
    attack_cost: Count
    oversupply_cost: Count
    air: Pair
    assets: Pair
    replacements: Pair
    corps_vp: Count
    opening_vp: Pair
    breakthrough_steps: Count
    breakthrough_retreat: Annotated[int, Field(ge=0, le=4)]
    winter_months: list[Month]
    hard_winter: Positive
    railhead: Annotated[int, Field(ge=0, lt=COLUMNS)]
    fixed_repairs: Count
    herbstnebel_month: Month
    herbstnebel_asps: Count
    corps_dispatch_cost: Count
    rail_asp_cost: Count
    rommel_move_bonus: Count
    model_radius: Count


class Files(Spec):
    charts: ChartsFile
    base: BaseFile
    map: MapFile
    forces: ForcesFile
