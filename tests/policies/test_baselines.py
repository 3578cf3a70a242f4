from collections import Counter
from dataclasses import replace

import pytest

import umpire_ai as ua
from policies.baselines import RandomPolicy
from tests.toy import Known, Toy

VIEW = replace(Toy().new_state(0).view(0), known=Known(scout=9))


@pytest.mark.parametrize("varied", ["seed", "decision"])
def test_each_legal_action_is_equally_likely(varied):
    if varied == "seed":
        picks = Counter(RandomPolicy(seed).act(VIEW) for seed in range(6000))
    else:
        picks = Counter(RandomPolicy().act(replace(VIEW, decision=number)) for number in range(6000))
    assert sorted(picks) == VIEW.legal_actions()
    assert len(picks) == 6
    assert all(900 < count < 1100 for count in picks.values())


def test_asking_again_gives_the_same_action():
    policy = RandomPolicy(3)
    assert {policy.act(VIEW) for _ in range(20)} == {RandomPolicy(3).act(VIEW)}


def test_it_refuses_a_view_with_nothing_to_decide():
    with pytest.raises(ua.IllegalActionError, match="another seat"):
        RandomPolicy().act(Toy().new_state(0).view(1))
