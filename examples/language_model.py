"""Let a language model play any game. Give `play` a function from a prompt to a reply.

From a shell, name a program that reads a prompt and prints a reply, or name none and reply yourself:

    python examples/language_model.py rhine-battle -- ollama run llama3
"""

import argparse
import subprocess
from collections import Counter, deque
from contextlib import suppress

from umpire_ai.envs import make_text

BRIEF = "You command one side in a wargame. Think briefly, and then put your order alone on the last line."


def play(ask, game="rhine-battle", seat=0, seed=1, memory=3, **options):
    """One game. Each prompt recalls the model's last few replies, so that it can keep to a plan.

    Returns the seat's return, the outcome, and how many replies were orders, questions, mistakes and defaults.
    """
    env, said, replies, over = make_text(game, seat, **options), deque(maxlen=memory), Counter(), False
    observation, info = env.reset(seed=seed)
    while not over:
        recalled = ["Your last replies, the oldest first:", *said] if said else []
        reply = ask("\n\n".join([BRIEF, *recalled, observation]))
        said.append(reply[-500:])
        observation, reward, terminated, truncated, info = env.step(reply)
        replies[info["reply"]] += 1
        over = terminated or truncated
    return reward, info.get("outcome"), dict(replies)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("program", nargs="*", help="with its arguments, after --")
    args = parser.parse_args()

    def ask(prompt):
        if not args.program:
            return input(f"\n{prompt}\n> ")
        return subprocess.run(args.program, input=prompt, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    reward, outcome, replies = play(ask, args.game)
    print(f"Return {reward:+.2f} ({outcome.reason}). Replies: {replies}")


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        main()
