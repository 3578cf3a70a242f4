"""The client uses nothing that is known to be missing from Safari 15.4. These read the source, and need no browser."""

import re
from pathlib import Path

import pytest

import scenarios
from umpire_ai.web.app import STATIC

FOLDERS = [STATIC, *Path(scenarios.__file__).parent.glob("*/screens"), Path(__file__).parents[2] / "examples"]
# By kind of file: a pattern, and a sample of what it finds.
MISSING = {
    "js": {
        r"\(\?<[=!]": "/(?<!s) are/",
        r"/[dgimsy]*v[dgimsy]*\.(test|exec)\(": "/[a--b]/v.test(name)",
        r"\bstatic\s*\{": "class A { static {} }",
        r"\b(with|assert)\s*\{\s*type\b": 'import a from "./a.json" with { type: "json" }',
        r"\.(toSorted|toReversed|toSpliced|with|isWellFormed|toWellFormed|toBase64|bytes)\(": "rows.toSorted()",
        r"\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(": "a.union(b)",
        r"\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|flatMap|reduce|toArray)": "a.keys().map(f)",
        r"\b(Object|Map)\.groupBy|Array\.fromAsync|Promise\.(withResolvers|try)|RegExp\.escape": "Map.groupBy(a, f)",
        r"AbortSignal\.(any|timeout)|URL\.(canParse|parse)|Response\.json|import\.meta\.resolve": "AbortSignal.any(a)",
        r"\b(requestIdleCallback|OffscreenCanvas|(Dec|C)ompressionStream|Temporal|Iterator)\b": "new OffscreenCanvas()",
        r"\b(requestSubmit|showPicker|checkVisibility|startViewTransition|adoptedStyleSheets)\b": "a.showPicker()",
        r"\binert\b|[pP]opover|scrollend": 'h("div", { popover: true })',
        # iOS greys out every file whose ending it does not know.
        r"accept\b.*\.(umpire|toml)": '{ accept: ".umpire" }',
    },
    "css": {
        r"@(container|scope|property|starting-style)\b|\d(cq[a-z]+|r?lh)\b": "@container (min-width: 9em) {}",
        r"@media[^{]*[<>]": "@media (width < 900px) {}",
        r"&|:[^{};]+;[^{}]*\{": "p { color: red; b { color: blue; } }",
        r"\b(color-mix|light-dark|round|mod|anchor)\(|\(from ": "color: color-mix(in srgb, red, blue);",
        r":(user-valid|user-invalid|modal|popover-open|dir\()": "input:user-invalid {}",
        r"\b(subgrid|text-wrap|overscroll-behavior|scrollbar-\w+|field-sizing|content-visibility)\b": "grid: subgrid",
        r"overflow(-[xy])?: clip": "overflow: clip;",
        r"display: (inline-)?flex;[^}]*-content: (start|end)": "display: flex; justify-content: end;",
        r"\{(?![^}]*-webkit-(user-select|backdrop))[^}]*\s(user-select|backdrop-filter):": "p { user-select: none; }",
    },
}


def code_of(path):
    return re.sub(r"(?s:/\*.*?\*/)|(?m:^\s*//.*)", "", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", MISSING)
def test_nothing_newer_is_used(kind):
    files = {path: code_of(path) for folder in FOLDERS for path in folder.rglob(f"*.{kind}")}
    assert {"dom.js", "tablet.js", "map.css", "tabletop.css"} & {path.name for path in files}
    assert [pattern for pattern, sample in MISSING[kind].items() if not re.search(pattern, sample)] == []
    uses = [(path.name, re.search(pattern, code)) for path, code in files.items() for pattern in MISSING[kind]]
    assert [(name, found[0]) for name, found in uses if found] == []
