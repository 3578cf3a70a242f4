"""A policy, and a trustworthy comparison of it. Run this file, or: umpire arena GAME examples/policy.py:Hasty random"""

from umpire_ai import arena


class Hasty:
    """Gives the last order on offer that does not give up. In a Rhine battle, that drives for the far edge."""

    def act(self, view):
        choices = [choice for choice in view.board().choices if not choice.confirm] or view.board().choices
        leaving = [choice for choice in choices if "leaves" in choice.label]
        return max(choice.action for choice in leaving or choices)


def compare(games=100):
    return arena.run("rhine-battle", [Hasty, "random", "doctrine"], games=games, jobs=2)


if __name__ == "__main__":
    print(compare())
