"""Made-up boards of the sizes that the real games use."""

from random import Random

from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Mark, Panel

LEGEND = (
    Look("open", "#d9d8a8", ".", "No cover."),
    Look("woods", "#4f7d45", "T", "Concealment; vehicles may bog."),
    Look("village", "#b5917a", "#", "Bulletproof cover."),
    Look("hill", "#c4a56a", "^"),
    Look("crops", "#e0cc70", '"'),
    Look("marsh", "#93b5a0", ","),
    Look("flood", "#7fb0d8", "~"),
    Look("hedge", "#9ab86f", "h"),
    Look("smoke", "#eeeeee", "%", "Blocks sight."),
    Look("wire", "#555555", "x"),
    Look("mines", "#c0392b", "!"),
)
SYMBOLS = "hq infantry armour recce anti-tank artillery anti-air engineer observer supply medical recovery bunker"
TOWNS = "Nijmegen Kranenburg Kleve Goch Kalkar Uedem Weeze Xanten Wesel Geldern Venlo Krefeld Mönchengladbach"


def label(column: int, row: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26) + str(row + 1)


def terrain(columns: int, rows: int) -> dict[tuple[int, int], str]:
    random = Random(3)
    ground = {(column, row): "open" for column in range(columns) for row in range(rows)}
    for look in LEGEND[1:8] * 3:
        column, row = random.randrange(columns - 2), random.randrange(rows - 2)
        for _ in range(7):
            ground[column + random.randrange(3), row + random.randrange(3)] = look.name
    return ground


def road(columns: int, row: int, column: int, rows: int) -> tuple[tuple[str, str], ...]:
    across = [(label(c, row), label(c + 1, row)) for c in range(columns - 1)]
    return (*across, *((label(column, r), label(column, r + 1)) for r in range(rows - 1)))


def platoons() -> tuple[Counter, ...]:
    symbols = SYMBOLS.split()
    allies = [
        Counter(
            "HQ" if n == 0 else f"A{'abcdefghijk'[n - 1]}",
            label(3 + n % 3, 3 + n) if n != 2 else "E5",
            0,
            "Company HQ" if n == 0 else f"Rifle platoon {n}",
            symbols[n],
            f"{7 - n % 3}/7",
            ("pinned", "dug in") if n == 4 else (),
            "Six rifle teams and a PIAT; confident trained.",
            selected=n == 1,
        )
        for n in range(12)
    ]
    germans = [
        Counter(f"g{'abcdefgh'[n]}", label(19 + n % 4, 1 + 2 * n), 1, "Grenadiers", symbols[12 - n], "5")
        for n in range(8)
    ]
    return (*allies, *germans)


def battle() -> Board:
    """Platoon Aa, in E5 with Ab, is about to move."""
    near = [(c, r) for c in range(13) for r in range(12) if (c, r) != (4, 4)]
    moves = [
        Choice(n, f"Move to {label(c, r)}", group, hex=label(c, r), hint="Bogs on a 1" if c == 5 else "")
        for n, (c, r) in enumerate(near)
        for group in ["Move" if max(abs(c - 4), abs(r - 4)) <= 3 else "Move at the double"]
    ]
    others = (
        Choice(500, "Dig in", "Other", hint="4+"),
        Choice(501, "Fire at Grenadiers", "Fire", counter="ga", hint="1.2 teams expected"),
        Choice(502, "Withdraw from the battle", "Other", confirm=True),
        Choice(503, "Stay put", "Done"),
    )
    facts = (("Turn", "3, movement"), ("Weather", "Rain"), ("Light", "Day"), ("Objective", "Leave by the east edge"))
    return Board(
        "Battle of Kranenburg",
        28,
        16,
        tuple(Hex(label(c, r), c, r, kind) for (c, r), kind in terrain(28, 16).items()),
        LEGEND,
        roads=road(28, 7, 15, 16),
        marks=(Mark("R5", "wire"), Mark("R6", "wire"), Mark("R6", "mines"), Mark("N10", "smoke")),
        counters=platoons(),
        panels=(Panel("Battle", facts), Panel("Losses", (("Allied", "120"), ("German", "45")))),
        prompt="Give Rifle platoon 1 its order.",
        choices=(*moves, *others),
        spans={"turn": "3", "battle": "1"},
        focus="E5",
    )


def campaign() -> Board:
    """A route is being chosen from C18, with a long list of purchases."""
    ground = terrain(16, 22)
    names = dict(zip(Random(5).sample(sorted(ground), 26), TOWNS.split() * 2, strict=True))
    hexes = [
        Hex(label(c, r), c, r, kind, names.get((c, r), ""), str(10 + c // 2 * 10) if c > 2 else "", "Infantry sector")
        for (c, r), kind in ground.items()
    ]
    steps = [
        Choice(n, f"Advance to {to}", "Advance", hex=to, hint="20% contact")
        for n, to in enumerate(("C17", "D17", "D18", "C19"))
    ]
    buys = [Choice(10 + n, f"Buy rifle platoon {n}", "Buy", hint=f"{100 + 5 * n} points") for n in range(40)]
    return Board(
        "Race for the Rhine, day 2",
        16,
        22,
        tuple(hexes),
        LEGEND,
        roads=road(16, 10, 6, 22),
        rivers=(
            *((label(12, r), label(13, r)) for r in range(22)),
            *((label(12, r + 1), label(13, r)) for r in range(21)),
            *((label(c, 4), label(c, 5)) for c in range(2, 5)),
        ),
        counters=(Counter("Al", "C18", 0, "Guards Armoured", "armour", "1850", selected=True),),
        panels=(Panel("Campaign", (("Day", "2 of 6"), ("Weather", "Fog"), ("Victory points", "12"))),),
        prompt="Choose the next hex.",
        choices=(*steps, *buys, Choice(99, "Halt for the day", "Done")),
        focus="C18",
    )
