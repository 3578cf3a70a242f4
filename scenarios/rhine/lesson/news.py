"""What the coach makes of the events since the learner's last order."""

from collections.abc import Callable, Sequence
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.mission.key_ground import place_name
from scenarios.rhine.lesson.plan import farm_in
from umpire_ai import Event
from umpire_ai.toolkit import counted

MOST_REMARKS: Final = 2
# The rules cited by the events that begin with an order of the learner's.
_ORDERS: Final = {
    "move": ("BAT-2.1", "BAT-2.3"),
    "fire": ("BAT-3.1",),
    "assault": ("BAT-4.2",),
    "dig_in": ("BAT-2.5",),
    "smoke": ("BAT-5.5",),
}
# By the rule that revealed a platoon.
_FINDS: Final = {
    "RFR-15.6": "A detection test has found {}.",
    "RFR-15.7": "A detection test has found {}, though that takes a 6 in buildings.",
    "RFR-17.3": "{} gave itself away. Hidden troops risk that in every turn that your weapons have them in range.",
    "RFR-17.4": "{} gave itself away. That gets likelier with each turn that your weapons have it in range.",
    "RFR-17.5": "{} was hidden until it acted. Whoever fires or moves is seen for good.",
    "BAT-12.2": "{} had to show itself, to keep you from taking the farm.",
    "BAT-2.9": "An ambush! You walked into {}. Stop beside a likely hiding place, and not in it.",
}


class Story:
    """The Allies' journal. `recent` begins with their last order."""

    def __init__(self, known: Battle, journal: Sequence[Event]) -> None:
        self.known, self.journal = known, journal
        self._own = {platoon.tag for platoon in known.allies}
        self._platoons = {platoon.tag: platoon for platoon in known.allies + known.germans}
        orders = [
            n for n, event in enumerate(journal) if self.is_own(event) and event.rule in _ORDERS.get(event.kind, ())
        ]
        self._start = max(orders, default=0)
        self.recent = journal[self._start :]

    def is_own(self, event: Event) -> bool:
        return event.data.get("platoon") in self._own

    def ever(self, kind: str, own: bool) -> list[Event]:
        return [event for event in self.journal if event.kind == kind and self.is_own(event) == own]

    def lately(self, kind: str, own: bool) -> list[Event]:
        return [event for event in self.recent if event.kind == kind and self.is_own(event) == own]

    def is_new(self, kind: str, own: bool) -> bool:
        """Whether all such events are recent ones."""
        return len(self.ever(kind, own)) == len(self.lately(kind, own))

    def platoon(self, event: Event, key: str = "platoon") -> Platoon:
        return self._platoons[event.data[key]]

    def name(self, event: Event, key: str = "platoon") -> str:
        return called(self.platoon(event, key))

    def killed_after(self, event: Event) -> int:
        """The teams that the event's target lost to it."""
        following = self.journal[next(n for n, each in enumerate(self.journal) if each is event) + 1 :][:1]
        return sum(each.data["destroyed"] for each in following if each.kind == "casualties")


def called(platoon: Platoon) -> str:
    return f"{'your' if platoon.side == ALLIES else 'the'} {platoon.name}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def news_in(story: Story) -> str:
    remarks = [sentence(text) for remark in _REMARKS if (text := remark(story))]
    return " ".join(remarks[:MOST_REMARKS])


def last_news_in(story: Story) -> str:
    """How the battle came to its end."""
    return " ".join(sentence(text) for text in (_assault(story), _gone(story)) if text)


def _mission(story: Story) -> str:
    if story.is_own(story.recent[0]) or story.known.turn > 1:
        return ""
    farm = place_name(story.known, farm_in(story.known))
    return f"your mission is to take {farm}. In each turn you move, then shoot, then assault."


def _assault(story: Story) -> str:
    if driven := story.lately("repelled", own=True):
        return f"defensive fire drove {story.name(driven[-1])} back. A charge is safest against a pinned enemy."
    if charge := story.lately("assault", own=False):
        return f"{story.name(charge[-1])} charged you. The Germans play by the same rules."
    if blows := story.lately("melee", own=True):
        killed = counted(sum(map(story.killed_after, blows)), "team")
        answer = " The enemy passed a motivation test, and struck back." * bool(story.lately("melee", own=False))
        return f"{story.name(blows[0])} got through the defensive fire, and killed {killed} in close combat.{answer}"
    return ""


def _gone(story: Story) -> str:
    for own in (True, False):
        fled = [event for event in story.lately("platoon_morale", own) if not event.data["passed"]]
        lesson = "Lose two of your three platoons, and company morale loses you the battle." * own
        if fled:
            return (
                f"{story.name(fled[-1])} fell below half strength, failed a motivation test and fled. {lesson}".strip()
            )
        if destroyed := story.lately("destroyed", own):
            return f"{story.name(destroyed[-1])} is destroyed. {lesson}".strip()
    return ""


def _found(story: Story) -> str:
    found = story.lately("reveal", own=False)
    if not found:
        unseen = story.lately("detection_test", own=True) and not story.lately("fire", own=True)
        return "You spotted nobody, but the test itself shows that hidden Germans are near." if unseen else ""
    where = [f"{story.name(event)} at {event.data['hex']}" for event in found]
    first = _FINDS.get(found[0].rule or "", "You have found {}.").format(where[0])
    return first + "".join(f" You have also found {each}." for each in where[1:])


def _shot(story: Story) -> str:
    shot = story.recent[0]
    if shot.kind != "fire" or story.lately("turn", own=False):
        return ""
    hits, killed, target = shot.data["hits"], story.killed_after(shot), story.platoon(shot, "target")
    told = (
        f"{counted(hits, 'hit') if hits else 'No hits'}, and {counted(killed, 'team') if killed else 'nobody'} killed."
    )
    if not target.on_table:
        return ""
    if story.lately("pinned", own=False):
        return f"{told} But {called(target)} is pinned: it cannot advance, and fires far fewer dice."
    if not story.is_new("fire", own=True):
        return told
    if target.gone_to_ground and target.dug_in:
        return f"{told} It is concealed and gone to ground, so it is hard to hit."
    if target.fired and target.dug_in:
        return f"{told} It has fired, so it is not gone to ground, but in bulletproof cover few hits kill."
    return f"{told} The journal shows every die."


def _trouble(story: Story) -> str:
    if pinned := [event for event in story.lately("pinned", own=True) if story.platoon(event).pinned]:
        return f"{story.name(pinned[-1])} is pinned. It tries to rally as each of your turns begins."
    if bailed := [event for event in story.lately("casualties", own=True) if story.platoon(event).bailed]:
        return f"a crew of {story.name(bailed[-1])} has bailed out. The tank is not lost: they may remount next turn."
    if bogged := [event for event in story.lately("bogging", own=True) if event.data["bogged"]]:
        return f"a tank of {story.name(bogged[-1])} has bogged. Keep vehicles to roads and open ground."
    if losses := [event for event in story.lately("casualties", own=True) if event.data["destroyed"]]:
        lost = sum(event.data["destroyed"] for event in losses)
        return f"you lost {counted(lost, 'team')}. A platoon fights on until it is below half strength."
    return ""


def _own_idea(story: Story) -> str:
    """An order that the coach never gives."""
    order = story.recent[0]
    if story.lately("turn", own=False) or not story.is_own(order):
        return ""
    if order.kind == "move" and story.platoon(order).doubled:
        return f"{story.name(order)} went at the double. That is quick, but it cannot fire, and is easier to hit."
    ideas = {
        "dig_in": "Digging in is for holding ground. Today you have ground to take.",
        "smoke": "Smoke makes both sides harder to hit, but it pins nobody.",
    }
    return ideas.get(order.kind, "")


def _test(story: Story) -> str:
    if not (story.lately("detection_test", own=True) and story.is_new("detection_test", own=True)):
        return ""
    return (
        "Your move ended with a detection test: the umpire rolls in secret whenever hidden Germans have you in range."
    )


def _rallied(story: Story) -> str:
    rallied = [event for event in story.lately("rally", own=False) if not story.platoon(event).pinned]
    return f"{story.name(rallied[-1])} has rallied, so you must pin it again before you charge." if rallied else ""


def _farm(story: Story) -> str:
    claims = story.lately("key_ground", own=False)
    return "You are at the farm, but it is not yours while any Germans are at it too." if claims else ""


_REMARKS: Final[tuple[Callable[[Story], str], ...]] = (
    _mission, _test, _assault, _gone, _found, _shot, _own_idea, _trouble, _rallied, _farm,
)  # fmt: skip
