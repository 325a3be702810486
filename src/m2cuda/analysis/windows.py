"""The neighbourhoods that a form's iterations read of an array, and so share with one another."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import prod

from m2cuda.analysis.accesses import Access, all_accesses
from m2cuda.analysis.influence import Influence
from m2cuda.ir.atoms import ONE, ZERO, Linear, Shape, Var, squeezed
from m2cuda.ir.values import Apply, Binding, If, Parallel, Region, operands

WIDEST_HALO = 32
_TYPICAL_TAPS = 7  # along one dimension, where their number is known only at run time


@dataclass(frozen=True)
class Reach:
    """Along one dimension of the array: the positions from `index + low` to `index + high`.

    `index` is one of those that are tiled, or None. Where the subscript is not the position itself,
    as at a replicated or a circular border, `rule` gives it from its first parameter. The others
    are then 0.
    """

    index: Var | None
    low: Linear
    high: Linear
    rule: Region | None = None

    @property
    def halo(self) -> Linear:
        return self.high - self.low


@dataclass(frozen=True)
class Window:
    array: Var
    reaches: tuple[Reach, ...]
    loads: dict[Binding, Shape]  # with the positions that each reads
    points: int  # loads for one iteration

    @property
    def shape(self) -> Shape:
        """For each subscript, an extent that it moves along. The last may span several."""
        last, shape = len(self.reaches) - 1, self.array.shape
        return *shape[:last], next(iter(squeezed(shape[last:])), ONE)

    @property
    def leader(self) -> Var | None:
        """The index that walks through the array's memory."""
        return next(
            (r.index for r, n in zip(self.reaches, self.shape, strict=True) if n != ONE), None
        )


def windows(form: Parallel, tiled: Sequence[Var]) -> list[Window]:
    """Of the arrays from outside, where each tiled index moves one subscript."""
    found: dict[Hashable, Window] = {}
    finder = _Finder(form, tiled)
    for array, access in all_accesses(form.body):
        if access.writes or array not in form.body.uses:
            continue
        parts = [part for at in access.subscripts if (part := finder.reach(at, access))]
        reaches = tuple(reach for reach, _ in parts)
        if len(parts) < len(access.subscripts) or sorted(
            r.index for r in reaches if r.index
        ) != sorted(tiled):
            continue
        moving = {term for _, position in parts for term in position.needs}
        taps = (
            count.fixed or _TYPICAL_TAPS
            for index, count in access.counters
            if count and index in moving
        )
        window = Window(array, reaches, {access.binding: tuple(at for _, at in parts)}, prod(taps))
        key = (
            array,
            *((r.index, r.low.terms, r.high.terms, r.rule) if r.index else r for r in reaches),
        )
        found[key] = _united(found[key], window) if key in found else window
    return [
        window
        for window in found.values()
        if all(
            (r.halo.fixed or 0) <= WIDEST_HALO and (r.index or not r.halo.terms)
            for r in window.reaches
        )
    ]


def _united(one: Window, other: Window) -> Window:
    def both(a: Reach, b: Reach) -> Reach:
        low, high = min(a.low.constant, b.low.constant), max(a.high.constant, b.high.constant)
        return replace(a, low=Linear(a.low.terms, low), high=Linear(a.high.terms, high))

    reaches = tuple(map(both, one.reaches, other.reaches))
    return Window(one.array, reaches, one.loads | other.loads, one.points + other.points)


class _Finder:
    def __init__(self, form: Parallel, tiled: Sequence[Var]) -> None:
        self.body, self.tiled = form.body, tiled
        self.steady = form.body.uses | set(form.indices) - set(tiled)  # within a tile
        self.influence: Influence | None = None

    def reach(self, subscript: Linear, access: Access) -> tuple[Reach, Linear] | None:
        """With the position that the subscript stands for."""
        counts = {i: n for i, n in access.counters if n and self.steady.issuperset(n.needs)}
        moving = {*self.tiled, *counts}
        position, rule = subscript, None
        if not (self.steady | moving).issuperset(subscript.needs):
            if not (bordered := self._bordered(subscript, moving)):
                return None
            position, rule = bordered
        indices = [(term, factor) for term, factor in position.terms if term in self.tiled]
        if len(indices) > 1 or any(factor != 1 for _, factor in indices):
            return None
        index = indices[0][0] if indices else None
        rest = position - Linear.of(index or 0)
        low, high = (
            rest.substitute(
                {i: counts[i] - 1 if f * sign > 0 else ZERO for i, f in rest.terms if i in counts}
            )
            for sign in (-1, 1)
        )
        return Reach(index, low, high, rule), position

    def _bordered(self, subscript: Linear, moving: set[Var]) -> tuple[Linear, Region] | None:
        """If the subscript depends on the moving variables only through one sum of them."""
        self.influence = self.influence or Influence(self.body)
        sources = self.influence.sources(subscript)
        steps = [b for b in self.body.walk() if not sources.isdisjoint(b.results)]
        inner = {each for step in steps for region in step.regions for each in region.walk()}
        if not all(isinstance(b.operation, (Apply, If)) for b in (*steps, *inner)):
            return None
        atoms = [subscript, *(a for b in (*steps, *inner) for a in operands(b.operation))]
        atoms += (end for b in (*steps, *inner) for region in b.regions for end in region.results)
        sums = {
            Linear(tuple(t for t in a.terms if t[0] in moving), 0)
            for a in atoms
            if isinstance(a, Linear)
        }
        index = next((index for index in self.tiled if index in sources), None)
        position = next((each for each in sums if (index, 1) in each.terms), None)
        if not (index and position) or not sums <= {position, -position, ZERO}:
            return None
        parameters = index, *(term for term in position.needs if term is not index)
        rule = Region(parameters, tuple(step for step in steps if step not in inner), (subscript,))
        return (position, rule) if self.steady.issuperset(rule.uses) else None
