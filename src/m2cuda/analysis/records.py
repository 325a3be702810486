"""Recognising values that a trip replaces together, and only now and then.

As in `if x(i) > best, best = x(i); where = i; end`: one trip decides them all in the end. That is
the one with the best key or, where there is no key, the last to replace them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from m2cuda.analysis.nests import Nest
from m2cuda.ir.atoms import FALSE, TRUE, Atom, Var
from m2cuda.ir.elements import Element
from m2cuda.ir.facts import Facts
from m2cuda.ir.values import Apply, If, Load, operands

Path: TypeAlias = tuple[tuple[Atom, bool], ...]  # conditions, and which way each goes


@dataclass(frozen=True)
class Key:
    slot: int
    test: Var  # whether this trip's key beats the best so far
    wants_greatest: bool
    is_strict: bool  # then the first of equal keys wins, else the last


@dataclass(frozen=True)
class Record:
    slots: tuple[int, ...]
    path: Path  # to the new values; empty if there are several ways
    key: Key | None


def replacements(nest: Nest, facts: Facts) -> dict[Path, dict[int, Atom]]:
    """By the one way to them, the slots' new values that depend on nothing that is carried."""
    groups: dict[Path, dict[int, Atom]] = defaultdict(dict)
    for slot in nest.changing:
        path, new = _replacement(nest.body.results[slot], nest.carried[slot].atom, facts)
        if path and not nest.feeders(new):
            groups[path][slot] = new
    return groups


def records(nest: Nest, facts: Facts) -> Iterator[Record]:
    """Those whose conditions and new values depend on nothing that is carried, but the key."""
    groups = replacements(nest, facts)
    for slot in nest.changing:
        is_grouped = any(slot in news for news in groups.values())
        if not is_grouped and _is_replaced(nest.body.results[slot], slot, nest, facts):
            yield Record((slot,), (), None)
    for path, news in groups.items():
        parts = [part for step in path for part in conjuncts(*step, facts)]
        loaded = [part for part in parts if nest.feeders(part[0])]
        key = _key(nest, news, *loaded[0], facts) if len(loaded) == 1 else None
        if key or not loaded:
            yield Record(tuple(news), path, key)


def choice(value: Atom, facts: Facts) -> tuple[Atom, Atom, Atom] | None:
    """The condition and the two alternatives, if the value is one of them."""
    match facts.operation(value):
        case Apply("select", (condition, yes, no)):
            return condition, yes, no
        case Apply("or", (condition, flag)):
            return condition, TRUE, flag
        case If(condition, then, otherwise):
            slot = facts.definitions[value.needs[0]].results.index(value.needs[0])
            return condition, then.results[slot], otherwise.results[slot]
    return None


def _replacement(value: Atom, old: Atom, facts: Facts) -> tuple[Path, Atom]:
    """The one way to a new value, off which every other way keeps the old."""
    found = choice(value, facts)
    if found is None or old not in found[1:]:
        return (), value
    condition, yes, no = found
    path, new = _replacement(yes if no == old else no, old, facts)
    return ((condition, no == old), *path), new


def _is_replaced(value: Atom, slot: int, nest: Nest, facts: Facts) -> bool:
    """Whether branches keep the old value on some ways, and give new ones on the others."""
    found = choice(value, facts) if nest.feeders(value) == {slot} else None
    return bool(
        found
        and not nest.feeders(found[0])
        and all(
            side == nest.carried[slot].atom
            or not nest.feeders(side)
            or _is_replaced(side, slot, nest, facts)
            for side in found[1:]
        )
    )


def conjuncts(condition: Atom, truth: bool, facts: Facts) -> Iterator[tuple[Atom, bool]]:
    match facts.operation(condition):
        case Apply("and", parts) if truth:
            for part in parts:
                yield from conjuncts(part, True, facts)
        case Apply("not", (part,)):
            yield from conjuncts(part, not truth, facts)
        case If(first, then, otherwise) if truth and otherwise.results == (FALSE,):
            yield from conjuncts(first, True, facts)
            yield from conjuncts(then.results[0], True, facts)
        case _:
            yield condition, truth


def _key(nest: Nest, news: dict[int, Atom], test: Atom, truth: bool, facts: Facts) -> Key | None:
    comparison = facts.operation(test)
    if not (truth and isinstance(comparison, Apply) and comparison.name in ("lt", "le")):
        return None
    assert isinstance(test, Var)
    low, high = comparison.arguments
    for slot, new in news.items():
        best = nest.carried[slot]
        fits_double = best.element is Element.DOUBLE or best.element.size < 8
        if (
            fits_double
            and best in (low, high)
            and same_value(new, high if best is low else low, facts)
        ):
            return Key(slot, test, best is low, comparison.name == "lt")
    return None


def same_value(first: Atom, second: Atom, facts: Facts) -> bool:
    """Two branches may each compute one thing for themselves."""
    one, other = facts.operation(first), facts.operation(second)
    if first == second or first.element is not second.element:
        return first == second
    if not (isinstance(one, (Apply, Load)) and isinstance(other, (Apply, Load))):
        return False
    ones, others = operands(one), operands(other)
    return (
        getattr(one, "name", "") == getattr(other, "name", "")
        and len(ones) == len(others)
        and all(same_value(a, b, facts) for a, b in zip(ones, others, strict=True))
    )
