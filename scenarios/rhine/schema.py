"""The shape of the data files. Distances are read in inches and held in hexes."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

INCHES_A_HEX = 3


def hexes(inches: float) -> int:
    """The nearest whole number of hexes: at least one, unless the distance is nothing."""
    return max(1, int(inches / INCHES_A_HEX + 0.5)) if inches else 0


Distance = Annotated[int, Field(ge=0), AfterValidator(hexes)]
Score = Annotated[int, Field(ge=1, le=6)]
Percent = Annotated[int, Field(ge=0, le=100)]
Skill = Literal["conscript", "trained", "veteran"]
Motivation = Literal["reluctant", "confident", "fearless"]
Weather = Literal["fair", "snow", "rain", "fog"]
Light = Literal["pre-dawn", "day", "dusk", "dark"]
AirCover = Literal["none", "sporadic", "limited", "priority"]
Landscape = Literal["open", "farm", "woodland", "urban"]
Sector = Literal["panzer", "panzergrenadier", "parachute", "infantry"]
Nation = Literal["british", "american"]
Trait = Literal[
    "concrete",
    "hull-gun",
    "pioneer",
    "protected-ammo",
    "semi-indirect",
    "shield",
    "stabiliser",
    "transport",
    "wide-tracks",
]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


# guide.toml


class LightSpec(Spec):
    average_die: tuple[int, ...]
    first_hex: dict[int, Light]
    later_hex: dict[int, Light]
    night_turns_die: int


class BattleSpec(Spec):
    turns_by_die: tuple[int, ...]
    prepared_percent: Percent
    dug_in_percent: Percent
    concede_below_percent: Percent


class BudgetSpec(Spec):
    alone: dict[int, tuple[int, ...]]
    combined: dict[int, tuple[int, ...]]
    reentry_percent_by_die: tuple[int, ...]
    prepared_reduction: Percent
    terrain_reduction: dict[str, Percent]
    round_down_to: int


class AirSpec(Spec):
    cover_on: Score
    level_by_die: tuple[AirCover, ...]
    fighters_on: Score


class DetectionSpec(Spec):
    in_the_open: Score
    in_cover: Score
    first_twitch: Score
    unarmed_range: Distance
    recon: Score
    best_recon: Score
    recon_teams: int


class SupplySpec(Spec):
    short_percent: Percent
    dropped_by_die: tuple[int, ...]


class RecoverySpec(Spec):
    range: Distance
    patch_on: Score
    restart_on: Score


class VictoryPointSpec(Spec):
    win: int
    surprise_win: int
    quick_win: int
    quick_win_turn: int
    first_to_the_rhine: int
    joint_first: int
    commander_percent: Percent


class EventSpec(Spec):
    by_die: tuple[str, ...]
    flood_hexes: int
    fuel_short_percent: Percent
    counterattack_percent: int
    panzer_reserve_percent: int
    draft_points: int
    prisoner_reveals: int


class Guide(Spec):
    days: int
    force_points: int
    overdraft: int
    weather_by_die: tuple[Weather, ...]
    surprise_percent: Percent
    hexes_a_day: int
    road_hexes_a_day: int
    defeat_contact_percent: Percent
    light: LightSpec
    battle: BattleSpec
    budget: BudgetSpec
    air: AirSpec
    detection: DetectionSpec
    supply: SupplySpec
    recovery: RecoverySpec
    victory_points: VictoryPointSpec
    events: EventSpec


# mechanics.toml


class RatingSpec(Spec):
    to_hit: dict[str, Score]
    skill: dict[str, Score]
    motivation: dict[str, Score]


class MobilitySpec(Spec):
    road: Distance
    open: Distance
    rough: Distance
    barriers: Literal["foot", "tracks", "none"] = "none"
    barred: tuple[str, ...] = ()


class MovementSpec(Spec):
    bog_on: Score
    wide_tracks_free_on: Score
    night_cap: Distance
    night_sight_per_pip: int
    stormtrooper: Distance


class ShootingSpec(Spec):
    long_range: Distance
    pinning_hits: int
    saves: dict[str, Score]
    passenger_saves: dict[str, Score]
    eyes_and_ears: Distance


class AssaultSpec(Spec):
    charge: Distance
    defensive_fire: Distance
    repelling_vehicles: int
    frontage: int
    rounds: int
    slits: int
    escape: Distance


class ArtillerySpec(Spec):
    tries: int
    teams_under_template: int
    small_battery: int
    large_battery: int
    smoke_per_gun: int


class PlaneSpec(Spec):
    name: str
    hit: Score
    anti_tank: int
    firepower: Score


class AircraftSpec(Spec):
    dice: dict[str, int]
    arrive_on: Score
    intercept_on: Score
    flight_by_die: tuple[int, ...]
    danger_close: Distance
    flak_hits_on: Score
    british: PlaneSpec
    american: PlaneSpec


class WorksSpec(Spec):
    length: Distance
    seen_within: Distance
    mine_anti_tank: int
    points_a_lot: int
    barriers: dict[Literal["mines", "wire", "obstacle"], int]
    bunkers: dict[str, int]


class Taste(Spec):
    cover: float
    depth: float
    centre: float


class PlacementSpec(Spec):
    step: float
    on_foot: float
    ambush: float
    reserve: float
    watch: float
    early: float
    field_of_fire: float
    detour: float
    ground: dict[str, Taste]
    works: dict[str, tuple[float, float]]


class GroundSpec(Spec):
    glyph: str = Field(min_length=1, max_length=1)
    colour: str
    art: str = ""
    going: Literal["easy", "difficult", "very difficult", "impassable"] = "easy"
    conceals: bool = False
    blocks: bool = False
    hides: bool = False
    bulletproof: bool = False


class LandscapeSpec(Spec):
    roads: tuple[int, int]
    stream_percent: Percent
    patches: dict[str, tuple[int, int, int, int]]


class Mechanics(Spec):
    ratings: RatingSpec
    mobility: dict[str, MobilitySpec]
    movement: MovementSpec
    shooting: ShootingSpec
    assault: AssaultSpec
    artillery: ArtillerySpec
    aircraft: AircraftSpec
    works: WorksSpec
    placement: PlacementSpec
    ground: dict[str, GroundSpec]
    landscapes: dict[str, LandscapeSpec]


# teams.toml


class WeaponSpec(Spec):
    name: str
    range: Distance
    rof: int
    anti_tank: int
    firepower: Score
    pinned_rof: int = 1
    steady: bool = False
    no_he: bool = False
    smoke: bool = False
    anti_air: bool = False
    bunker_buster: bool = False


class BarrageSpec(Spec):
    range: Distance
    anti_tank: int
    firepower: Score


class TeamSpec(Spec):
    name: str
    kind: Literal["infantry", "gun", "armour", "soft", "bunker"]
    mobility: str = "foot"
    armour: tuple[int, int, int] = (0, 0, 0)
    weapons: tuple[str, ...] = ()
    mgs: tuple[str, ...] = ()
    barrage: str | None = None
    tank_assault: int = 2
    traits: tuple[Trait, ...] = ()


class Teams(Spec):
    weapons: dict[str, WeaponSpec]
    barrages: dict[str, BarrageSpec]
    teams: dict[str, TeamSpec]


# allies.toml and germans.toml


class PlatoonSpec(Spec):
    name: str
    role: Literal["hq", "combat", "support", "supply", "medical", "recovery", "observer", "bunker"] = "combat"
    symbol: str
    points: int = Field(ge=0)
    teams: dict[str, int]
    prices: dict[str, int] = {}
    least: int | None = None
    observer: bool = False
    skill: Skill | None = None
    motivation: Motivation | None = None
    sizes: tuple[int, ...] = ()
    most: int = 1
    percent: dict[str, Percent] = {}


class NationSpec(Spec):
    skill: Skill
    motivation: Motivation


class Company(Spec):
    name: str
    nation: Nation
    core: dict[str, str]
    most: dict[str, int]
    ready: tuple[str, ...]


class Allies(Spec):
    platoons: dict[str, PlatoonSpec]
    nations: dict[str, NationSpec]
    companies: dict[str, Company]


class GeneratorSpec(Spec):
    armoured_share: float
    other_share: float
    points_a_lot: int
    platoons: int
    points_a_platoon: int
    points_a_combat_platoon: int
    guns_from: tuple[int, ...]
    points_a_battery: int
    spend_percent: Percent
    large_budget: int
    large_spend_percent: Percent


class Germans(Spec):
    armoured_percent: dict[str, Percent]
    generator: GeneratorSpec
    platoons: dict[str, PlatoonSpec]


# map.toml


class CountrySpec(Spec):
    glyph: str = Field(min_length=1, max_length=1)
    colour: str
    art: str = ""
    landscape: Landscape | None = None
    meaning: str


class DivisionSpec(Spec):
    name: str
    sector: Sector


class MapSpec(Spec):
    country: dict[str, CountrySpec]
    divisions: dict[str, DivisionSpec]
    terrain: tuple[str, ...]
    sectors: tuple[str, ...]
    contact: tuple[str, ...]
    starts: dict[str, str]
    rhine_bank: tuple[str, ...]
    towns: dict[str, str]
    roads: tuple[str, ...]
    rivers: dict[str, str]


class Files(Spec):
    guide: Guide
    mechanics: Mechanics
    teams: Teams
    allies: Allies
    germans: Germans
    map: MapSpec
