"""A link as a QR code, for a tablet's camera."""

from itertools import zip_longest

from rich.text import Text

_INK = "#000000 on #ffffff"


def qr_lines(link: str, blocks: bool) -> list[Text]:
    """Black on white, whatever the terminal's colours. With `blocks`, half-block characters make it half the size."""
    import segno

    rows = [[bool(cell) for cell in row] for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    if not blocks:
        return [Text.assemble(*[("  ", "on #000000" if dark else _INK) for dark in row]) for row in rows]
    pairs = [zip_longest(*rows[n : n + 2], [], fillvalue=False) for n in range(0, len(rows), 2)]
    return [Text("".join(" ▀▄█"[cells[0] + 2 * cells[1]] for cells in pair), _INK) for pair in pairs]
