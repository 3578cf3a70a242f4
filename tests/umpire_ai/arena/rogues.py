"""Policies that misbehave on their second decision, and a game that does."""

import multiprocessing
import os
import random
import sys
import time

from tests.toy import Toy


class First:
    def act(self, view):
        return self.misbehave() if view.decision == 1 else view.legal_actions()[0]

    def misbehave(self):
        raise NotImplementedError


class Raises(First):
    def misbehave(self):
        raise ValueError("<b>no idea</b>\x1b[2J")


class Illegal(First):
    def misbehave(self):
        return 9999


class Silent(First):
    def misbehave(self):
        return None


class Hangs(First):
    def misbehave(self):
        time.sleep(3600)


class Exits(First):
    def misbehave(self):
        sys.exit(3)


class Crashes(First):
    def misbehave(self):
        os._exit(7)


class Chatty:
    """It prints, and uses the global generator."""

    def __init__(self):
        print("ready")

    def act(self, view):
        print("hmm")
        return random.choice(view.legal_actions())


class Unmakeable:
    def __init__(self):
        raise FileNotFoundError("weights.pt")


class Endless(Toy):
    def __init__(self, **options):
        super().__init__(**options)
        self.max_decisions = 1


class HangsInAChild(First):
    def misbehave(self):
        child = multiprocessing.Process(target=time.sleep, args=[3600])
        child.start()
        child.join()
