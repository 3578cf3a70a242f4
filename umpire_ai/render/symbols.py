"""What a counter may bear: a silhouette for its kind of unit, and icons for its statuses."""

from umpire_ai.render.shapes import Drawing, box, cut, disc, joined, line, polygon

# The kinds of unit, each with its usual figure. Data files are checked against it, and observations follow its order.
SYMBOLS = {
    "infantry": "riflemen",
    "armour": "sherman",
    "recce": "armoured car",
    "anti-tank": "anti-tank gun",
    "artillery": "field gun",
    "anti-air": "light flak",
    "engineer": "pioneers",
    "hq": "command",
    "observer": "observer",
    "supply": "lorry",
    "medical": "medic",
    "recovery": "recovery vehicle",
    "bunker": "bunker",
    "carrier": "half-track",
    "helicopter": "helicopter",
    "machine-gun": "machine-gun",
    "aircrew": "aircrew",
    "paratroop": "paratroop",
    "leader": "general",
}
# These give way to the fighting units in a stack.
FOLLOWERS = ("hq", "leader", "observer", "recovery", "supply", "medical")
# A counter's size, the height that a stack shares, and that of a strip with only a name. A strip that is not `tall`
# has its silhouette beside its strength, and one below `low` has none.
SIZES = {"width": 44.0, "height": 43.0, "stack": 47.0, "name": 12.0, "tall": 34.0, "low": 22.0}

_BAN = line(1.3, -3.8, 3.8, 3.8, -3.8)
_CRACK = line(1.2, 0.8, -4.4, -1.2, -0.8, 1.2, 0.6, -0.8, 4.4)

# Each fits a disc of radius 5 about the origin.
ICONS: dict[str, Drawing] = {
    "pin": joined(polygon(0.2, -2.2, 1.2, -4.4, 4.4, -1.2, 2.2, -0.2, 1.2, 3, -3, -1.2),
                  line(1.1, -0.6, 0.6, -3.6, 3.6)),
    "burst": polygon(0, -5, 1.1, -2, 4, -3.2, 2.4, -0.4, 4.8, 1.6, 1.8, 1.8, 1.6, 4.8, -0.4, 2.4, -3.2, 4, -2.2, 1,
                     -5, -0.6, -2, -1.4, -3, -4, -0.9, -2.4),
    "runner": joined(disc(1.2, -3.3, 1.3), line(1.7, 0.6, -2, -0.6, 1),
                     line(1.2, -3.4, 3, -1.4, 2.6, -0.6, 0.8, 1.6, 2, 1.4, 4.4),
                     line(1, -3, -0.4, -1.6, -1.8, 0.6, -1.6, 2, 0, 3.6, -0.6)),
    "mired": joined(disc(0, -0.8, 3.2), cut(disc(0, -0.8, 1.3), box(-3.4, 1, 6.8, 1.6)),
                    line(1.2, -3.8, 2.6, -1.9, 3.5, 0, 2.9, 1.9, 3.5, 3.8, 2.6)),
    "behind": joined(polygon(-4.4, 0, -1, -3.2, -1, 3.2), box(-1.2, -1, 2.4, 2), box(2.2, -1, 1.8, 2)),
    "spade": joined(box(-0.6, -4, 1.2, 4), box(-1.8, -4.4, 3.6, 1.2),
                    polygon(-2.4, -0.4, 2.4, -0.4, 2.4, 2.4, 0, 4.6, -2.4, 2.4)),
    "wheels": joined(polygon(-4.2, -2.8, 1.4, -2.8, 1.4, -1.4, 3.2, -1.4, 4.4, 0.2, 4.4, 1.6, -4.2, 1.6),
                     disc(-2.2, 2.2, 1.4), disc(2.2, 2.2, 1.4)),
    "passenger": joined(disc(0, -2.2, 1.9), polygon(-3.2, 3.4, -2.6, 0.4, 2.6, 0.4, 3.2, 3.4)),
    "haste": joined(line(1.5, -3.2, -3, -0.6, 0, -3.2, 3), line(1.5, 0.6, -3, 3.2, 0, 0.6, 3)),
    "cross": joined(box(-3.6, -1.2, 7.2, 2.4), box(-1.2, -3.6, 2.4, 7.2)),
    "sights": joined(disc(0, 0, 3.6), cut(*[polygon(x, y, 4.6 * x, y, 3.6 * x, 3.6 * y, x, 4.6 * y)
                                            for x in (-0.5, 0.5) for y in (-0.5, 0.5)]),
                     box(-4.8, -0.5, 9.6, 1), box(-0.5, -4.8, 1, 9.6)),
    "shield": polygon(-3.2, -3, 0, -4, 3.2, -3, 3, 1.4, 0, 4.4, -3, 1.4),
    "crack": joined(box(-3.2, -3.2, 6.4, 6.4), cut(_CRACK)),
    "half": joined(disc(0, 0, 4), cut(polygon(0, -2.9, 2, -2, 2.9, 0, 2, 2, 0, 2.9))),
    "flag": joined(box(-2.8, -3.8, 1.2, 8), box(-2, -3.8, 5.4, 4.2)),
    "star": polygon(0, -4.6, 1.1, -1.5, 4.4, -1.4, 1.8, 0.6, 2.7, 3.7, 0, 1.9,
                    -2.7, 3.7, -1.8, 0.6, -4.4, -1.4, -1.1, -1.5),
    "no shell": joined(polygon(-1.7, 3.8, -1.7, -1.6, 0, -4.6, 1.7, -1.6, 1.7, 3.8), _BAN),
    "no fuel": joined(disc(0, 1.2, 2.9), polygon(-2.5, -0.2, 0, -4.6, 2.5, -0.2), cut(_BAN)),
    "swords": joined(line(1.3, -3.2, 3.2, 3.3, -3.3), line(1.3, 3.2, 3.2, -3.3, -3.3),
                     line(1, -3.4, 0.6, -0.6, 3.4), line(1, 3.4, 0.6, 0.6, 3.4)),
    "unseen": joined(polygon(-4.8, 0, -2.4, -2.3, 0, -2.9, 2.4, -2.3, 4.8, 0, 2.4, 2.3, 0, 2.9, -2.4, 2.3),
                     cut(disc(0, 0, 1.5), _BAN)),
    "tick": line(1.7, -3.2, 0, -1, 2.4, 3.2, -2.6),
    "dead": joined(line(1.7, -2.8, -2.8, 2.8, 2.8), line(1.7, -2.8, 2.8, 2.8, -2.8)),
}  # fmt: skip
