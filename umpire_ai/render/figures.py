"""The counters' silhouettes. Each faces right, within 40 by 20 units about the origin, and stands on y = 10."""

from umpire_ai.render.shapes import Drawing, box, cut, disc, joined, line, polygon


def _track(rear: float, front: float, wheels: int, radius: float = 1.4) -> Drawing:
    """With its road wheels, and a light line that parts it from the hull."""
    band = polygon(rear + 2, 3.6, front - 2, 3.6, front - 1, 7.6, front - 5, 10, rear + 5, 10, rear + 1, 7.6)
    step = (front - rear - 11) / (wheels - 1)
    holes = [disc(rear + 5.5 + step * n, 7.2, radius) for n in range(wheels)]
    ends = [(disc(x, 5.9, 2.3), cut(disc(x, 5.9, 0.9))) for x in (rear + 2.3, front - 2.3)]
    return joined(band, *ends[0], *ends[1], cut(*holes, box(rear, 3, front - rear, 0.6)))


def _wheel(x: float, radius: float = 3.3) -> Drawing:
    return joined(disc(x, 10 - radius, radius), cut(disc(x, 10 - radius, radius * 0.42)))


def _barrel(breech: float, muzzle: float, y: float, brake: bool = False) -> Drawing:
    tip = box(muzzle - 2.2, y - 1.2, 2.2, 2.4) if brake else Drawing()
    return joined(box(breech, y - 1.2, 3.5, 2.4), box(breech, y - 0.7, muzzle - breech, 1.4), tip)


def _head(x: float, y: float) -> Drawing:
    return joined(disc(x, y, 2), box(x - 2.6, y - 0.2, 5.2, 0.9))


def _walker(x: float) -> Drawing:
    legs = line(2.1, x - 4.4, 9.8, x - 2, 5.6, x - 0.3, 1, x + 2.6, 4.8, x + 2.6, 10)
    return joined(_head(x + 1.2, -7.8), line(4, x + 0.7, -5.6, x - 0.4, 1.8), legs, box(x + 2, 8.8, 3, 1.2))


def _rifleman(x: float) -> Drawing:
    rifle, arm = line(1.2, x - 3.4, 0.2, x + 9, -4.6), line(1.6, x + 1, -4.4, x + 3, -1.2, x + 5.4, -2.8)
    return joined(_walker(x), rifle, arm, box(x - 3.4, -5, 2.6, 3.6))


def _kneeler(x: float) -> Drawing:
    legs = line(2.4, x - 6, 8.8, x - 1, 8.8, x - 0.6, 4.4, x + 4, 4.4, x + 4, 10)
    return joined(_head(x + 0.8, -4.6), line(4.4, x + 0.4, -2.4, x - 0.6, 5), legs)


def _stander(x: float) -> Drawing:
    legs = line(2.1, x - 2, 10, x - 0.9, 1, x + 0.9, 1, x + 2, 10)
    return joined(disc(x, -7.7, 2.1), box(x - 2.3, -5.3, 4.6, 7.3), legs)


def _cross(x: float, y: float, arm: float) -> Drawing:
    return joined(box(x - arm, y - arm / 3, 2 * arm, arm * 2 / 3), box(x - arm / 3, y - arm, arm * 2 / 3, 2 * arm))


_SHERMAN_HULL = joined(_track(-17, 13, 6, 1.3), polygon(-17, 3, -16.5, -0.5, -7, -3, 6, -3, 13, 3))
_SHERMAN = joined(
    _SHERMAN_HULL, polygon(-8.5, -4.4, -8.5, -7, -5.5, -8.6, 0, -8.6, 3.4, -7.2, 4, -3, -6, -3), box(-5.5, -9.8, 4, 1.4)
)
_PANTHER_HULL = joined(_track(-19, 13, 5, 1.9), polygon(-17.5, 3, -19, -2, 5.5, -2, 13, 3))
_HALF_TRACK = joined(
    _track(-18, 4, 4, 1.3),
    _wheel(13),
    polygon(-18, 3, -18, -4, 5, -4, 7.5, -1.2, 17, -0.4, 18.5, 4.6, 4.5, 5.4, 4.5, 3),
    cut(box(1, -2.8, 3.6, 1.5)),
)
_BOX_HULL = joined(_track(-15, 15, 5, 1.6), polygon(-15, 3, -15, -5, 10, -5, 15, 1, 15, 3))
_MAIN_HULL = joined(_track(-19, 13, 6), polygon(-19, 3, -19, -1.5, 4, -1, 13.5, 0.8, 13, 3))
_ROTORS = joined(box(-13, -8.6, 32, 1.1), box(2.2, -8, 1.8, 4), line(1, -20, -5.4, -15.5, 0.4))
_TAIL = polygon(-3, -1.6, -16, -0.8, -18.6, -4.6, -19.6, -4.4, -18, 1.2, -3, 3.4)

# fmt: off
FIGURES: dict[str, Drawing] = {
    # Tanks
    "sherman": joined(_SHERMAN, _barrel(3, 15, -5.6)),
    "long-gunned sherman": joined(_SHERMAN, _barrel(3, 20, -5.6, True), box(-11.5, -7.6, 4, 3)),
    "flail": joined(_SHERMAN, _barrel(3, 12, -5.6), line(1.8, 6, 0, 17, 0.6), disc(17.2, 0.6, 2.4),
                    line(0.9, 15, 9, 17.2, 0.6, 20, 8), line(0.9, 17.4, 10, 17.2, 0.6, 19.6, -5)),
    "cromwell": joined(_track(-18, 15, 5, 2), polygon(-18, 3, -18, -1.4, 9, -1.4, 9, 0.6, 15, 1.4, 15, 3),
                       box(-7, -7.4, 12.5, 6.2), box(-5.5, -8.8, 4, 1.6), _barrel(4.5, 18, -4.4, True)),
    "churchill": joined(polygon(-20, 1.5, -18, -1.4, 16, -1.4, 19.5, 1.5, 19, 5.5, 14, 10, -15, 10, -19.5, 5.5),
                        cut(*[disc(-13 + 3.1 * n, 7.9, 0.9) for n in range(9)], box(-17, 5.4, 33.5, 0.7),
                            disc(2, 2, 1.5), box(-11, 0.8, 6, 2.4)),
                        polygon(-9, -7, 3, -7.4, 4.5, -1, -7, -1, -7, -3, -9, -3), box(-5.5, -8.6, 4, 1.6),
                        _barrel(3, 16, -4.4)),
    "light tank": joined(_track(-13, 13, 4), polygon(-13, 3, -13, -1, -9, -2.8, 7, -2.8, 13, 3),
                         polygon(-5, -2.5, -4.4, -8, 3, -8, 5, -2.5), _barrel(3, 12.5, -5.2)),
    "panzer": joined(_track(-18, 13, 7, 1.1), polygon(-18, 3, -18, -2, 7, -2, 7.4, 0.6, 13, 1.4, 13, 3),
                     polygon(-11, -6.4, 0, -7, 2.6, -6, 3, -1.8, -8, -1.8, -11, -3.4), box(-8, -9, 4.2, 2.6),
                     _barrel(2, 19, -4.5, True)),
    "panther": joined(_PANTHER_HULL, polygon(-11, -1.8, -9, -7, 0, -7, 1.5, -1.8), disc(0.8, -4.5, 2.3),
                      box(-8, -8.8, 4, 2), _barrel(2, 20, -4.5, True)),
    "tiger": joined(_track(-19, 13, 5, 1.9), polygon(-19, 3, -19, -2.4, 9, -2.4, 9.4, 0.4, 13, 0.8, 13, 3),
                    box(-11.5, -7.8, 15, 5.6), box(-14, -7, 3, 3.4), box(-9.5, -9.6, 4.4, 2),
                    box(3, -6.3, 7, 2.8), _barrel(3, 20, -4.9, True)),
    "battle tank": joined(_MAIN_HULL, polygon(-16, -6.6, 1, -6.8, 5.5, -4.6, 4.5, -1.8, -11, -1.8, -16, -3.4),
                          box(-8, -2, 9, 1.2), box(-8, -8.4, 3.6, 1.8), _barrel(3, 20, -4.2), box(10, -5.4, 3, 2.4)),
    "low tank": joined(_MAIN_HULL, polygon(-11, -1, -10, -3.8, -6, -5.6, -1, -5.4, 3, -3.8, 4, -1),
                       box(-7, -7, 3.4, 1.8), line(0.9, -6, -7.6, 0, -8.6), _barrel(2, 20, -3.2),
                       box(11, -4.3, 3, 2.2), disc(-18, -2.8, 1.8)),
    # Guns on tracks
    "assault gun": joined(_track(-19, 12, 6, 1.3), polygon(-19, 3, -18.5, -1.4, -9, -1.8, -8, -5, 2, -5, 12, 3),
                          box(-7, -6.6, 4, 1.8), polygon(2, -4.6, 9, -3, 9, -0.8, 2, 0), _barrel(6, 20, -2, True)),
    "tank destroyer": joined(_track(-18, 12, 6, 1.3), polygon(-16, 3, -18, 0.4, -14, -2.4, 6, -2.4, 12, 3),
                             polygon(-13, -8.4, -7, -7, 0, -7, 4.6, -4.6, 2, -2.2, -8, -2.2), _barrel(3, 20, -4.8)),
    "self-propelled gun": joined(_track(-17, 14, 6, 1.3), polygon(-17, 3, -17, -6, -2, -6.6, 2, -0.6, 10, -0.6, 14, 3),
                                 line(2.8, -3, -2.6, 6, -5.8), line(1.7, 4, -5.1, 15.5, -9.2)),
    "flak tank": joined(_MAIN_HULL, box(-10, -6, 12, 5), line(1.1, -2, -4.6, 14, -9.6), line(1.1, 0, -2.8, 15.5, -7.6),
                        line(1.2, -9, -5, -11, -8), line(1.6, -14.4, -6.4, -9, -9.8)),
    # Carriers and cars
    "half-track": joined(_HALF_TRACK, box(-0.6, -7.4, 1.2, 3.6), box(-3, -8, 10, 1.3),
                         *[disc(x, -5.4, 1.7) for x in (-14.5, -10.3, -6.1)]),
    "flak half-track": joined(_HALF_TRACK, polygon(-13, -4, -11, -8, -7, -8, -5, -4), line(1.2, -8, -6, 6, -9.6)),
    "carrier": joined(_track(-14, 14, 3, 1.8), polygon(-14, 3, -14, -2, 3, -2, 3.5, -3.4, 9, -3.4, 10, 0, 14, 2, 14, 3),
                      _head(-7, -4.4), _head(4.5, -5.6), box(8, -2.4, 8, 1.1)),
    "personnel carrier": joined(_BOX_HULL, box(0, -7, 5, 2.2), box(0, -8.6, 11, 1.1), box(2, -8, 1.2, 2)),
    "fighting vehicle": joined(_track(-17, 14, 6), polygon(-17, 3, -17, -3, 5, -3, 18, 0.4, 14, 3),
                               polygon(-6, -2.8, -4, -6.4, 2, -6.4, 4.5, -2.8), box(2, -5.4, 12, 1.1),
                               box(-3, -8.8, 7, 1.6), box(-1, -7.4, 1.2, 1.4)),
    "missile carrier": joined(_BOX_HULL, box(-3, -7, 2.6, 2.4), box(-8, -10, 14, 3.4), cut(box(3.6, -10, 0.7, 3.4))),
    "armoured car": joined(polygon(-16, 0, -12, -3, 7, -3, 16, 1.4, 14, 5.4, -14, 5.4), _wheel(-9, 4), _wheel(9, 4),
                           polygon(-6, -2.8, -4.6, -8, 2.4, -8, 4.6, -2.8), _barrel(2.5, 14, -5.4)),
    "recovery vehicle": joined(_SHERMAN_HULL, box(-8, -5.6, 8, 3), line(1.5, 4, -1, 18, -9.4),
                               line(0.7, -5, -5.4, 18, -9.4, 18, -2), line(1.1, 18, -2.4, 19.4, 0, 17.6, 1.4, 16.4, 0)),
    "lorry": joined(polygon(-18, 2, -18, -6.5, -16.5, -8, 2, -8, 3, -6.5, 3, 2), box(-18, 2.8, 36, 2.2),
                    polygon(4.2, 3, 4.2, -6, 10, -6, 11.6, -1.6, 17, -1, 18, 3), cut(box(6, -4.6, 3.8, 3)),
                    _wheel(-10), _wheel(12)),
    "jeep": joined(polygon(-13, 5, -13, -1, -4, -1, -2, 1.4, 2, 1.4, 3, -1.4, 13, -1, 13.6, 5), line(1, 3.4, -1, 2, -7),
                   _wheel(-7.5), _wheel(8.5), box(-15.4, -2, 2, 6), _head(-3.5, -6), line(3.2, -4, -4, -4, 0)),
    "locomotive": joined(box(-16, -8, 9, 13), box(-17.5, -9, 12, 1.4), cut(box(-13.6, -6, 4.4, 3.6)),
                         box(-8, -4, 21, 7.4), box(8, -9.4, 3.2, 6), disc(0, -4, 2.2), box(-17, 3, 34, 1.6),
                         _wheel(-10, 3.8), _wheel(-1.6, 3.8), _wheel(6.4, 2.6), _wheel(12.4, 2.6)),
    # Towed guns
    "anti-tank gun": joined(_wheel(-1, 4.4), line(1.8, -2, 3.6, -19, 9.2), box(-20, 7, 1.6, 3),
                            polygon(-2.6, -7, -0.6, -7, 4.4, 2.6, 2, 2.6), box(-8, -3, 13, 3.2),
                            _barrel(3, 20, -1.8, True)),
    "field gun": joined(_wheel(1, 5), line(2.2, 0, 3.4, -17, 9), box(-18.4, 6.6, 1.8, 3.4), line(1.5, 1.6, -7.6, 6, 2),
                        line(3.8, -5.6, 1.2, 7, -4), line(2, 5, -3.8, 17.5, -9)),
    "heavy flak": joined(box(-16, 7.4, 28, 1.6), box(-16, 8, 2, 2), box(10, 8, 2, 2), box(-6, -1, 3.4, 3),
                         polygon(-7, 8, -5.4, 1, -1, 1, 1, 8), line(1.6, -1.4, -8, 2.6, 4.6),
                         line(3.6, -12, 0.6, 5, -4.4), line(1.5, 3, -3.8, 20, -8.8)),
    "light flak": joined(box(-11, 8, 20, 2), polygon(-6, 8, -5, 1, 2, 1, 3, 8), line(1.5, 0, -5, 5, 6),
                         line(2.8, -5, 1.6, 5, -3.6), line(1.1, 3, -2.6, 15, -8.8), line(2, 13.6, -8.1, 16, -9.3),
                         _head(-9, -3), line(3.4, -9.4, -1, -9, 6)),
    "rocket launcher": joined(_wheel(0, 4), line(1.7, 0, 5, -15, 9.4), line(2.4, 0, 4, 0, -1),
                              *[line(1.9, -8 + n * 1.3, -1.6 + n * 2.2, 7 + n * 1.3, -9.4 + n * 2.2) for n in range(3)],
                              line(1.2, 2.4, -8, 6.4, -1.4)),
    "bunker": joined(polygon(-20, 10, -15, 5, -14, -2, -10, -6, 8, -6, 12, -2, 13, 5, 19, 10),
                     cut(box(-6, -1.6, 19, 3), box(-14, 5, 27, 0.6)), box(13, -0.8, 7, 1.4)),
    # Men
    "riflemen": joined(_rifleman(-13), _rifleman(-1), _rifleman(11)),
    "machine-gun": joined(_head(-10, -3.4), line(4.4, -10.6, -1.2, -12.4, 8), line(2.4, -13, 8.6, -7, 5, -4, 10),
                          line(1.6, -10, 0.6, -3, 0.6), box(-4, -1.8, 8, 3.6), box(4, -1.5, 9, 2.6),
                          box(13, -0.8, 5, 1.2), line(1.3, -2, 10, 3, 2, 10, 10), box(0, 1, 3, 4)),
    "mortar": joined(_kneeler(-11), line(1.7, -10, -1, -5, -1.6, -1.6, -5), box(-2.6, 8.4, 8, 1.6),
                     line(2.8, 1.4, 9, 11, -8.6), line(1.2, 8, -3, 14.6, 10), line(1.2, 8, -3, 10, 10)),
    "bazooka": joined(_kneeler(4), line(2.3, -6, -1.8, 18, -3), line(3.4, 16, -2.9, 18.6, -3),
                      line(1.6, 5, -1, 8, 1.6, 10, -2), _kneeler(-13), line(1.6, -12, -1, -7, 1)),
    "pioneers": joined(_rifleman(-13), _walker(1), line(1.6, 2, -4.4, 6, -0.6), line(1, 3, -2.6, 15, 8),
                       box(11.4, 7.6, 8, 1.6), box(-3.4, -5.4, 3.6, 5)),
    "command": joined(_stander(-10), box(-12.4, -9.6, 6, 1.2), line(1.6, -9, -4.4, -1.4, -5.6), box(3, -10, 1.3, 20),
                      polygon(4, -10, 18, -10, 14.6, -5.6, 18, -1.2, 4, -1.2)),
    "observer": joined(_kneeler(3), box(5.4, -5.8, 5.4, 2.4), line(1.6, 4, -1, 8, 0.2, 8.4, -4), box(-13, 3, 7, 7),
                       line(0.8, -11.4, 3, -13.6, -10), cut(disc(-9.5, 6, 1.3))),
    "medic": joined(_walker(-10), box(-14.6, -1.6, 4, 3.6), _cross(7, 0, 8)),
    "paratroop": joined(Drawing("M-4 -3a11 7 0 0 1 22 0Z"), line(0.7, -3.6, -3, 7, 4, 17.6, -3),
                        line(0.7, 3, -3, 7, 4, 11, -3), disc(7, 3.6, 1.5), line(2, 7, 4, 7.4, 10), _rifleman(-14)),
    "aircrew": joined(_stander(-7), line(1.6, -9, -4.6, -11, 1), line(1.6, -5, -4.6, -3, 1), _stander(5),
                      line(1.6, 3, -4.6, 1, 1), line(1.6, 7, -4.4, 10.6, -6, 11.6, -10)),
    "general": joined(polygon(-11, 10, -10, 4.6, -3, 2.4, 3, 2.4, 10, 4.6, 11, 10), disc(0, -2, 4.2),
                      polygon(-4.4, -4, -5.6, -8, 0, -9.4, 6, -10, 4.6, -5.4, 7.6, -4),
                      cut(polygon(-2.4, 2.4, 2.4, 2.4, 0, 7), box(-4.4, -4, 9, 0.6), box(4.6, 6, 3.4, 1.4))),
    # Aircraft
    "helicopter": joined(_ROTORS, _TAIL, polygon(-4, -2.6, -1, -4.8, 8, -4.6, 14, -1.4, 16, 2.6, 13, 5, -1, 5, -4, 3),
                         cut(polygon(8, -3.2, 13, -0.4, 13.4, 1, 8, 1)), line(1, -2, 8.4, 13, 8.4, 15, 7),
                         box(1, 5, 1, 3.4), box(9, 5, 1, 3.4)),
    "gunship": joined(_ROTORS, _TAIL, polygon(-4, -2, -2, -5, 7, -5, 11, -3, 15, -1, 19, 2.4, 17, 4.4, -2, 4.8),
                      cut(polygon(8, -3, 10.6, -2, 11, 0, 8, 0), polygon(12, -1.2, 14.6, 0, 15.6, 1.4, 12, 1.4)),
                      box(-1, 6, 9, 2.2), box(2.6, 4, 1.6, 2.4), line(1, 15, 4, 15, 5.8, 20, 5.8)),
}
# fmt: on
