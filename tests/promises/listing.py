"""The notation of docs/promises/*.txt, and what counts as breaking a line of it. docs/promises.md explains both."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[2] / "docs" / "promises"
_LINE = re.compile(r"(?P<call>[^ (]+)\((?P<parameters>.*)\)|(?P<subject>.+?):(?: (?P<items>.*))?")


class Promise(NamedTuple):
    subject: str
    items: tuple[str, ...]
    call: bool


def line(subject: str, items: Iterable[object]) -> str:
    return f"{subject}: {_joined(items)}".rstrip()


def call(subject: str, parameters: Iterable[object]) -> str:
    return f"{subject}({_joined(parameters)})"


def _joined(items: Iterable[object]) -> str:
    return ", ".join(str(item).replace(", ", ",") for item in items)


def listed(part: str) -> list[str]:
    return (FOLDER / f"{part}.txt").read_text(encoding="utf-8").splitlines()


def breaks(promised: Iterable[str], found: Iterable[str]) -> list[str]:
    """A sentence for each way in which a program that was written to `promised` could fail."""
    present = _parsed(found)
    return [f"{key}: {fault}" for key, old in _parsed(promised).items() for fault in _faults(old, present.get(key))]


def additions(promised: Iterable[str], found: Iterable[str]) -> list[str]:
    """The lines that are new, or have grown without breaking."""
    before, found = _parsed(promised), list(found)
    pairs = [(before.get(key), new, text) for (key, new), text in zip(_parsed(found).items(), found, strict=True)]
    return [text for old, new, text in pairs if not old or (set(old.items) != set(new.items) and not _faults(old, new))]


def _parsed(lines: Iterable[str]) -> dict[str, Promise]:
    promises = {}
    for text in lines:
        parts = _LINE.fullmatch(text)
        if parts is None:
            raise ValueError(f"{text!r} is neither `subject: items` nor `name(parameters)`.")
        items = parts["parameters"] or parts["items"]
        subject = parts["subject"] or f"{parts['call']}()"
        if subject in promises:
            raise ValueError(f"{subject} is listed twice.")
        promises[subject] = Promise(subject, tuple(items.split(", ")) if items else (), bool(parts["call"]))
    return promises


def _faults(old: Promise, new: Promise | None) -> list[str]:
    if new is None:
        return ["it is gone"]
    return [*_changes(old, new), *(_moves(old, new) if old.call else ())]


def _changes(old: Promise, new: Promise) -> Iterator[str]:
    before, after = ({_name(item): item for item in each.items if item not in ("*", "/")} for each in (old, new))
    for name, item in before.items():
        if name not in after:
            yield f"{item} is gone"
        elif not _serves(after[name], item, old.call):
            yield f"{item} has become {after[name]}"
    for name, item in after.items():
        if name not in before and _needed(item, new.call):
            yield f"{item} is new, and cannot be left out"


def _name(item: str) -> str:
    return re.split(r"[ =:?!]", item)[0]


def _needed(item: str, in_call: bool) -> bool:
    return "=" not in item and item[0] != "*" if in_call else item.endswith("!")


def _serves(new: str, old: str, in_call: bool) -> bool:
    """An input may become optional, and an output may stop being so."""
    if _needed(old, in_call):
        return old.rstrip("!") == new.rstrip("!").partition("=")[0]
    return new in (old, old.replace("?:", ":"))


def _moves(old: Promise, new: Promise) -> Iterator[str]:
    places = _positional(new)
    for place, name in enumerate(_positional(old)):
        if name in map(_name, new.items) and places[place : place + 1] != [name]:
            yield f"{name} is no longer argument {place + 1}"
    for name in _nameless(new):
        if name in map(_name, old.items) and name not in _nameless(old):
            yield f"{name} can no longer be given by name"


def _positional(promise: Promise) -> list[str]:
    names = [_name(item) for item in promise.items if item != "/"]
    return names[: next((place for place, name in enumerate(names) if name[0] == "*"), len(names))]


def _nameless(promise: Promise) -> list[str]:
    return [_name(item) for item in promise.items[: promise.items.index("/")]] if "/" in promise.items else []
