"""What a lesson's coach tells its learner."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Coaching:
    """A coach is a function of a seat's view and journal alone, so it keeps up through undos and reloads."""

    subjects: dict[str, bool]
    """What the lesson teaches, in order, and whether the learner has met each."""
    subject: str
    """The one that is being taught now."""
    news: str
    """What has just happened, and what to learn from it."""
    advice: str
    """What to do now, and why."""
    action: int | None = None
    """The legal action that follows the advice."""
