"""A small branch and bound for a knapsack with quotas. It counts in integers, so every machine gets the same answer."""

from typing import Final, NamedTuple, final

# A branch is dropped unless it might gain more than this share of the best total, in percent.
_GAP: Final = 2
# Until a legal choice is found, the search goes on for so many times its effort.
_PATIENCE: Final = 10
_HOPELESS: Final = -(2**60)


class Good(NamedTuple):
    cost: int
    rewards: list[int]  # for each copy; they are taken in order
    counts: list[int]  # the numbers of the counts that a copy adds to
    shares: list[int]  # and of the shares that its cost adds to


class Limits(NamedTuple):
    budget: int
    least_spent: int
    enough: int  # each point that is spent less than this loses `penalty`
    penalty: int
    counts: list[tuple[int, int]]  # the least and the most
    shares: list[tuple[int, int]]  # the most, as a fraction of all that is spent


def best_purchase(goods: list[Good], limits: Limits, effort: int) -> list[int] | None:
    """How many of each good to buy: the best choice in about `effort` branches, or None if none of those is legal."""
    if limits.budget < 0 or any(most < least or most < 0 for least, most in limits.counts):
        return None
    search = _Search(goods, limits, effort)
    search.explore()
    return search.best


@final
class _Search:
    """At each branch, a good's next copy is either bought, or no more of that good are."""

    def __init__(self, goods: list[Good], limits: Limits, effort: int) -> None:
        self.costs = [good.cost for good in goods]
        self.rewards = [good.rewards for good in goods]
        self.counts_of = [good.counts for good in goods]
        self.shares_of = [good.shares for good in goods]
        self.members = [[g for g, good in enumerate(goods) if n in good.counts] for n in range(len(limits.counts))]
        self.least = [least for least, _ in limits.counts]
        self.most = [most for _, most in limits.counts]
        self.needed = [n for n, least in enumerate(self.least) if least]
        self.limits = limits
        self.budget = limits.budget
        self.effort = effort
        # Every copy, the best value for money first.
        copies = sorted(
            [
                (-1024 * reward // max(good.cost, 1), g, copy)
                for g, good in enumerate(goods)
                for copy, reward in enumerate(good.rewards)
            ]
        )
        self.copy_goods = [g for _, g, _ in copies]
        self.copy_numbers = [copy for _, _, copy in copies]
        self.taken = [0] * len(goods)
        self.counts = [0] * len(limits.counts)
        self.bars = [sum([self.most[n] <= 0 for n in good.counts]) for good in goods]  # reasons not to buy each
        self.caps = [limits.budget * part // whole for part, whole in limits.shares]
        self.rooms = self.caps.copy()
        self.branches = 0
        self.spent = 0
        self.reward = 0
        self.price = 0  # 1024 times the reward for a point, at the margin of the last bound
        self.best: list[int] | None = None
        self.to_beat = _HOPELESS

    def explore(self) -> None:
        refused: list[int] = []
        self._keep_if_best()
        while self.branches < self.effort * (_PATIENCE if self.best is None else 1) and self._bound() > self.to_beat:
            self.branches += 1
            good = self._next_good()
            if good < 0:
                break
            self._buy(good, 1)
            self.explore()
            self._buy(good, -1)
            self.bars[good] += 1
            refused.append(good)
        for good in refused:
            self.bars[good] -= 1

    def _buy(self, good: int, sign: int) -> None:
        """Buy the next copy, or with a `sign` of -1 give the last one back."""
        cost, before = self.costs[good] * sign, self.taken[good]
        self.reward += sign * self.rewards[good][min(before, before + sign)]
        self.taken[good] = before + sign
        self.spent += cost
        for share in self.shares_of[good]:
            self.rooms[share] -= cost
        for n in self.counts_of[good]:
            count = self.counts[n]
            self.counts[n] = count + sign
            if max(count, count + sign) == self.most[n]:
                for member in self.members[n]:
                    self.bars[member] += sign

    def _on_offer(self, good: int) -> bool:
        cost = self.costs[good]
        if self.bars[good] or self.spent + cost > self.budget or self.taken[good] == len(self.rewards[good]):
            return False
        return all(cost <= self.rooms[share] for share in self.shares_of[good])

    def _total(self, reward: int, spent: int) -> int:
        if spent < self.limits.least_spent:
            return _HOPELESS
        return reward - self.limits.penalty * max(self.limits.enough - spent, 0)

    def _keep_if_best(self) -> None:
        total = self._total(self.reward, self.spent)
        if total <= self.to_beat or any(self.counts[n] < self.least[n] for n in self.needed):
            return
        for share, (part, whole) in enumerate(self.limits.shares):
            if (self.caps[share] - self.rooms[share]) * whole > self.spent * part:
                return
        self.best, self.to_beat = self.taken.copy(), total + abs(total) * _GAP // 100

    def _bound(self) -> int:
        """The total if parts of copies could be bought, and no count mattered that has not been reached."""
        reward, spent, rooms, enough = self.reward, self.spent, self.rooms.copy(), self.limits.enough
        for place, good in enumerate(self.copy_goods):
            if self.bars[good] or self.copy_numbers[place] < self.taken[good] or not self._on_offer(good):
                continue
            cost, gain = self.costs[good], self.rewards[good][self.copy_numbers[place]]
            goal = self.budget if gain > 0 else max(enough, self.limits.least_spent)
            if spent >= goal:
                break
            part = min(cost, goal - spent)
            for share in self.shares_of[good]:
                part = min(part, rooms[share])
            for share in self.shares_of[good]:
                rooms[share] -= part
            self.price = 1024 * gain // max(cost, 1)
            reward, spent = reward + (gain if part == cost else gain * part // cost + 1), spent + part
        return self._total(reward, spent)

    def _next_good(self) -> int:
        """The best for a count that is too low, or else the best value for money. It is -1 at a dead end."""
        for n in self.needed:
            if self.counts[n] < self.least[n]:
                return self._best_of(self.members[n])
        for place, good in enumerate(self.copy_goods):
            if self.copy_numbers[place] >= self.taken[good] and self._on_offer(good):
                return good
        return -1

    def _best_of(self, goods: list[int]) -> int:
        best, most = -1, _HOPELESS
        for good in goods:
            if self._on_offer(good):
                profit = 1024 * self.rewards[good][self.taken[good]] - self.price * self.costs[good]
                if profit > most:
                    best, most = good, profit
        return best
