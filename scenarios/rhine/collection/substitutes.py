"""Which model stands in for one that the player lacks."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scenarios.rhine.collection.catalogue import catalogue, is_needed, likeness, model_names, models_owned, spares_of
from scenarios.rhine.collection.holdings import ANY_INFANTRY, Collection
from scenarios.rhine.generator import listed
from scenarios.rhine.profiles import PlatoonType
from scenarios.rhine.rulebook import Rulebook


def stand_ins(book: Rulebook, collection: Collection, platoons: Sequence[tuple[PlatoonType, int]]) -> list[str]:
    """A phrase for each platoon and its mask of teams, in order of reveal; empty if its own models are in the box.

    A phrase depends only on its platoon and those before it, so it betrays nothing and never changes.
    """
    box = models_owned(book, collection)
    if not box:
        return [""] * len(platoons)
    spares = _spare_names(book, collection)
    return [_unpack(model_names(book), spares, box, kind, teams) for kind, teams in platoons]


def usual_stand_ins(book: Rulebook, collection: Collection, sector: str) -> dict[str, str]:
    """For each of the sector's models that is not owned at all, dearest first, the most alike that is."""
    owned, spares = models_owned(book, collection), _spare_names(book, collection)
    prices = [
        (price, team.key)
        for kind in listed(book, sector)
        for team, price in zip(kind.teams, kind.prices, strict=True)
        if is_needed(kind, team) and not owned.keys() & _own_models(team.key)
    ]
    pairs = {}
    for _, key in sorted(prices, reverse=True):
        if alike := [model for model in _alike(key, spares) if model in owned]:
            pairs[key] = alike[0]
    return pairs


def worded(book: Rulebook, pairs: Mapping[str, str]) -> str:
    """Such as `Panzer IV for Panther or Tiger; StuG for Marder`."""
    names = model_names(book)
    return "; ".join(
        f"{names.get(model, model)} for {_series([names[key] for key in pairs if pairs[key] == model], 'or')}"
        for model in dict.fromkeys(pairs.values())
    )


def _series(words: Sequence[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def _own_models(key: str) -> list[str]:
    """Plain infantry goes last, since it may serve another team."""
    return [key, ANY_INFANTRY] if key in catalogue().infantry else [key]


def _spare_names(book: Rulebook, collection: Collection) -> list[str]:
    return [models.team for models in spares_of(book, collection)]


def _alike(key: str, spares: Sequence[str]) -> list[str]:
    """Each spare goes with the model that it is like. One that is like none may be anything, and comes last."""
    models = catalogue().stand_ins.get(key, [])
    likes = {spare: likeness(spare) for spare in spares}
    order: list[str | None] = [key, *models, None] if models else [key]
    ranked = [each for model in order for each in (model, *(spare for spare in spares if likes[spare] == model))]
    return [each for each in ranked if each and each != key]


def _unpack(names: Mapping[str, str], spares: Sequence[str], box: Counter[str], kind: PlatoonType, teams: int) -> str:
    """Take the platoon out of the box: every team's own models first, and then stand-ins."""
    wanted = {team: (teams & group).bit_count() for team, group in kind.groups}
    lacking = {team: count - _take(box, _own_models(team.key), count).total() for team, count in wanted.items()}
    parts = []
    for team, count in lacking.items():
        taken = _take(box, _alike(team.key, spares), count)
        for model, some in taken.items():
            parts.append(f"{some} {names.get(model, model)} for {'the' if some == wanted[team] else some} {team.name}")
        if markers := count - taken.total():
            parts.append(f"{'a marker' if markers == 1 else 'markers'} for {markers} {team.name}")
    return f"use {_series(parts, 'and')}" if parts else ""


def _take(box: Counter[str], models: Sequence[str], count: int) -> Counter[str]:
    taken: Counter[str] = Counter()
    for model in models:
        taken[model] = min(box[model], count - taken.total())
    box.subtract(taken)
    return +taken
