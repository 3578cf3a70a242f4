import json

import pytest

import umpire_ai as ua
from tests.umpire_ai.match.review.games import second_try


def test_it_tells_the_same_in_words_and_as_json_and_tries_again(umpire, tmp_path):
    second_try(tmp_path / "lost.umpire")
    before = (tmp_path / "lost.umpire").read_bytes()
    run = umpire("review", "lost.umpire", "--effort", "0.01", "--json")
    found = json.loads(run.out)
    [mistake] = found["mistakes"]
    assert "Reviewing" in run.err and found["chances"][-1] == 0 and found["luck"] == [0, 0]
    words = umpire("review", "lost.umpire", "--effort", "0.01").out
    assert f"cost {mistake['cost']:.0%}" in words and mistake["played"] in words

    assert umpire("review", "lost.umpire", "--again", str(mistake["decision"]), "--save", "new.umpire").status == 0
    assert ua.Match.load(tmp_path / "new.umpire").state.view(0).decision == mistake["decision"]
    assert umpire("review", "lost.umpire", "--again", str(mistake["decision"]), "--save", "lost.umpire").status == 2
    assert (tmp_path / "lost.umpire").read_bytes() == before


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("", "The game is not over"),
        ("--seat germans", "secret until the game ends"),
        ("--effort 0", "--effort must be above 0"),
        ("--effort nan", "--effort must be above 0"),
        ("--again 3", "give both"),
    ],
)
def test_a_refusal_names_its_cause(umpire, tmp_path, more, cause):
    ua.Match(ua.load_game("christmas-on-the-rhine"), 1, [None, "doctrine"]).save(tmp_path / "new.umpire")
    run = umpire("review", "new.umpire", *more.split())
    assert run.status == 2 and cause in run.err and not run.out
