"""Whole games, read as a player reads them: no programmer's words, and always how to win or why it ended."""

import random
import re
from functools import cache

import pytest

import umpire_ai as ua
from umpire_ai.toolkit import with_article

GAMES = {
    "breakthrough": ("rhine-battle", {"placement": "quick", "prepared": True}),
    "defence": ("rhine-battle", {"placement": "quick", "mission": "defence"}),
    "rearguard": ("rhine-battle", {"placement": "quick", "mission": "rearguard", "sector": "infantry"}),
    "campaign": ("race-for-the-rhine", {"placement": "quick"}),
    "christmas": ("christmas-on-the-rhine", {}),
    "race": ("race-for-victory", {"turn_limit": 3}),
    "toppling": ("toppling-the-reich", {"turn_limit": 2}),
}
SLIPS = {
    "a value of the language": r"\b(None\b(?! of)|null|undefined|NaN|nan|True|False|inf)\b",
    "an identifier": r"\w_\w|\b(force-\d|[Ii]smcts)\b",
    "a template or a repr": r"[{}]|\[['\"]|\(['\"]|<\w+[ .>]",
    "a name in lower case": r"\b(allies|allied|germans?|americans?|british|nato|soviets?)\b",
    "the wrong article": r"\b[Aa] (?!us[eu]|uni|one\b)([aeio]|u[a-z]|8)|\b[Aa]n [b-df-gj-np-tv-z]",
    "one of a plural": r"(?<![\d.,#/-])\b1 (hexes|dice|teams|steps|points|platoons|units|hits|days|turns|villages)\b",
    "several of a singular": r"(?<![\w.,+-])([2-9]|0) (hex|die|team|step|platoon|unit|Sherman|rifle|pioneer)[.,;]",
    "two numbers run together": r"(?<![\w.,+-])\d+ \d[\d.]*(cm|mm|-pdr)",
    "stray punctuation": r"[a-z]\.\.(?!\.)|\w [,.;:](?!\d)|  |\(\)|[,;:]$|\+0 victory|\b(\w+) \1\b(?<!had had)",
    "a turn before the first": r"\b([Tt]urn|[Rr]ound|[Dd]ay):? 0\b",
}


def slips_in(text):
    return [name for name, pattern in SLIPS.items() if re.search(pattern, text)]


def words_on(board):
    yield from (board.title, board.prompt)
    yield from (f"{name}: {value}" for panel in board.panels for name, value in panel.rows)
    yield from (words for choice in board.choices for words in (choice.label, choice.hint, choice.warning))
    yield from (words for counter in board.counters for words in (counter.name, counter.note))
    if board.victory:
        yield from (board.victory.aim, board.victory.standing, *(part for term in board.victory.terms for part in term))


@cache
def played(key):
    """The finished match, and some of the boards that each seat saw. One order in eight is given at random."""
    name, options = GAMES[key]
    game, chance, boards = ua.load_game(name, **options), random.Random(1), []
    journal, doctrine = [], ua.load_policy("doctrine")
    state = game.new_state(1, journal)
    while not state.is_over:
        view = state.view(state.to_move)
        if view.decision < 2 or chance.random() < 0.04:
            boards += [state.view(seat).board() for seat in range(len(game.seats))]
        state.apply(chance.choice(view.legal_actions()) if chance.random() < 1 / 8 else doctrine.act(view))
    return state, [event for event in journal if event.seen_by], boards


@pytest.mark.parametrize(
    "text",
    [
        "Give at least one seat to a person, as null in players.",
        "Victory for germans: allied morale.",
        "The Germans are from a infantry division.",
        "Played by Ismcts",
        "Pioneers loses 3 pioneer.",
        "It loses 2 2cm FlaK.",
        "The reason is key_ground_taken.",
        "The Rhine is 1 hexes away.",
        "Turn: 0 of 5 to 8",
    ],
)
def test_the_scan_finds_known_slips(text):
    assert slips_in(text)


@pytest.mark.parametrize("key", GAMES)
def test_no_programmers_words_reach_a_player(key):
    state, events, boards = played(key)
    shown = {words for board in [*boards, state.view(0).board()] for words in words_on(board)}
    shown |= {line for event in events for line in event.text.splitlines()} | {state.outcome.text}
    assert len(shown) > 100
    assert {text: slips for text in shown if (slips := slips_in(text))} == {}


@pytest.mark.parametrize("key", GAMES)
def test_every_board_says_how_to_win_and_the_last_says_why_it_ended(key):
    state, _, boards = played(key)
    for board in boards:
        assert 0 < len(board.victory.aim) <= 90
        assert 0 < len(board.victory.standing) <= 90
        assert any(rule.startswith("You win") for rule, _ in board.victory.terms)
        assert all(choice.confirm == bool(choice.warning) for choice in board.choices)
    last = state.view(0).board()
    assert last.victory is None
    assert len(state.outcome.text.split()) >= 7
    assert state.outcome.text in last.prompt


def test_the_match_names_seats_and_players_in_words():
    match = ua.Match(ua.load_game("christmas-on-the-rhine"), 1, [None, "random"])
    with pytest.raises(ua.UndoError, match="nothing for the Americans to undo"):
        match.undo(0)
    match.set_player(1, "ismcts")
    match.concede(0)
    handed, conceded, result = [event.text for event in match.journal(0)[-3:]]
    assert handed == "The computer (Tree search) now plays the Germans."
    assert conceded == "The game is conceded by the Americans."
    assert result.startswith("Victory for the Germans. The game was conceded by the Americans.")


def test_the_article_goes_by_the_sound():
    words = ["an infantry team", "a US company", "a unit", "an 800-point", "an 18-pdr", "a 1,100-point", "an MG nest"]
    assert [with_article(each.split(" ", 1)[1]) for each in words] == words
