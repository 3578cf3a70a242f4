import tomllib
from pathlib import Path

import pytest

from umpire_ai.files.documents import Lines

TEXT = '''# a = "comment [
title = """
not = a key \\""" ]
"""
"odd.\\u00e9" = 'it"s # no comment'
a.b = 1.5
rows = [
  "x,]", # one
  [1,
   2],
  { id = 'y', when = 1979-05-27 07:32:00, deep = { z = 3 } },
]

[[unit]]
name = "first"
[[ unit ]]
name = "second"
[unit.gun]
range = 4
'''


@pytest.mark.parametrize(
    ("keys", "line"),
    [(("title",), 2), (("not",), None), (("odd.é",), 5), (("a", "b"), 6), (("rows", 0), 8), (("rows", 1, 1), 10),
     (("rows", 2, "deep", "z"), 11), (("unit", 0, "name"), 15), (("unit", 1, "name"), 17),
     (("unit", 1, "gun", "range"), 19), (("unit", 1, "absent"), 16)],
)  # fmt: skip
def test_a_value_is_found_on_its_line(keys, line):
    assert tomllib.loads(TEXT)
    assert Lines(TEXT).of(keys) == line


def words_in(value, keys=()):
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from words_in(part, (*keys, key))
    elif isinstance(value, str) and '"' not in value:
        yield keys, value.partition("\n")[0]


def test_every_shipped_word_is_on_the_line_given():
    paths = list(Path(__file__).parents[3].glob("scenarios/*/data/*.toml"))
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        lines, rows = Lines(text), text.splitlines()
        for keys, word in words_in(tomllib.loads(text)):
            assert word in rows[lines.of(keys) - 1], (path, keys)
