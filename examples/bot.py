"""A bot for the Rhine battle that reads only `view.units()` and `view.orders()`. See docs/facts.md.

umpire arena rhine-battle examples/bot.py:Bot doctrine --games 100
"""

from pathing import label_distance

# What an order is worth if nothing more need be known. Any verb that is not here, and is not judged below, is worth 0.
WORTH = {"exit": 1000, "select": 1, "field_all": 2, "delegate": 1000, "disengage": 1, "attach": 1, "withdraw": -1000}
W = {
    "goal": 6,
    "shot": 1,
    "danger": 0.6,
    "cover": 4,
    "going": 4,
    "moved": 0.6,
    "hide": 30,
    "double": 6,
    "dig": 3,
    "assault": 0.6,
    "stay": 0.3,
    "fort": 1,
}


def harm(firer, target, distance, cover=0):
    """Roughly the points that the firer's best weapon would destroy in a turn."""
    best = 0
    for weapon in firer["weapons"]:
        firepower = (7 - weapon["firepower"]) / 6
        if "armoured" in target["state"]:
            kills = min(1, max(0, (weapon["anti_tank"] - target["armour"]) / 6)) * (0.3 + 0.7 * firepower)
        else:
            kills = (firepower if cover == 2 or "dug_in" in target["state"] else 1) / 3
        if distance <= weapon["range"]:
            best = max(best, weapon["dice"] * kills * (4 - (distance > 5) - (cover > 0) - target["skill"] / 2) / 6)
    return min(best, target["teams"]) * price(target)


def price(unit):
    """Of one team. Bunkers and observers cost no points, but are worth killing."""
    return max(unit["points"], 50) / max(1, unit["teams"])


class Bot:
    def act(self, view):
        self.units = {unit["id"]: unit for unit in view.units()}
        return max(view.orders(), key=self.worth)["action"]

    def worth(self, order):
        verb, odds = order["verb"], order.get("odds")
        unit, target = self.units.get(order.get("unit")), self.units.get(order.get("target"))
        if verb == "field":
            return 1 + unit["points"] / 1000 + ("armoured" in unit["state"])
        if verb == "fire":
            return (odds["kills"] + odds["bails"] / 3) * price(target) + 5 * odds["pin"]
        if verb in ("bombard", "air_strike"):
            return odds["success"] * price(target) * (0.2 if "armoured" in target["state"] else 1)
        if verb == "assault":
            lost = (odds["own_losses"] + odds["own_bails"] / 2) * price(unit)
            won = min(odds["dice"] * odds["success"], target["teams"]) * price(target) * (1 - odds["own_pin"])
            return W["assault"] * won * (0.3 if "armoured" in target["state"] else 1) - lost
        if verb == "counterattack":
            return unit["teams"] - target["teams"] / 2
        if verb in ("deploy", "fall_back"):
            return self.place(unit, order)
        if verb in ("move", "stormtroop"):
            return self.place(unit, order) - self.staying(unit)
        if verb == "dig_in":
            return W["dig"] * (unit["side"] == 1 or unit["barrage_range"] > 0)
        if verb == "dismount":
            return 100 * (unit.get("to_enemy", 99) <= 7 or unit["side"] == 1)
        return WORTH.get(verb, 0)

    def staying(self, unit):
        hidden = W["hide"] * ("hidden" in unit["state"]) + 10 * W["fort"] * ("dug_in" in unit["state"])
        return hidden + self.place(unit, unit)

    def place(self, unit, spot):
        enemies = [self.units[id_] for id_ in spot["seen_by"]]
        ranges = [(enemy, label_distance(spot["hex"], enemy["hex"])) for enemy in enemies]
        shot = max((harm(unit, enemy, far, enemy["cover"]) for enemy, far in ranges), default=0)
        danger = sum(harm(enemy, unit, far, spot["cover"]) for enemy, far in ranges)
        if spot is not unit:
            shot *= 0 if spot.get("double") else W["moved"]
            danger *= 2 if spot.get("double") else 1
        pull = W["goal"] * (
            W["stay"] if unit["side"] == 1 else "fighting" in unit["state"] and not unit["barrage_range"]
        )
        trouble = W["going"] * spot.get("going", 0) * ("armoured" in unit["state"]) + 20 * spot.get("works", 0)
        return (
            W["shot"] * shot
            - W["danger"] * danger
            - pull * spot.get("to_goal", 0)
            + W["cover"] * spot["cover"]
            - trouble
        )
