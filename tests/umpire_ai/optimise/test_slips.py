"""Slips that would otherwise give a wrong answer, or an error from deep inside."""

import networkx as nx
import pytest

from umpire_ai import UmpireError
from umpire_ai.optimise.placement import Approach
from umpire_ai.optimise.selection import Offer


def test_one_tag_is_not_searched_as_text():
    with pytest.raises(UmpireError, match="tags of 'gun' must be a set"):
        Offer("gun", 100, (1,), "anti-tank")


def test_an_approach_needs_a_directed_graph():
    with pytest.raises(UmpireError, match="to_directed"):
        Approach(nx.path_graph(2), [0], [1])
