"""A table of records, from a spreadsheet or its CSV.

A cell that could change the result is read, or the player is asked about it. The rest are named in the notes.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Final, NamedTuple

from umpire_ai.files.grids import (
    DELIMITERS,
    OLD_OFFICE,
    UNCALCULATED,
    ZIP,
    Cell,
    Grid,
    Line,
    cell_name,
    split,
    worksheets,
)
from umpire_ai.files.headers import Block, Layout, is_bookkeeping
from umpire_ai.files.inquiry import LEAVE, Inquiry
from umpire_ai.files.text import decode, read_bytes
from umpire_ai.files.words import count_in, quoted
from umpire_ai.kernel.errors import DataError

_TITLE_ROWS: Final = 50
_MOST_COLUMNS: Final = 200
_MOST_NAMED: Final = 10
_TOTAL: Final = re.compile(r"(?i)\W*((sub|grand)[ -]?)?totals?\b|.* (sub)?total\W*$|\W*(sum|totalpoints)\W*$")
_SPREADSHEET_ERROR: Final = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")
_READ: Final = "read"
# A line above the header that counts more than this is taken for a date or a sum.
_MOST_IN_A_TITLE: Final = 99


class Row(NamedTuple):
    where: str  # such as `roster.csv, line 3`
    line: int
    cells: dict[str, str]  # by column name; empty where the cell or the column is missing
    names: dict[str, str]  # of the cells that are filled, such as `B3`
    headings: dict[str, Cell]  # of the same


class Table(NamedTuple):
    rows: list[Row]
    asides: list[Cell]  # what was not read, in which the caller may find a unit or the like


def read_table(layout: Layout, inquiry: Inquiry) -> Table:
    """The entries of the inquiry's file. Raises DataError if it holds no such table at all."""
    return _Reader(layout, inquiry).read(_grids(inquiry.source, layout))


def _grids(path: str, layout: Layout) -> list[Grid]:
    data = read_bytes(path)
    if data.startswith(OLD_OFFICE):
        raise DataError(f"{path} is an old or password-protected Office file. Save it as .xlsx or CSV.")
    if data.startswith(ZIP):
        grids = worksheets(data, path)
    else:
        text = decode(data, path)
        splits = [split(text, mark, path) for mark in [mark for mark in DELIMITERS if mark in text] or ","]
        grids = [max(splits, key=lambda grid: _header(grid, layout)[1])]
    if grids and grids[0].fault:
        raise DataError(grids[0].fault)
    return [grid for grid in grids if grid.lines]


def _header(grid: Grid, layout: Layout) -> tuple[int, tuple[bool, bool, int]]:
    """The index and score of the first line that heads every required column, or else of the nearest to that."""
    scores = []
    for line in grid.lines[:_TITLE_ROWS]:
        cells = {at: cell for at, cell in line.cells.items() if at < _MOST_COLUMNS}
        rest = line._replace(cells={at: cell for at, cell in cells.items() if at})
        commented = _is_comment(line) and not layout.score(rest)[2]
        scores.append((False, False, 0) if commented else layout.score(line._replace(cells=cells)))
    best = max(enumerate(scores), key=lambda each: each[1][:2] if each[1][1] else each[1], default=None)
    return best or (0, (False, False, 0))


def _is_comment(line: Line) -> bool:
    first = line.cells.get(0, "")
    return first.startswith("#") and not _SPREADSHEET_ERROR.fullmatch(first)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)


def _shown(line: Line) -> str:
    return quoted(", ".join(line.cells.values()))


class _Reader:
    def __init__(self, layout: Layout, inquiry: Inquiry) -> None:
        self.layout, self.inquiry = layout, inquiry
        self.table = Table([], [])
        self.unread: dict[str, list[str]] = {"Columns": [], "Lines": [], "Sheets": []}

    def read(self, grids: Sequence[Grid]) -> Table:
        headers = [_header(grid, self.layout) for grid in grids]
        if not any(score[2] for _, score in headers):
            wanted = ", ".join(column.name for column in self.layout.columns if column.required)
            problem = "has no header" if grids else "is empty"
            raise DataError(f"{self.inquiry.source} {problem}. Start the table with a row of these headings: {wanted}.")
        best = max(score for _, score in headers)
        headed = [score[:2] == best[:2] if best[1] else score == best for _, score in headers]
        visible = sum(has and not grid.hidden for has, grid in zip(headed, grids, strict=True))
        for grid, (at, _), has in zip(grids, headers, headed, strict=True):
            if has and self._is_wanted(grid, grid.lines[at], visible):
                self._read_sheet(grid, at)
            else:
                self._pass_sheet(grid, search=not has)
        for what, names in self.unread.items():
            self.inquiry.notes += [f"{what} not read: {_listed(list(dict.fromkeys(names)))}."] * bool(names)
        return self.table

    def _is_wanted(self, grid: Grid, header: Line, visible: int) -> bool:
        """Whether to read a sheet that has a table. A hidden one is left out by default if another is visible."""
        if visible == 1 and not grid.hidden:
            return True
        text = f"this sheet is {'hidden' if grid.hidden else 'one of several'} and has such a table. Is it to be read?"
        fix = "Keep all that is to be read on one visible sheet, and hide the others."
        choices, usual = {_READ: "Read it", LEAVE: "Leave it out"}, LEAVE if grid.hidden and visible else ""
        return self.inquiry.ask("sheet", grid.where(header.number), text, choices, fix, usual) != LEAVE

    def _pass_sheet(self, grid: Grid, search: bool) -> None:
        before = len(self.table.rows)
        if search:
            self._offer(grid, grid.lines, "on a sheet with no header", LEAVE if grid.hidden else "")
        if len(self.table.rows) == before:
            self.unread["Sheets"].append(quoted(grid.sheet) + " (hidden)" * grid.hidden)
        if search and not grid.hidden:
            self._set_aside(grid, grid.lines)

    def _read_sheet(self, grid: Grid, at: int) -> None:
        if grid.sheet:
            self.table.asides.append(Cell(f"{grid.source}, sheet {grid.sheet!r}", "", grid.sheet))
        self._set_aside(grid, grid.comments)
        for index, (header, lines) in enumerate(self._parts(grid, at)):
            draft = Block(self.layout, grid, header, [])
            entries = [line for line in lines if not self._passes(draft, line)]
            entries = self._counted(grid, entries, "hidden", grid.hidden_rows)
            entries = self._counted(grid, entries, "struck out", _struck_rows(draft))
            block = Block(self.layout, grid, header, entries)
            self._read_block(block, [] if index else grid.lines[:at])

    def _parts(self, grid: Grid, at: int) -> list[tuple[Line, list[Line]]]:
        """Each header with the lines under it. A sheet may have its terrain under other headings than its models."""
        if len(grid.lines) > 2 * self.layout.most + _TITLE_ROWS:
            raise self._too_many()
        if len({at for line in grid.lines for at in line.cells}) > _MOST_COLUMNS:
            raise DataError(f"{grid.source} has over {_MOST_COLUMNS} columns. Check that it is the right file.")
        parts: list[tuple[Line, list[Line]]] = [(grid.lines[at], [])]
        block = Block(self.layout, grid, grid.lines[at], [])
        for line in grid.lines[at + 1 :]:
            if line.cells == parts[-1][0].cells:
                continue
            if self.layout.meaning(block.record(line)) is None and not _is_comment(line) and self.layout.score(line)[1]:
                parts.append((line, []))
                block = Block(self.layout, grid, line, [])
            else:
                parts[-1][1].append(line)
        return parts

    def _passes(self, block: Block, line: Line) -> bool:
        """Skip the line if it is a comment, a total or a banner. An entry named `Total` or `#1` is kept."""
        record, label = block.record(line), next(iter(line.cells.values()))
        required = [record[column.name] for column in self.layout.columns if column.required]
        numbered = label[1:2].isdigit() and self.layout.meaning(record) is not None
        aside = (_is_comment(line) and not numbered) or _TOTAL.match(label[:100])
        marked = aside and (label in required or not any(required))
        if marked or self._is_banner(block, line):
            self._pass_lines(block.grid, [line], divides=not aside)
            return True
        return False

    def _is_banner(self, block: Block, line: Line) -> bool:
        """One text merged across the table, as the title of a part of it."""
        across = {at for name in (self.layout.key, self.layout.figure) for at in block.places.get(name, [])}
        if len(line.cells) > 1 or len(across) < 2 or self.layout.meaning(block.record(line)) is not None:
            return False
        return any(line.number in rows and all(at in columns for at in across) for rows, columns in block.grid.merges)

    def _counted(self, grid: Grid, lines: list[Line], how: str, numbers: Collection[int]) -> list[Line]:
        """Rows that are hidden or struck out may be sold models, or merely filtered from view or ticked off."""
        marked = [line for line in lines if line.number in numbers]
        if not marked:
            return lines
        rows = _listed([f"{line.number} ({_shown(line)})" for line in marked])
        text = f"rows {rows} are {how}. Do they count?" if len(marked) > 1 else f"row {rows} is {how}. Does it count?"
        choices = {_READ: f"Read what is {how}", LEAVE: "Leave it out"}
        fix = "Show plainly what counts, and delete the rest."
        if self.inquiry.ask(how, grid.where(marked[0].number), text, choices, fix) != LEAVE:
            return lines
        return [line for line in lines if line.number not in numbers]

    def _read_block(self, block: Block, titles: Sequence[Line]) -> None:
        grid, first = block.grid, len(self.table.rows)
        block.lines = [self._aligned(block, line) for line in block.lines]
        unread = [self._unread(block, line, skipping=True) for line in block.lines]
        taken = self._offer(grid, unread, "outside the table's columns")
        block.lines = [_without(line, taken.get(line.number, ())) for line in block.lines]
        block.settle(self.inquiry)
        if (missing := block.missing()) and any(
            self.layout.meaning(block.record(each)) is None for each in block.lines
        ):
            raise DataError(
                f"{grid.where(block.header.number)}: the header has no {missing[0].name!r} column. Add one."
            )
        strays = self.table.rows[first:]
        del self.table.rows[first:]
        self._read_titles(block, titles)
        for line in block.lines:
            self._add(block, self._unmerged(block, line))
        self.table.rows.extend(strays)
        self._pass_columns(block)

    def _pass_columns(self, block: Block) -> None:
        grid = block.grid
        for line in block.lines:
            self._set_aside(grid, [self._unread(block, line)], block.header, divides=not block.filled(line))
        # A heading may give the unit of another column's numbers.
        numeric = [at for each in self.layout.columns if each.numeric for at in block.places.get(each.name, [])]
        explained = [at for at, heading in block.header.cells.items() if is_bookkeeping(heading)]
        self._set_aside(grid, [_without(block.header, [*numeric, *explained])], block.header)
        used = {at for line in block.lines for at in line.cells} | block.header.cells.keys()
        self.unread["Columns"] += [
            quoted(block.header.cells[at]) if at in block.header.cells else cell_name(0, at)[:-1]
            for at in sorted(used)
            if not block.is_read(at)
        ]

    def _aligned(self, block: Block, line: Line) -> Line:
        """Check a CSV line's width: more or fewer cells than the header has are a sign of a stray separator."""
        width, where = block.header.width, block.grid.where(line.number)
        if line.width == 1 < width and any(mark in line.cells[0] for mark in DELIMITERS):
            raise DataError(f"{where}: this line has another separator than the header. Use the same one throughout.")
        surplus = [at for at in line.cells if at >= width > 0]
        if not surplus or self._entries_in(self._unread(block, line)):
            return line
        text = f"{quoted(line.cells[surplus[0]])} in {cell_name(line.number, surplus[0])} is under no heading."
        fix = "Quote any cell that has a separator, or add a heading."
        self.inquiry.ask("surplus", where, f"{text} Is the rest right?", {LEAVE: "Leave it out"}, fix)
        return _without(line, surplus)

    def _unread(self, block: Block, line: Line, skipping: bool = False) -> Line:
        """The line's cells that are in no known column. If `skipping`, bookkeeping such as prices is left out too."""
        explained = [at for at in line.cells if skipping and is_bookkeeping(block.header.cells.get(at, ""))]
        return _without(line, [*block.filled(line).values(), *explained])

    def _read_titles(self, block: Block, titles: Sequence[Line]) -> None:
        others = []
        for line in titles:
            if self._is_entry(block, line):
                text = f"{_shown(line)} is above the header. Is it an entry?"
                fix = "If so, move it under the header. If not, start the line with #."
                choices = {_READ: "Read it", LEAVE: "It is a title"}
                if self.inquiry.ask("title", block.grid.where(line.number), text, choices, fix) == _READ:
                    self._add(block, line)
                    continue
            elif not _is_comment(line) and self._offer(block.grid, [line], "above the header"):
                continue
            others.append(line)
        self._pass_lines(block.grid, others)

    def _is_entry(self, block: Block, title: Line) -> bool:
        record = block.record(title)
        label, count = record[self.layout.key], count_in(record[self.layout.figure]) or 0
        if _is_comment(title) or self.layout.meaning(record) is None:
            return False
        return self.layout.knows(label) or not (
            count > _MOST_IN_A_TITLE or is_bookkeeping(label) or _TOTAL.match(label[:100])
        )

    def _entries_in(self, line: Line) -> list[dict[str, int]]:
        """Find entries among loose cells: a known name with a count beside it. Returns each one's columns."""
        layout, cells, found = self.layout, dict(line.cells), []
        for at in line.cells:
            beside = next((near for near in (at + 1, at - 1) if count_in(cells.get(near, "")) is not None), None)
            if at not in cells or beside is None or not layout.knows(cells[at]):
                continue
            places = {layout.key: at, layout.figure: beside}
            names = [column.name for column in layout.columns]
            following = dict(zip(names[names.index(layout.figure) + 1 :], [max(at, beside) + 1], strict=False))
            for tried in (places | following, places):
                record = layout.blank() | {name: cells.get(column, "") for name, column in tried.items()}
                if cells.keys() >= set(tried.values()) and layout.meaning(record) is not None:
                    found.append(tried)
                    cells = {column: cell for column, cell in cells.items() if column not in tried.values()}
                    break
        return found

    def _offer(self, grid: Grid, lines: Sequence[Line], place: str, usual: str = "") -> dict[int, set[int]]:
        """Ask whether loose cells that look like entries are such. Returns their columns, by line."""
        found = [(line, places) for line in lines for places in self._entries_in(line)]
        if not found:
            return {}
        shown = [
            f"{cell_name(line.number, min(places.values()))}:{cell_name(line.number, max(places.values()))} "
            f"({quoted(', '.join(line.cells[at] for at in sorted(places.values())))})"
            for line, places in found[: _MOST_NAMED + 1]
        ]
        text = f"the cells {_listed(shown)} are {place}. Are they more {self.layout.entries}?"
        fix = "If so, move them into the table. If not, head them 'notes', or put them on a hidden sheet."
        choices = {_READ: "Add them", LEAVE: "Leave them out"}
        wanted = self.inquiry.ask("loose", grid.where(found[0][0].number), text, choices, fix, usual) == _READ
        taken: dict[int, set[int]] = {}
        for line, places in found:
            taken.setdefault(line.number, set()).update(places.values())
            if wanted:
                self._append(grid, line, places, {})
        return taken

    def _unmerged(self, block: Block, line: Line) -> Line:
        """A merged cell's value holds for each of its rows. A count might be shared among them, so that is asked."""
        grid, cells = block.grid, dict(line.cells)
        for rows, columns in grid.merges:
            if line.number not in rows[1:] or rows.start <= block.header.number or not block.is_read(columns.start):
                continue
            at = columns.start
            value = next((each.cells.get(at, "") for each in grid.lines if each.number == rows.start), "")
            if value and at in block.places.get(self.layout.figure, []):
                text = f"{quoted(value)} is merged over {cell_name(rows.start, at)}:{cell_name(rows[-1], at)}."
                choices = {_READ: "It holds for each row", LEAVE: "It is the first row's alone"}
                fix = "Unmerge the cells, and give each row its own number."
                answer = self.inquiry.ask(
                    "merged", grid.where(rows.start), f"{text} Has each row so many?", choices, fix
                )
                value = "" if answer == LEAVE else value
            cells[at] = value
        return line._replace(cells={at: cell for at, cell in cells.items() if cell})

    def _add(self, block: Block, line: Line) -> None:
        if places := block.filled(line):
            headings = {name: block.grid.cell(block.header, at) for name, at in places.items()}
            self._append(block.grid, line, places, headings)

    def _append(self, grid: Grid, line: Line, places: dict[str, int], headings: dict[str, Cell]) -> None:
        where, names = grid.where(line.number), {name: cell_name(line.number, at) for name, at in places.items()}
        cells = self.layout.blank() | {name: line.cells[at] for name, at in places.items()}
        if UNCALCULATED in cells.values():
            raise DataError(f"{where}: a formula has no value yet. Open the workbook in a spreadsheet and save it.")
        if len(self.table.rows) == self.layout.most:
            raise self._too_many()
        self.table.rows.append(Row(where, line.number, cells, names, headings))

    def _too_many(self) -> DataError:
        most = f"{self.layout.most:,} {self.layout.entries}"
        return DataError(f"{self.inquiry.source} has over {most}. Check that it is the right file.")

    def _pass_lines(self, grid: Grid, lines: Sequence[Line], divides: bool = False) -> None:
        self.unread["Lines"] += [f"{line.number} ({_shown(line)})" for line in lines]
        self._set_aside(grid, lines, divides=divides)

    def _set_aside(self, grid: Grid, lines: Iterable[Line], header: Line | None = None, divides: bool = False) -> None:
        headings = header.cells if header else {}
        self.table.asides.extend(
            grid.cell(line, at)._replace(heading=headings.get(at, ""), divides=divides and len(line.cells) == 1)
            for line in lines
            for at in line.cells
        )


def _struck_rows(block: Block) -> set[int]:
    """Those in which a cell that is read is struck out."""
    return {number for number, at in block.grid.struck if block.is_read(at)}


def _without(line: Line, columns: Iterable[int]) -> Line:
    dropped = set(columns)
    return line._replace(cells={at: cell for at, cell in line.cells.items() if at not in dropped})
