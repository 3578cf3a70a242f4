"""The text env: every legal order can be read and given, replies are forgiven, and secrets are kept."""

import copy
import pickle
import random
import re
from statistics import mean
from types import SimpleNamespace

import pytest
from gymnasium.utils.env_checker import check_env

import umpire_ai as ua
from pathing import HexGrid
from umpire_ai import envs
from umpire_ai.envs.text.commands import last_line, meant_by, words_in

TOY = "tests.toy:Toy"
GRID = HexGrid(40, 26)
every_game = pytest.mark.parametrize("name", [*ua.list_games(), TOY])


def against_someone(name, seat):
    """Random Allies may wander through a campaign without giving the Germans a decision."""
    return envs.make_text(name, seat, "doctrine" if name == "race-for-the-rhine" else "random")


def prompts(env, seed, steps):
    """Each observation and its orders, in random play."""
    rng, (text, info) = random.Random(seed), env.reset(seed=seed)
    for _ in range(steps):
        yield text, info["orders"]
        text, _, over, _, info = env.step(rng.choice(info["orders"]))
        assert info["reply"] == "order"
        if over:
            return


def hexes_in(blocks):
    for block in blocks.split():
        first, last = (GRID.parse(label) for label in (block.split(":") * 2)[:2])
        for row in range(GRID.row(first), GRID.row(last) + 1):
            yield from (GRID.label(GRID.index(c, row)) for c in range(GRID.column(first), GRID.column(last) + 1))


def orders_read_from(text):
    """As a reader would take them from the list."""
    for line in re.findall(r"(?m)^- (.*)", text.partition("Your orders:")[2]):
        if many := re.fullmatch(r"([a-z ]+) (HEX|UNIT)(?: \(.*?\))?: (.*)", line):
            yield from (f"{many[1]} {each}" for each in (hexes_in if many[2] == "HEX" else str.split)(many[3]))
        else:
            yield line.partition(" = ")[0]


@pytest.fixture(scope="module")
def opening():
    """A battle at the first pick of its first Movement step."""
    env = envs.make_text("rhine-battle", opponent="random", company="british-armoured", terrain="open", light="day")
    text, info = env.reset(seed=1)
    while "Pick a platoon to move" not in text:
        text, _, _, _, info = env.step("done" if "done" in info["orders"] else info["orders"][0])
    return env


@pytest.fixture
def picking(opening):
    return copy.deepcopy(opening)


@pytest.fixture
def moving(picking):
    """The env with Ta picked, and a hex that it may move to."""
    orders = picking.step("select Ta")[4]["orders"]
    return picking, next(order for order in orders if order.startswith("move")).split()[1]


@every_game
def test_gymnasiums_checker(name):
    check_env(envs.make_text(name, 0, "random"), skip_render_check=True)


@every_game
@pytest.mark.parametrize("seat", [0, 1])
def test_the_text_lists_exactly_the_legal_orders_and_each_means_its_own_action(name, seat):
    env = against_someone(name, seat)
    for text, orders in prompts(env, 3, 25):
        assert sorted(orders_read_from(text)) == sorted(orders)
        assert len(set(orders)) == len(env.view.legal_actions())
        for command in env._commands[:: 1 + len(orders) // 6]:
            assert meant_by(words_in(last_line(command.text)), env._commands, env._board) == [command]


@every_game
@pytest.mark.parametrize("seat", [0, 1])
def test_the_text_is_the_same_in_every_world_that_the_seat_cannot_tell_apart(name, seat):
    env = against_someone(name, seat)
    for step, (text, _) in enumerate(prompts(env, 2, 21)):
        told = {event.text for event in env._journal if seat in event.seen_by}
        assert set(re.findall(r"(?m)^- (.*)", text.partition("Your orders:")[0])) <= told
        if step % 10 == 0:
            twin = copy.copy(env)
            twin._state = env.view.sample(step)
            twin._look(twin.view)
            assert twin._text(twin._state) == text


def test_the_news_has_the_seats_own_events_and_no_others():
    env = envs.make_text(TOY, 0, "random")
    env.step(env.reset(seed=1)[1]["orders"][0])
    text = env.step("search")[0] + env.step("news")[0]
    assert any("creeps" in event.text for event in env._journal)
    assert ("searches" in text, "creeps" in text, "moves to" in text) == (True, False, False)


def test_a_battle_played_in_words_is_the_same_battle_and_its_prompts_are_short():
    env, numbered, doctrine = envs.make_text("rhine-battle"), envs.make("rhine-battle"), ua.load_policy("doctrine")
    lengths, over = [len(env.reset(seed=4)[0])], False
    numbered.reset(seed=4)
    while not over:
        action = doctrine.act(env.view)
        text, reward, over, _, info = env.step(env.view.describe(action))
        assert (reward, over) == numbered.step(action)[1:3]
        lengths.append(len(text))
    assert env.view.to_dict() == numbered.view.to_dict()
    assert ("You won." in text, "You lost." in text) == (reward > 0, reward < 0)
    assert (info["orders"], 0 in info["outcome"].winners) == ([], reward > 0)
    assert mean(lengths) <= 2000


@pytest.mark.parametrize(
    "reply",
    [
        "MOVE {hex}",
        '"move {lower}".',
        "{hex}",
        "Move Ta to {hex}",
        "I'll move A Troop to {hex}!",
        "I could hold.\nBut the road is open.\n\n**Order:** `move {hex}`\n",
        "Thinking of hold...\n```text\nmove {hex}\n```",
        "<answer>move {hex}</answer>",
        "- move {hex} = because it is safe",
    ],
)
def test_a_reply_is_forgiven_its_dressing(moving, reply):
    env, hex_ = moving
    text, _, _, _, info = env.step(reply.format(hex=hex_, lower=hex_.lower()))
    assert info["reply"] == "order"
    assert re.search(rf"A Troop \(Ta\) .* to {hex_}\b", text)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("move N16", "not a legal order now. The nearest legal orders: move "),
        ("do not move to {hex}", "not a legal order"),
        ("move Tb to {hex}", "not a legal order"),
        ("Ta", "not a legal order"),
        ("move", "not a legal order"),
        ("", "such as: "),
        ("前進 \x00", "such as: "),
        ("move {hex} " * 100, "too long"),
        ("look zz", "No unit or hex is zz"),
        ("look at tb", "armour 6 front"),
        ("look {hex}", "- move {hex} = Move A Troop"),
        ("Map?", "from A1 in the north-west to AB16"),
    ],
)
def test_any_other_reply_is_answered_and_costs_nothing(moving, reply, answer):
    env, hex_ = moving
    before = env.view.to_dict()
    text, reward, terminated, truncated, info = env.step(reply.format(hex=hex_))
    assert answer.format(hex=hex_) in text
    assert (env.view.to_dict(), reward, terminated, truncated) == (before, 0, False, False)
    assert info["reply"] == ("question" if reply.startswith(("look", "Map")) else "mistake")
    assert answer.format(hex=hex_) not in env.step("hold")[0]


@pytest.mark.parametrize("reply", ["Ta move {}", "move ta to {}", "select Ta, then move to {}"])
def test_one_reply_may_pick_a_platoon_and_order_it(opening, moving, reply):
    (slow, hex_), quick = moving, copy.deepcopy(opening)
    assert quick.step(reply.format(hex_))[0] == slow.step(f"move {hex_}")[0]


def test_the_pick_stands_if_its_order_is_wrong(picking):
    text, _, _, _, info = picking.step("Ta move N16")
    assert 'You picked Ta. "move N16" is not a legal order' in text
    assert "hold" in info["orders"]


def test_an_agent_that_never_gives_an_order_still_finishes_its_game():
    env, replies, over = envs.make_text(TOY, 0, "random", patience=3, give_up=True), [], False
    env.reset(seed=1)
    while not over:
        text, reward, over, _, info = env.step("map" if len(replies) % 2 else "charge!")
        replies.append(info["reply"])
        assert ("Give an order now" in text) == (len(replies) % 3 == 2)
    assert [reply == "default" for reply in replies] == [False, False, True] * (len(replies) // 3)
    assert reward == env._state.returns()[0] != 0
    assert "gave up" not in info["outcome"].reason


def test_a_game_that_ends_before_the_seats_turn_takes_one_reply():
    env = envs.make_text(TOY, 1, SimpleNamespace(act=lambda view: view.legal_actions()[-1]), give_up=True)
    text, info = env.reset(seed=1)
    assert ("You won." in text, info["orders"]) == (True, ["done"])
    assert env.step("done")[1:3] == (1.0, True)


def test_a_pickled_env_goes_on_giving_the_news(moving):
    env, hex_ = moving
    assert pickle.loads(pickle.dumps(env)).step(hex_)[0] == env.step(hex_)[0]


def test_mistakes_of_the_program_are_errors(picking):
    for action in (3, None, "x" * 1_000_001):
        with pytest.raises(ua.IllegalActionError):
            picking.step(action)
    with pytest.raises(ua.OptionError, match="patience"):
        envs.make_text(TOY, 0, "random", patience=0)
