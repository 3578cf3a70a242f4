"""A bot for the Rhine battle that reads only `view.units()` and `view.orders()`. See docs/facts.md.

umpire arena rhine-battle examples/bot.py:Bot doctrine --games 100
"""

from pathing import label_distance

# What an order is worth, in points. A verb that is neither here nor in `worth` is worth 0, as doing nothing is.
WORTH = {"exit": 1000, "delegate": 1000, "select": 1, "disengage": 1, "attach": 1, "withdraw": -1000}


def price(unit):
    """Of one team. Bunkers and observers cost no points, but are worth killing."""
    return max(unit["points"], 50) / max(1, unit["teams"])


def harm(firer, target, distance, cover):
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


class Bot:
    """The Allies push for the goal in one body. The Germans keep near it, and shoot."""

    def act(self, view):
        self.units = {unit["id"]: unit for unit in view.units()}
        ours = [unit for unit in self.units.values() if unit["mine"] and "unpicked" not in unit["state"]]
        self.fighters = [unit for unit in ours if "fighting" in unit["state"]]
        return max(view.orders(), key=self.worth)["action"]

    def worth(self, order):
        verb, odds = order["verb"], order.get("odds")
        unit, target = self.units.get(order.get("unit")), self.units.get(order.get("target"))
        if verb == "field":  # Half of the fighting platoons must get out, so field four strong ones.
            fights, armoured = "fighting" in unit["state"], "armoured" in unit["state"]
            strength = 1 + unit["points"] / 1000 + (fights and armoured) + unit["armour"] / 20
            return -1 if fights and len(self.fighters) >= 4 else strength
        if verb == "fire":
            return (odds["kills"] + odds["bails"] / 3) * price(target) + 5 * odds["pin"]
        if verb in ("bombard", "air_strike"):
            return odds["success"] * price(target) * (0.2 if "armoured" in target["state"] else 1)
        if verb == "assault":
            lost = (odds["own_losses"] + odds["own_bails"] / 2) * price(unit)
            won = min(odds["dice"] * odds["success"], target["teams"]) * price(target) * (1 - odds["own_pin"])
            return won * (0.2 if "armoured" in target["state"] else 0.6) - lost
        if verb == "counterattack":
            return unit["teams"] - target["teams"] / 2
        if verb in ("deploy", "fall_back"):
            return self.place(unit, order)
        if verb in ("move", "stormtroop"):
            given_up = 30 * ("hidden" in unit["state"]) + 10 * ("dug_in" in unit["state"])
            return self.place(unit, order) - self.place(unit, unit) - given_up
        if verb == "dig_in":
            return 3 * (unit["side"] == 1 or unit["barrage_range"] > 0)
        if verb == "dismount":
            return 100 * (unit["side"] == 1 or unit.get("to_enemy", 99) <= 7)
        return WORTH.get(verb, 0)

    def place(self, unit, spot):
        """What a hex is worth to the unit. `spot` is an order to go there, or the unit itself if it stays."""
        enemies = [self.units[name] for name in spot["seen_by"]]
        ranges = [(enemy, label_distance(spot["hex"], enemy["hex"])) for enemy in enemies]
        shot = max((harm(unit, enemy, far, enemy["cover"]) for enemy, far in ranges), default=0)
        danger = sum(harm(enemy, unit, far, spot["cover"]) for enemy, far in ranges)
        if spot is not unit:
            shot, danger = (0, 2 * danger) if spot.get("double") else (shot / 2, danger)
        bogging = spot.get("going", 0) * ("armoured" in unit["state"])
        worth, goal = 3 * spot["cover"] - 20 * spot.get("works", 0) - 15 * bogging, spot.get("to_goal", 0)
        if unit["side"] == 1:
            return worth + shot - 0.6 * danger - 2 * goal
        if unit["barrage_range"] or not unit["range"]:
            return worth + 2.5 * shot - danger + 10 * len(enemies)
        apart = [label_distance(spot["hex"], f["hex"]) for f in self.fighters if f["hex"] and f is not unit]
        return worth + 2.5 * shot - 0.3 * danger - 20 * goal - 6 * sum(apart) / max(1, len(apart))
