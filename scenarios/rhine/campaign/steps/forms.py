"""What a player may type in: a platoon's name."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from scenarios.rhine.battle.rules.sight import letters
from scenarios.rhine.campaign.position import OVER, Campaign, Force
from scenarios.rhine.forces.roster import LONGEST_NAME, name_fault
from umpire_ai import FormError
from umpire_ai.toolkit import did_you_mean
from umpire_ai.toolkit.data import validated


class Rename(BaseModel):
    """Give one of your platoons a new name."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    platoon: str = Field(max_length=LONGEST_NAME, description="Its counter's id, or else its present name.")
    name: str = Field(min_length=1, max_length=LONGEST_NAME)


RENAME_SCHEMA = Rename.model_json_schema()


def unit_id(slot: int) -> str:
    return "P" + letters(slot)


def force_id(force: Force) -> str:
    return "F" + letters(force.seat)


def open_forms(campaign: Campaign, seat: int) -> dict[str, dict[str, Any]]:
    between_battles = campaign.battle is None and campaign.step != OVER
    return (
        {"rename": RENAME_SCHEMA}
        if between_battles and seat < campaign.german_seat and campaign.forces[seat].roster
        else {}
    )


def submit(campaign: Campaign, seat: int, form: str, data: Any) -> None:
    if form not in open_forms(campaign, seat):
        raise FormError(f"The form {form!r} is not open. An Allied seat may use 'rename' between battles.")
    entry, force = validated(Rename, data, "The rename form", FormError), campaign.forces[seat]
    names = [unit.name for unit in force.roster]
    wanted = entry.platoon.casefold()
    # Ids come first, so that no name can keep a front-end from addressing a platoon.
    slots = [slot for slot in range(len(names)) if wanted == unit_id(slot).casefold()]
    slots += [slot for slot, name in enumerate(names) if wanted == name.casefold()]
    if not slots:
        raise FormError(f"You have no platoon {entry.platoon!r}. {did_you_mean(entry.platoon, names)}")
    slot = slots[0]
    if fault := name_fault(entry.name, names[:slot] + names[slot + 1 :]):
        raise FormError(fault)
    force.replace_unit(slot, force.roster[slot]._replace(name=entry.name))
    campaign.tell("rename", "", f"The platoon {names[slot]} is renamed {entry.name}.", seat=seat, name=entry.name)
