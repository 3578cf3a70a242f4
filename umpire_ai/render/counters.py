"""Counters and stacks for the SVG picture, as the browser's js/map/counters.js and stacks.js draw them."""

from collections import defaultdict
from collections.abc import Iterator
from math import cos, pi, sin

from umpire_ai.render.figures import FIGURES
from umpire_ai.render.pens import Part, filled, group, ink_on, safe_colour, stroked, text
from umpire_ai.render.shapes import Drawing, Point, disc
from umpire_ai.render.symbols import FOLLOWERS, ICONS, SIZES, SYMBOLS

# The face and the print of each side, and of a counter that has acted.
_COLOURS = (("#f1e3b0", "#211e0e"), ("#3b434d", "#ffffff"), ("#bdb69c", "#4a4634"), ("#686d73", "#e8e8e8"))
# These show in the counter's whole look.
_LOOKS = ("acted", "hidden", "attacking")
_ICON_PLACES = ((19, -4.5), (19, 6.5), (8, 6.5))


def statuses_of(counter: Part, key: list[Part]) -> list[Part]:
    """The entries in the board's `key` of those statuses that have icons, the harmful ones first."""
    entries = []
    for status in counter["status"]:
        unknown = {"name": status, "icon": "" if key or status in _LOOKS else "?", "meaning": "", "harmful": False}
        entries.append(next((each for each in key if f"{status} ".startswith(f"{each['name']} ")), unknown))
    return sorted((entry for entry in entries if entry["icon"]), key=lambda entry: not entry["harmful"])


def _drawn(drawing: Drawing, face: str, ink: str) -> str:
    return filled(drawing.ink, ink) + filled(drawing.cut, face)


def status_icon(status: Part) -> str:
    """A game that gives no key to its statuses has their first letters."""
    colour = "#c0200f" if status["harmful"] else "#245a8c"
    plate = f'<circle r="5.9" fill="{colour}" stroke="#fff" stroke-width=".8"/>'
    if status["icon"] in ICONS:
        return plate + _drawn(ICONS[status["icon"]], colour, "#fff")
    return plate + text((0, 3), status["name"][:1].upper(), 8.5, 'fill="#fff" font-weight="bold"')


def _fitted(words: str, at: Point, size: float, room: float, ink: str) -> str:
    ems = sum(0.34 if each in "Iijl.- tfr" else 0.74 if each.isupper() or each in "mw" else 0.59 for each in words)
    fit = f'textLength="{min(room, size * ems):.1f}" lengthAdjust="spacingAndGlyphs"'
    return text(at, words, size, f'fill="{ink}" font-weight="bold" {fit}') if words else ""


def _pips(counter: Part, at: Point, room: float, ink: str, most_rows: int = 2) -> str:
    if not counter["pips"] or counter["pips"][1] < 1:
        return ""
    left, full = counter["pips"]
    rows = most_rows if full > 6 else 1
    across = -(-full // rows)
    pitch = min(4 if rows > 1 else 5.4, room / across)
    places = [(n // rows - (across - 1) / 2, n % rows - (rows - 1) / 2) for n in range(min(full, 24))]
    pips = [disc(at[0] + x * pitch, at[1] + y * pitch, min(2.1, pitch * 0.41)).ink for x, y in places]
    return filled("".join(pips[:left]), ink, 'class="pips"') + stroked("".join(pips[left:]), ink, 0.6, 'class="lost"')


def _colours(counter: Part) -> tuple[str, str]:
    return _COLOURS[min(counter["side"], 1) + 2 * ("acted" in counter["status"])]


def _silhouette(counter: Part, at: Point, scale: float) -> str:
    figure = FIGURES.get(counter["figure"]) or FIGURES.get(SYMBOLS.get(counter["symbol"], ""), Drawing())
    transform = f"translate({at[0]} {at[1]}) scale({-scale if counter['side'] else scale:.2f} {scale:.2f})"
    return f'<g transform="{transform}">{_drawn(figure, *_colours(counter))}</g>'


def _factors(counter: Part) -> str:
    return str(counter["factors"] or ("" if counter["pips"] or counter["label"] else counter["strength"]))


def _tall_face(counter: Part, height: float, icons: list[Part]) -> str:
    factors, pips, foot, ink = _factors(counter), counter["pips"], height / 2 - 2.4, _colours(counter)[1]
    tag = counter["id"] if counter["label"] not in ("", counter["id"]) and not (factors and pips) else ""
    return (
        _silhouette(counter, (-3.5 if icons else 0, 0.6), min(0.84 if icons else 0.98, (height - 24) / 20))
        + _fitted(tag, (-12.5 if factors or pips else 0, foot), 8.5, 16, ink)
        + _pips(counter, (-12 if factors else 7.5 if tag else 0, foot - 3), 16 if factors else 24 if tag else 36, ink)
        + _fitted(factors, (8.5 if tag or pips else 0, foot + 0.3), 10.5, 23 if tag or pips else 38, ink)
        + "".join(group(at, status_icon(icon)) for at, icon in zip(_ICON_PLACES, icons, strict=False))
    )


def _low_face(counter: Part, height: float, icons: list[Part]) -> str:
    factors, ink = _factors(counter), _colours(counter)[1]
    badges = "".join(group((x, 0), status_icon(icon), scale=0.9) for x, icon in zip((23, -23), icons, strict=False))
    if height < SIZES["low"]:
        return _pips(counter, (0, height / 2 - 2.9), 34, ink, 1) * (height > 15) + badges
    strength = _fitted(factors, (10, 9.2), 10, 19, ink) or _pips(counter, (10, 5.2), 18, ink)
    return _silhouette(counter, (-10 if strength else 0, 5.2), 0.52) + strength + badges


def outline(side: int, height: float = SIZES["height"], ends: tuple[bool, bool] = (True, True)) -> str:
    """The first side has round corners and the other cut ones, but only at the `ends` of a stack."""
    x, y = SIZES["width"] / 2, round(height / 2, 1)
    top, foot = ((4.5 if side else 3) * end for end in ends)
    turns = [(x - top, -y, x, -y, x, top - y), (x, y - foot, x, y, x - foot, y)]
    turns += [(foot - x, y, -x, y, -x, y - foot), (-x, top - y, -x, -y, top - x, -y)]
    form = "{0:g} {1:g}L{4:g} {5:g}" if side else "{0:g} {1:g}Q{2:g} {3:g} {4:g} {5:g}"
    return f"M{'L'.join(form.format(*turn) for turn in turns)}Z"


def blank(side: int, path: str, acted: bool = False, hidden: bool = False) -> str:
    edge = 'stroke="#fff" stroke-width="1.6" stroke-dasharray="4 3"' if hidden else 'stroke="#15140f" stroke-width=".9"'
    shadow = filled(path, "#000", 'transform="translate(1.2 1.8)" opacity=".4"')
    return shadow + filled(path, _COLOURS[side + 2 * acted][0], edge)


def _facing(direction: int, height: float) -> str:
    angle = direction * pi / 3
    reach = min(SIZES["width"] / 2 / (abs(sin(angle)) + 1e-9), height / 2 / abs(cos(angle)))
    style = f'stroke="#fff" stroke-width=".8" transform="rotate({60 * direction}) translate(0 {-reach:.1f})"'
    return filled("M-6 2L0-7.5 6 2Z", "#15140f", style)


def _counter(counter: Part, key: list[Part], height: float, ends: tuple[bool, bool]) -> str:
    side, status, colour = min(counter["side"], 1), counter["status"], counter["colour"]
    path, top = outline(side, height, ends), -height / 2 + (height - 11.5) / 2 * (height < 15)
    ring = "#1660c0" if counter["selected"] else "#a5140a" if "attacking" in status else ""
    name = counter["label"] or counter["id"]
    name = f"{name} {counter['factors']}".strip() if height < SIZES["low"] and not counter["pips"] else name
    band = filled(outline(side, 11.5, (ends[0], False)), safe_colour(colour))
    return (
        (_facing(counter["facing"], height) if counter["facing"] is not None else "")
        + blank(side, path, "acted" in status, "hidden" in status)
        + group((0, top + 6.1), band, scale=0.98) * bool(colour)
        + stroked(path, ring, 2.6) * bool(ring)
        + _fitted(name, (0, top + 9.6), 10, 39, ink_on(colour) if colour else _colours(counter)[1])
        + (_low_face if height < SIZES["tall"] else _tall_face)(counter, height, statuses_of(counter, key))
    )


def _heights(stack: list[Part]) -> list[float]:
    """Headquarters and the like give up their room first."""
    if len(stack) == 1:
        return [SIZES["height"]]
    least, follows = SIZES["name"], [counter["symbol"] in FOLLOWERS for counter in stack]
    share = (SIZES["stack"] - least * sum(follows)) / max(1, follows.count(False))
    if not all(follows) and share >= least:
        return [least if each else share for each in follows]
    return [max(least, SIZES["stack"] / len(stack))] * len(stack)


def stacks(board: Part, centres: dict[str, Point]) -> Iterator[str]:
    """Counters that share a hex lie one under another as strips, so that none covers another."""
    by_hex: dict[str, list[Part]] = defaultdict(list)
    for counter in sorted(board["counters"], key=lambda counter: counter["symbol"] not in FOLLOWERS):
        if counter["hex"] in centres:
            by_hex[counter["hex"]].append(counter)
    for label, stack in by_hex.items():
        (x, y), heights = centres[label], _heights(stack)
        scale = min(1, SIZES["stack"] / sum(heights))
        for n, counter in enumerate(stack):
            drop = sum(heights[:n]) + (heights[n] - sum(heights)) / 2
            tip = (f"{counter['id']} {counter['name']}", counter["strength"], *counter["status"], counter["detail"])
            picture = _counter(counter, board["statuses"], heights[n], (n == 0, n == len(stack) - 1))
            yield group((x, y + drop * scale), picture, tip, scale)
