"""The defender's side of hidden placement: giving each piece a site of its own.

A spot is one site for one kind of piece. All spots are numbered in one run, kind after kind, so that one
array can hold a score for each.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final

import numpy as np
from numpy.typing import NDArray

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement.model import Layout, Piece
from umpire_ai.optimise.solver import SMALL_MODEL, UndecidedError, new_model, solve

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar

Floats = NDArray[np.float64]
# The spots taken, ascending.
Choice = tuple[int, ...]
# A layer and a site: room for one piece.
_Place = tuple[int, int]

_RESOLUTION: Final = 100_000
_EFFORT: Final = 0.1


class Siting:
    """The pieces grouped by kind, and the spots open to them."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.kinds = _kinds(pieces)
        counts, crowds = Counter(p.kind for p in pieces), Counter(p.layer for p in pieces)
        self.counts = [counts[kind.kind] for kind in self.kinds]
        self.spans: list[slice] = []
        self.places: list[_Place] = []
        for kind in self.kinds:
            self.spans.append(slice(len(self.places), len(self.places) + len(kind.sites)))
            self.places += [(kind.layer, site) for site in np.asarray(kind.sites).tolist()]
        # No piece need look further down its list than there are pieces in its layer.
        self._depths = [crowds[kind.layer] for kind in self.kinds]

    def noise(self, seed: int) -> Floats:
        """A number from 0 to 1 for each spot. Unlike a Generator's, these bits are the same in any numpy."""
        bits = np.random.PCG64(derive_seed(seed, "siting")).random_raw(len(self.places))
        return np.asarray(bits / 2.0**64, dtype=np.float64)

    def picking_order(self, scores: Floats) -> list[int]:
        """The kinds' indices, starting with the one whose site matters most."""
        stakes, sited = [0.0] * len(self.spans), [k for k, span in enumerate(self.spans) if span.stop > span.start]
        if firsts := [self.spans[k].start for k in sited]:
            spreads = np.maximum.reduceat(scores, firsts) - np.minimum.reduceat(scores, firsts)
            for k, spread in zip(sited, spreads.tolist(), strict=True):
                stakes[k] = spread
        return sorted(range(len(stakes)), key=lambda k: -stakes[k])

    def greedy(self, scores: Floats) -> Choice:
        """A good choice with no solver. It fails only if the pieces cannot all be sited."""
        return self._pick(self._shortlists(scores), scores)

    def best(self, scores: Floats, seed: int) -> Choice:
        """The choice with the highest total score. CP-SAT settles it when kinds want the same sites."""
        shortlists = self._shortlists(scores)
        greedy = self._pick(shortlists, scores)
        ideal = [spots[:count] for spots, count in zip(shortlists, self.counts, strict=True)]
        regret = sum(scores[spots].sum() for spots in ideal) - scores[list(greedy)].sum()
        if regret <= 1e-6 * np.abs(scores).max(initial=0):
            return greedy
        # A spot that by itself loses more than the greedy choice does cannot be part of a better one.
        offered = [
            [s for s in spots if s in greedy or scores[s] >= scores[wanted[-1]] - regret]
            for spots, wanted in zip(shortlists, ideal, strict=True)
        ]
        try:
            solved = self._assign(offered, scores, seed)
        except UndecidedError:
            return greedy
        return max(greedy, solved, key=lambda choice: scores[list(choice)].sum())

    def layout(self, choice: Choice) -> Layout:
        spots = iter(choice)
        sites = {
            kind.kind: [self.places[next(spots)][1] for _ in range(count)]
            for kind, count in zip(self.kinds, self.counts, strict=True)
        }
        return tuple(sites[piece.kind].pop(0) for piece in self.pieces)

    def choice(self, layout: Layout) -> Choice:
        """The inverse of `layout`."""
        if len(layout) != len(self.pieces):
            raise UmpireError(f"A layout has {len(layout)} sites for {len(self.pieces)} pieces.")
        spans = {kind.kind: span for kind, span in zip(self.kinds, self.spans, strict=True)}
        spots = []
        for piece, site in zip(self.pieces, layout, strict=True):
            span = spans[piece.kind]
            try:
                spots.append(self.places.index((piece.layer, site), span.start, span.stop))
            except ValueError:
                raise UmpireError(f"Hex {site} is not one of the sites of {piece.kind!r}.") from None
        return tuple(sorted(spots))

    def _shortlists(self, scores: Floats) -> list[list[int]]:
        """Each kind's best spots, best first."""
        return [
            (np.argsort(-scores[span])[:depth] + span.start).tolist()
            for span, depth in zip(self.spans, self._depths, strict=True)
        ]

    def _pick(self, shortlists: list[list[int]], scores: Floats) -> Choice:
        held: dict[_Place, tuple[int, int]] = {}

        def settle(k: int, tried: set[_Place]) -> bool:
            """Give a piece of kind k its best free spot, or else one whose holder can move on."""
            for spot in shortlists[k]:
                if self.places[spot] not in held:
                    held[self.places[spot]] = k, spot
                    return True
            for spot in shortlists[k]:
                if (place := self.places[spot]) not in tried:
                    tried.add(place)
                    if settle(held[place][0], tried):
                        held[place] = k, spot
                        return True
            return False

        for k in self.picking_order(scores):
            if not all(settle(k, set()) for _ in range(self.counts[k])):
                kind = self.kinds[k]
                raise UmpireError(
                    f"The pieces cannot all be sited: no room is left for {kind.kind!r} in layer "
                    f"{kind.layer}. Offer more sites or fewer pieces."
                )
        return tuple(sorted(spot for _, spot in held.values()))

    def _assign(self, offered: list[list[int]], scores: Floats, seed: int) -> Choice:
        from ortools.sat.python.cp_model import LinearExpr

        model = new_model()
        taken = {spot: model.new_bool_var("") for spots in offered for spot in spots}
        for spots, count in zip(offered, self.counts, strict=True):
            model.add(LinearExpr.sum([taken[spot] for spot in spots]) == count)
        rivals: defaultdict[_Place, list[IntVar]] = defaultdict(list)
        for spot, variable in taken.items():
            rivals[self.places[spot]].append(variable)
        for variables in rivals.values():
            model.add_at_most_one(variables)
        gains = np.concatenate([scores[spots] - scores[spots].min() for spots in offered])
        model.maximize(LinearExpr.weighted_sum(list(taken.values()), _whole_numbers(gains)))
        solver = solve(model, seed=seed, effort=_EFFORT, **SMALL_MODEL)
        assert solver is not None, "the greedy choice is on offer"
        return tuple(sorted(spot for spot, variable in taken.items() if solver.value(variable)))


def _whole_numbers(gains: Floats) -> list[int]:
    return [round(gain) for gain in (gains * _RESOLUTION / gains.max()).tolist()]


def _kinds(pieces: Iterable[Piece]) -> list[Piece]:
    """The first piece of each kind, which stands for them all."""
    kinds: dict[str, Piece] = {}
    for piece in pieces:
        first = kinds.setdefault(piece.kind, piece)
        if piece.layer != first.layer or not all(
            ours is theirs or np.array_equal(np.asarray(ours), np.asarray(theirs))
            for ours, theirs in [(piece.sites, first.sites), (piece.toll, first.toll), (piece.merit, first.merit)]
        ):
            raise UmpireError(f"The pieces of kind {piece.kind!r} differ. Give each sort its own kind.")
    for kind in kinds.values():
        if len(set(kind.sites)) != len(kind.sites):
            raise UmpireError(f"The sites of {kind.kind!r} name a hex twice.")
    return list(kinds.values())
