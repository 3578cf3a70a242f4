"""Each game's glossary agrees with its rule pages."""

import re
from collections import Counter

import pytest

import umpire_ai as ua
from umpire_ai.files.glossary import read_glossary
from umpire_ai.registry.finding import GAMES, find
from umpire_ai.web.rule_pages import rules_in

NAMES = ("rhine-battle", "race-for-the-rhine", "christmas-on-the-rhine", "race-for-victory", "toppling-the-reich")
# Figures that a term takes from a table or a paragraph of the page, and not from a rule that it cites.
FROM_ELSEWHERE = {"assault": {"2"}, "firepower": {"3", "6"}, "PIAT": {"3"}, "exchange": {"1", "2"}}
FROM_ELSEWHERE |= {"column shift": {"2", "3"}, "cover": {"6"}}


def figures(text):
    return set(re.findall(r"\d[\d,]*\d|\d", text))


@pytest.mark.parametrize("name", NAMES)
def test_a_terms_figures_are_those_of_the_rules_that_it_cites(name):
    game = find(GAMES, name)
    rules = {rule.id: " ".join(part.text for part in rule.parts) for rule in rules_in(game.rule_pages)}
    terms = read_glossary(game.glossary)
    assert len(terms) >= 20
    strays = {}
    for term in terms:
        assert term.rules, term.name
        cited = " ".join(rules[rule] for rule in term.rules)
        if extra := figures(term.means) - figures(cited) - FROM_ELSEWHERE.get(term.name, set()):
            strays[term.name] = extra
    assert strays == {}


@pytest.mark.parametrize("name", NAMES)
def test_no_spelling_stands_for_two_terms(name):
    counts = Counter(word for term in read_glossary(find(GAMES, name).glossary) for word in term.spellings)
    assert [word for word, count in counts.items() if count > 1] == []


def test_a_faulty_term_is_named(tmp_path):
    (path := tmp_path / "terms.toml").write_text('[pinned]\nmeaning = "Heads down."\n', encoding="utf-8")
    with pytest.raises(ua.DataError, match=r"The term 'pinned' in .*terms.toml: means is missing"):
        read_glossary([path])
