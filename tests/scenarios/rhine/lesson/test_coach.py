"""The lesson, and what its coach says."""

import re

import pytest

import umpire_ai as ua
from benchmarks.lesson import learn
from scenarios.rhine.design import library
from scenarios.rhine.games.battle import RhineBattle

LESSON = RhineBattle.lesson["options"]


def started(seed=1):
    match = ua.Match(ua.load_game("rhine-battle", **LESSON), seed, [None, "regular"])
    match.advance()
    return match


def give(match, *labels):
    for label in labels:
        match.apply(next(each.action for each in match.state.view(0).board().choices if label in each.label))
        match.advance()


def test_a_learner_who_follows_the_coach_meets_every_subject_and_wins():
    endings = [learn(seed)[1][-1].subjects for seed in range(1, 13)]
    assert all(list(each) == ["Moving", "Detection", "Fire", "Assault", "Winning"] for each in endings)
    assert sum(all(each.values()) for each in endings) >= 11


@pytest.mark.parametrize("seed", range(4))
def test_it_has_whole_sentences_and_a_legal_order_for_a_learner_who_strays(seed):
    match, said = learn(seed, straying=25 * (seed + 1))
    assert all(re.fullmatch(r"[A-Z0-9][^{}]*[.!]", text) for each in said for text in (each.news, each.advice) if text)
    assert not any("None" in each.news + each.advice for each in said)
    won = match.state.outcome.winners == (0,)
    assert (said[-1].subjects["Winning"], "You won" in said[-1].news) == (won, won)


def test_what_it_says_of_a_shot_is_what_the_dice_did():
    match, checked = started(), 0
    while (advice := match.coaching(0)).action is not None:
        told = len(match.journal(0))
        match.apply(advice.action)
        match.advance()
        events = match.journal(0)[told:]
        if events and events[0].kind == "fire" and (said := re.match(r"(\d+) hits?,", match.coaching(0).news)):
            assert int(said[1]) == int(re.search(r"(\d+) hits?\.$", events[0].text)[1])
            checked += 1
    assert checked


def test_it_answers_an_order_of_the_learners_own_and_forgets_it_after_an_undo(tmp_path):
    match = started()
    give(match, "Order Rifle Platoon")
    before = match.coaching(0)
    give(match, "at the double")
    assert "went at the double" in match.coaching(0).news
    match.save(tmp_path / "lesson.umpire")
    loaded = ua.Match.load(match.path)
    assert loaded.coaching(0) == match.coaching(0)
    loaded.undo(0, force=True)
    assert loaded.coaching(0) == before


def test_a_learner_who_does_nothing_is_hurried_and_told_why_they_lost():
    match, said = started(), []
    while not match.state.is_over:
        said.append(match.coaching(0).advice)
        choices = match.state.view(0).board().choices
        match.apply(next((each for each in choices if each.group == "Done"), choices[0]).action)
        match.advance()
    assert any(text.startswith("Hurry: you have 1 turn left") for text in said)
    assert "Time ran out" in match.coaching(0).news


def test_a_concession_ends_the_lesson():
    match = started()
    match.concede(0)
    assert (match.coaching(0).news, match.coaching(0).action) == ("You conceded, which ends a game at once.", None)


@pytest.mark.rule("RFR-15.1")
def test_it_says_the_same_wherever_the_germans_hide(tmp_path):
    text = library.find(library.LESSON).read_text(encoding="utf-8")
    (moved := tmp_path / "moved.toml").write_text(text.replace('at = "K8"', 'at = "B8"'), encoding="utf-8")
    match, other = (
        started(),
        ua.Match(ua.load_game("rhine-battle", **LESSON | {"scenario": moved}), 1, [None, "regular"]),
    )
    assert other.coaching(0) is None
    other.advance()
    for _ in range(5):
        said = match.coaching(0)
        assert match.game.coach(other.state.view(0), other.journal(0)) == said
        match.apply(said.action)
        other.apply(said.action)
    assert match.coaching(1) is None


def test_it_is_not_among_the_scenarios_and_no_file_takes_its_name(tmp_path):
    (tmp_path / "first-lesson.toml").write_text('title = "Mine"', encoding="utf-8")
    assert [name for name in library.named_files(tmp_path) if "lesson" in name] == ["my-first-lesson"]
