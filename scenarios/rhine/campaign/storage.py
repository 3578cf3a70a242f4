"""A campaign as JSON. The keys are stored in saves: a change here needs a new schema version and a migration."""

from dataclasses import fields
from typing import Any

from scenarios.rhine.battle.position import HouseRules, dump_battle
from scenarios.rhine.campaign.campaign import Campaign, Force
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import unit_from_dict
from scenarios.rhine.tabletop.game import load as load_battle
from scenarios.rhine.tabletop.position import dump_kit, load_kit

_PARTS = ("book", "journal", "house", "key", "forces", "kit", "battle", "roster")


def _plain(record: Campaign | Force) -> dict[str, Any]:
    values = {field.name: getattr(record, field.name) for field in fields(record) if field.name not in _PARTS}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}


def _fields(stored: dict[str, Any]) -> dict[str, Any]:
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in stored.items() if name not in _PARTS
    }


def dump_campaign(campaign: Campaign) -> dict[str, Any]:
    return {
        **_plain(campaign),
        "house": campaign.house._asdict(),
        "key": str(campaign.key),
        "forces": [{**_plain(force), "roster": [unit.to_dict() for unit in force.roster]} for force in campaign.forces],
        "kit": dump_kit(campaign.kit),
        "battle": dump_battle(campaign.battle) if campaign.battle else None,
    }


def load_campaign(book: Rulebook, stored: dict[str, Any]) -> Campaign:
    forces = [
        Force(**_fields(f), roster=tuple(unit_from_dict(book, unit) for unit in f["roster"])) for f in stored["forces"]
    ]
    battle = load_battle(book, stored["battle"]) if stored["battle"] else None
    house, kit = HouseRules(**stored["house"]), load_kit(stored["kit"])
    return Campaign(book, house, int(stored["key"]), forces, kit=kit, battle=battle, **_fields(stored))
