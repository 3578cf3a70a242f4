"""Results as tables of text, for the terminal and the report."""

from umpire_ai.arena.results import Pairing, Results, SeatScore, Standing

Table = list[list[str]]
"""The first row has the headings."""


def score_text(entry: Standing | Pairing | SeatScore) -> str:
    return f"{entry.score:.1%} ({100 * entry.low:.1f} to {100 * entry.high:.1f})" if entry.games else "-"


def heading(results: Results) -> str:
    played, planned = sum(each.games for each in results.pairings), results.games * len(results.pairings)
    stopped = f" The run has played only {played:,} of its {planned:,} games." if played < planned else ""
    return f"{results.game}: {results.games:,} games a pairing, from seed {results.seed}. Intervals are 95%.{stopped}"


def tables(results: Results) -> dict[str, Table]:
    standings = results.standings
    seats = [f"As {each.seat}" for each in standings[0].seats]
    return {
        "Standings": [["Policy", "Score", "Won", "Drawn", "Lost", "Rating"], *map(_standing_row, standings)],
        "By seat, and time": [["Policy", *seats, "ms a decision", "s a game"], *map(_seat_row, standings)],
        "Pairings": [
            ["Policy", "Against", "Score", *seats],
            *[[p.policy, p.opponent, score_text(p), *map(score_text, p.seats)] for p in results.pairings],
        ],
    }


def forfeits(results: Results) -> list[str]:
    return [
        f"{each.policy} forfeited {each.forfeits} of {each.games} games. In the first, it {each.first_forfeit}"
        for each in results.standings
        if each.forfeits
    ]


def as_text(results: Results) -> str:
    """Two policies have one pairing, which the standings already show."""
    shown = list(tables(results).values())[: 3 if len(results.pairings) > 1 else 2]
    return "\n\n".join([heading(results), *map(_aligned, shown), *forfeits(results)])


def _standing_row(each: Standing) -> list[str]:
    rating = f"{each.rating:+.0f} ({each.rating_low:+.0f} to {each.rating_high:+.0f})"
    return [each.policy, score_text(each), str(each.wins), str(each.draws), str(each.losses), rating]


def _seat_row(each: Standing) -> list[str]:
    times = [f"{1000 * each.seconds_per_decision:.2f}", f"{each.seconds_per_game:.2f}"]
    return [each.policy, *map(score_text, each.seats), *times]


def _aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
