"""Which rules a roll has applied."""

from typing import Final

from scenarios.toppling.adjudicator.working import Modifiers

# By a modifier's name. A month's modifier has the month's name, so each roll gives its own rule for those.
_RULES: Final = {
    "Westwall captured": "TTR-16", "Allies east of the Rhine": "TTR-17",
    "Westwall hex held": "TTR-27", "hex east of the Rhine held": "TTR-27",
    "Allied lead": "TTR-28", "German lead": "TTR-28",
    "engineers": "TTR-41 TTR-42", "ASP": "TTR-43", "Antwerp": "TTR-44",
    "bridge": "TTR-49", "city": "TTR-49", "leader": "TTR-49", "paratroop": "TTR-49",
    "oversupplied": "TTR-50",
}  # fmt: skip


def cited(modifiers: Modifiers, otherwise: str = "") -> str:
    """The ids for these modifiers, each once and after a space. `otherwise` is for any that is not listed."""
    return "".join([f" {rule}" for rule in sorted({_RULES.get(name, otherwise) for name, _ in modifiers})])
