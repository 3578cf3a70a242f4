"""Where a file stops being TOML, and what its author probably did there."""

import re
from typing import Final

from umpire_ai.files.faults import Finding

# What tomllib says, what the line holds, and the fix. The first that fits is given.
_CAUSES: Final = (
    ("^Cannot|^Duplicate", "", "It is given twice. Keep one."),
    ("", "[\u201c\u201d\u2018]", "Use straight quotes, not curly ones."),
    ("", "^```", "Take out the lines of backquotes."),
    ("", r'^[^"#]*("[^"]*"[^"#]*)*"[^"]*$', "A quote has no partner. Close it; a distance is a plain number."),
    ("^Expected '='", "", 'Write key = value, and a key with spaces or accents in quotes, as in "Panzer IV" = 4.'),
    ("", r"\{[^}]*$|^[^}]*\{.*\{[^}]*\}[^}]*$", "Keep all that is between { and } on one line."),
    ("", r",\s*\}", "Take out the comma before the }."),
    ("", r"=\s*[0-9]+(,[0-9]|\s*[+%])", "Write a plain number, such as 1500 or 0.5."),
    ("", r"\\", "Write each backslash twice."),
    ("^Unclosed", "", "Look for a missing comma or bracket here, or at the end of the line before."),
    ("^Invalid value", "", 'Write text in "quotes", and true or false in small letters.'),
    ("", "", 'Write each line as key = "text" or key = 3, and begin a comment with #.'),
)


def syntax_finding(file: str, text: str, error: ValueError) -> Finding:
    complaint, _, place = str(error).partition(" (at ")
    if found := re.match(r"line ([0-9]+), (column [0-9]+)", place):
        number, where = int(found[1]), f" at {found[2]}"
        line = text.split("\n")[number - 1].strip()[:500].replace("'\"'", "")
        fix = next(fix for said, holds, fix in _CAUSES if re.search(said, complaint) and re.search(holds, line))
        return Finding(file, number, "", f"This is not valid TOML{where}: {complaint}. {fix}")
    fix = "Look for a value, bracket or quote that is never finished." if place else "Shorten the number."
    return Finding(file, None, "", f"This is not valid TOML: {complaint.partition(':')[0]}. {fix}")
