"""`umpire review`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Final

import typer
from tqdm import tqdm

import umpire_ai as ua
from umpire_ai.cli.arguments import AsJson, seat_named
from umpire_ai.cli.commands.play import command_line
from umpire_ai.cli.output.streams import prints_to_stderr
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.match.players import seat_title
from umpire_ai.match.review import MOST_EFFORT, review
from umpire_ai.match.review.model import Mistake, Review
from umpire_ai.match.review.record import record_of, records_of, try_again

BAR: Final = 20


def review_save(
    file: Annotated[Path, typer.Argument(metavar="SAVE", help="A finished game, or a campaign with a battle over.")],
    seat: Annotated[str | None, typer.Option(metavar="NAME", help="Whose orders. By default, the person's.")] = None,
    battle: Annotated[int | None, typer.Option(metavar="N", help="Of a campaign. By default, the last.")] = None,
    effort: Annotated[float | None, typer.Option(metavar="X", help="Scales the playouts, and so the time.")] = None,
    again: Annotated[int | None, typer.Option(metavar="DECISION", help="Try again from there instead.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="The new save for --again.")] = None,
    game: Annotated[
        str | None, typer.Option(metavar="FILE.py:CLASS", help="The game, if it is not an installed one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Review a finished game. It shows how the game swung, what the dice did, and the costliest decisions."""
    if effort is not None and not 0 < effort <= MOST_EFFORT:
        raise ua.OptionError(f"--effort must be above 0 and at most {MOST_EFFORT}, not {effort:g}.")
    if (again is None) != (save is None) or (again is not None and as_json):
        raise ua.OptionError("To try again, give both --again DECISION and --save FILE, and leave out --json.")
    with prints_to_stderr(as_json), ua.Match.load(file, game=game) as match, match.guarded():
        reader = _reader(match, seat)
        record = record_of(match, reader, battle)
        if again is not None and save is not None:
            try_again(match, record, again).save(save)
            Terminal().say(f"The second try is in {save}. To play it: {command_line(['play', '--save', str(save)])}")
            return
        titles = [each.title for each in records_of(match, reader)]
        with tqdm(total=100, desc="Reviewing", leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:
            found = review(record, effort, lambda share, _: bar.update(int(100 * share) - bar.n))
    if as_json:
        Terminal().json(asdict(found) | {"battles": titles})
    else:
        Terminal().say(*_lines(found), *_others(titles))


def _reader(match: ua.Match, name: str | None) -> int:
    seats, owners = match.game.seats, match.owners
    seat = min(owners, default=0) if name is None else seat_named(name, seats)
    if owners and seat not in owners and not match.state.is_over:
        raise ua.OptionError(f"What {seats[seat]} has seen is secret until the game ends. Leave out --seat.")
    return seat


def _change(share: float) -> str:
    return f"{share:+.0%}" if round(100 * share) else "0%"


def _lines(found: Review) -> list[str]:
    lines = [f"{found.title}: the chance of winning for {seat_title(found.seats[found.seat])}", *found.notes, ""]
    lines.append(f"{'':9}{'Chance':{BAR + 7}}" + " Dice  Orders" * found.judged)
    for turn, chance in zip((None, *found.turns), found.chances, strict=True):
        when = f"{found.period.capitalize()} {turn.turn}" if turn else "Start"
        row = f"{when:9}{chance:4.0%} |{'#' * round(BAR * chance):{BAR}}|"
        lines.append(row + (f"{_change(turn.dice):>5}{_change(turn.orders):>8}" if turn and found.judged else ""))
    if not found.judged:
        return lines
    lucks = [f"{seat_title(name)} {_change(luck)}" for name, luck in zip(found.seats, found.luck, strict=True)]
    lines += ["", f"Luck: {', '.join(lucks)}."]
    lines += [f"  {_change(roll.swing):>4} in {found.period} {roll.turn}: {roll.text}" for roll in found.rolls]
    lines += ["", "The costliest decisions, by what was known then:" if found.mistakes else _NO_MISTAKES]
    for number, mistake in enumerate(found.mistakes, 1):
        lines += _mistake_lines(number, mistake, found.period)
    return lines + ["", "To try again from one, add: --again DECISION --save FILE"] * bool(found.mistakes)


_NO_MISTAKES: Final = "No decision was shown to be a mistake."


def _mistake_lines(number: int, mistake: Mistake, period: str) -> list[str]:
    when = f"{period} {mistake.turn}" if mistake.turn else "the set-up"
    return [
        f"{number}. Decision {mistake.decision}, in {when}, cost {mistake.cost:.0%}.",
        f"   Played ({mistake.chance:.0%}): {mistake.played}.",
        f"   Better ({mistake.chance + mistake.cost:.0%}): {mistake.better}. {mistake.reason}".rstrip(),
        *[f"   {mistake.remark}"] * bool(mistake.remark),
    ]


def _others(titles: list[str]) -> list[str]:
    listed = [f"  {number}  {title}" for number, title in enumerate(titles, 1)]
    return ["", "Choose a battle with --battle N:", *listed] if len(titles) > 1 else []
