"""Editing a game's data as a careless player might, and playing what comes of it."""

import json
import re
from copy import deepcopy

import umpire_ai as ua
from umpire_ai.registry.finding import GAMES, find

OPTIONS = {
    "race-for-the-rhine": {"placement": "quick"},
    "rhine-battle": {"placement": "quick"},
    "race-for-victory": {},
    "christmas-on-the-rhine": {},
    "toppling-the-reich": {},
}
NUMBERS = (-1, 0, 1, 2, 3, 4, 6, 8, 12, 20, 24, 40, 48, 96, 99, 100, 300, 1000, 10_000, 10**20)
STRAYS = ("", " ", "{0} {x}", "<b>[/é]", "A1", "\n", 1.5, float("inf"), True, 7, [], [[]], {}, {"x": 1})
LABEL = re.compile(r"\b[A-Z]{1,2}[0-9]{1,2}\b")


def shipped(game):
    data = find(GAMES, game).data_files
    return {name: {"version": data.migrations.version} | each for name, each in json.loads(data.shipped()).items()}


def write(folder, files):
    for name, document in files.items():
        text = "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in document.items())
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return folder


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


def mutate(files, rng):
    """Change one thing in place, and say what."""
    keys = [rng.choice(list(files))]
    holder, value = files, files[keys[0]]
    while isinstance(value, dict | list) and value and (len(keys) == 1 or rng.random() < 0.85):
        keys.append(rng.choice(_keys(value)))
        holder, value = value, value[keys[-1]]
    key, roll = keys[-1], rng.random()
    if roll < 0.12:
        del holder[key]
        return keys, "removed"
    if roll < 0.2:
        if isinstance(holder, list):
            holder.append(deepcopy(value))
        else:
            holder[key + "x"] = holder.pop(key) if roll < 0.16 else deepcopy(value)
        return keys, "repeated or renamed"
    like = holder[rng.choice(_keys(holder))]
    holder[key] = deepcopy(rng.choice(STRAYS) if roll < 0.28 else like if roll < 0.36 else _edited(value, files, rng))
    return keys, holder[key]


def _keys(holder):
    return list(holder) if isinstance(holder, dict) else range(len(holder))


def _edited(value, files, rng):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice([value + 1, value - 1, 2 * value, rng.choice(NUMBERS), rng.choice(NUMBERS)])
    if not isinstance(value, str) or not value:
        return type(value)()
    if labels := LABEL.findall(value):
        return value.replace(rng.choice(labels), rng.choice("ABCDEFGHIJKLMNOPQT") + str(rng.randint(1, 16)), 1)
    if rng.random() < 0.5:
        return rng.choice([word for words in _fellows(files, value) for word in words] or [value])
    place = rng.randrange(len(value))
    letter = rng.choice("0123456789" if value[place].isdigit() else value + "~")
    return value[:place] + letter * rng.choice([1, 1, 1, 0, 2]) + value[place + 1 :]


def _fellows(value, word):
    """Each set of keys, and each column of a table of tables, that has the word in it."""
    if not isinstance(value, dict | list):
        return
    parts = [value[key] for key in _keys(value)]
    rows = [part for part in parts if isinstance(part, dict)]
    if word in value:
        yield list(value)
    for column in dict.fromkeys(key for row in rows for key in row if row[key] == word):
        yield [row[column] for row in rows if column in row]
    for part in parts:
        yield from _fellows(part, word)


def play(game, players, seed, decisions, look_every=25):
    """As front-ends and learners do: with a journal, boards, tensors, samples and stored states."""
    state = game.new_state(seed, journal=[])
    policies = [ua.load_policy(name, seed) for name in players]
    for number in range(decisions):
        if state.is_over:
            assert len(state.returns()) == len(game.seats) and state.outcome
            break
        view = state.view(state.to_move)
        assert 0 <= min(view.legal_actions()) <= max(view.legal_actions()) < game.num_actions
        if number % look_every == 0:
            view.board().to_svg()
            assert view.tensor().shape == game.tensor_shape and abs(game.potential(view)) < 10
            assert view.sample(seed).legal_actions() == view.legal_actions()
            game.state_from_dict(json.loads(json.dumps(state.to_dict())))
        state.apply(policies[-1 if view.seat == len(game.seats) - 1 else 0].act(view))
    return state
