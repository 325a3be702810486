"""Work along the rows of a matrix, as in `A * x` or `sum(A, 2)`, a strip of rows at a time.

One row after another would take a single element from each line of the cache. So the loop along a
row goes outside, and the rows of a strip are the lanes of its vectors.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from m2cuda.analysis.accesses import all_accesses, leading
from m2cuda.analysis.families import Families
from m2cuda.analysis.ownership import arrays_in
from m2cuda.ir.atoms import Atom, Linear, Shape, Var, as_array, fixed_shape, variables
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import identity
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import Binding, Fold, InPlace, Parallel, Region
from m2cuda.kernels.cores.lowering import is_last
from m2cuda.kernels.cores.part import Limits, Part
from m2cuda.kernels.mapping import contiguous_index, lanes_are_contiguous, unmerged

STRIP = 128  # rows
_FEWEST_ROWS = 8


def along_rows(form: Parallel) -> list[Binding]:
    """The inner forms to turn outward: those ahead of any other binding that loops or stores."""
    if form.room or not form.body.has_loops:
        return []
    row = contiguous_index(form)
    rows = form.extents[form.indices.index(row)].fixed or _FEWEST_ROWS
    if rows < _FEWEST_ROWS or lanes_are_contiguous(form):
        return []
    found, states = [], set(form.updated.values())
    for binding in form.body.bindings:
        inner = binding.operation
        if isinstance(inner, Parallel) and _can_turn(inner, form, states):
            found.append(binding)
            states.update(arrays_in(binding.results))
        elif not (_is_scalar(binding) and states.isdisjoint(binding.uses)):
            break
    return found if any(_crosses_columns(binding, row) for binding in found) else []


def _is_scalar(binding: Binding) -> bool:
    region = Region((), (binding,), ())
    return not (region.has_loops or any(arrays_in(each.results) for each in region.walk()))


def _can_turn(inner: Parallel, form: Parallel, states: set[Var]) -> bool:
    """It is as long for every row, and sees the arrays that the form updates only as its own."""
    outputs_suit = all(
        output.initial in states
        if isinstance(output, InPlace)
        else isinstance(output, Fold) and not is_last(output)
        for output in inner.outputs
    )
    return (
        outputs_suit
        and len(inner.extents) == 1
        and form.body.uses.issuperset(variables(inner.extents))
        and states.isdisjoint(inner.body.uses)
        and not inner.body.has_loops
    )


def _crosses_columns(binding: Binding, row: Var) -> bool:
    (body,) = binding.regions
    return any(
        row in access.subscripts[leading(array, access.subscripts)].needs
        and body.parameters[0] in variables(access.subscripts)
        for array, access in all_accesses(body)
    )


class Strips(Part):
    """Its innermost axis counts strips. A scalar of the body may be *kept* for each row of one."""

    width = STRIP

    def __init__(
        self,
        host: Rewriter,
        families: Families,
        form: Parallel,
        targets: dict[int, Var],
        turned: Sequence[Binding],
    ) -> None:
        super().__init__(host, families, form, targets)
        self.turned = turned
        self.kept: dict[Var, Var] = {}
        self.slots = {array: slot for slot, array in form.updated.items()}
        for binding in turned:
            assert isinstance(binding.operation, Parallel)
            for result, output in zip(binding.results, binding.operation.outputs, strict=True):
                if isinstance(output, InPlace):
                    self.slots[result] = self.slots[output.initial]
        # Of the row that is being copied.
        self.lane, self.arrays = Linear.of(0), dict[int, Var]()

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        is_kept = binding.results and self.kept.keys() >= {*binding.results}
        if not (is_kept or binding in self.turned):
            return super().rewrite(binding)
        return [
            self.arrays[self.slots[result]]
            if result.shape
            else self.build.load(self.kept[result], (self.lane,))
            for result in binding.results
        ]

    def iteration(
        self, axes: list[list[int]], merged: Shape, _: Limits, arrays: Sequence[Var]
    ) -> list[Atom]:
        build, form = self.build, self.form
        start, rows = merged[0] * STRIP, self.extents[axes[0][0]]
        count = build.index("imin", rows - start, Linear.of(STRIP))
        state = dict(zip(self.targets, arrays, strict=True))

        def place(lane: Linear, now: dict[int, Var]) -> Shape:
            self.lane, self.arrays = lane, now
            build.facts.assume_nonnegative(rows - start - lane - 1)
            return start + lane, *merged[1:]

        self.kept = {}
        for binding in self.turned:
            state = self._turn(
                binding, count, state, lambda *row: unmerged(build, place(*row), axes, self.extents)
            )

        def rest(lane: Shape, now: Sequence[Var]) -> list[Atom]:
            row = place(lane[0], dict(zip(state, now, strict=True)))
            return Part.iteration(self, axes, row, ((), ()), now)

        outputs = [
            replace(output, initial=identity(output.operator, output.initial.element))
            if isinstance(output, Fold)
            else InPlace(state[slot])
            for slot, output in enumerate(form.outputs)
        ]
        return build.parallel((count,), outputs, rest, ["row"])

    def _turn(
        self,
        binding: Binding,
        count: Linear,
        state: dict[int, Var],
        enter: Callable[[Linear, dict[int, Var]], Shape],
    ) -> dict[int, Var]:
        """Does one inner form for all rows of the strip. Gives the arrays after it."""
        build, body, inner = self.build, self.form.body, binding.operation
        assert isinstance(inner, Parallel)
        ahead = replace(body, bindings=body.bindings[: body.bindings.index(binding)])
        pairs = list(zip(binding.results, inner.outputs, strict=True))
        folds = {result: output for result, output in pairs if isinstance(output, Fold)}

        def up_to_it(lane: Linear, now: dict[int, Var], wanted: Sequence[Atom]) -> list[Atom]:
            arguments: list[Atom] = [*enter(lane, now), *(now[slot] for slot in self.form.updated)]
            return self.inline(replace(ahead, results=tuple(wanted)), arguments)

        local = (result for each in ahead.bindings for result in each.results)
        used = (v for v in local if v in inner.body.uses and v.element is not Element.INDEX)
        starts: dict[Var, Atom] = {
            variable: variable for variable in used if variable not in self.kept
        }
        starts |= {result: fold.initial for result, fold in folds.items()}
        self._keep(starts, count, partial(up_to_it, now=state, wanted=[*starts.values()]))

        def step(column: Linear, lane: Shape, carried: Sequence[Var]) -> list[Atom]:
            arrays = dict(zip(binding.results, carried, strict=True))
            up_to_it(lane[0], state, ())
            own = [arrays[result] for result in arrays_in(binding.results)]
            values = self.inline(inner.body, [column, *own])
            for position, (result, output) in enumerate(pairs):
                if isinstance(output, Fold):
                    old = build.load(arrays[result], lane)
                    total = build.apply(output.operator, old, values[position])
                    values[position] = build.store(arrays[result], lane, total)
            return values

        def trip(column: Linear, carried: Sequence[Atom]) -> list[Atom]:
            outputs = [InPlace(as_array(array)) for array in carried]
            return build.parallel((count,), outputs, partial(step, column), ["row"])

        initial = [state[self.slots[r]] if r.shape else self.kept[r] for r in binding.results]
        final = build.repeat(self.index(inner.extents[0]), initial, trip, inner.indices[0].name)
        made = dict(zip(binding.results, map(as_array, final), strict=True))
        self.kept.update((result, made[result]) for result in folds)
        return state | {self.slots[result]: made[result] for result in arrays_in(binding.results)}

    def _keep(
        self, scalars: Collection[Var], count: Linear, values: Callable[[Linear], list[Atom]]
    ) -> None:
        build = self.build
        arrays = [build.empty(scalar.element, fixed_shape([STRIP])) for scalar in scalars]

        def fill(lane: Shape, own: Sequence[Var]) -> list[Atom]:
            pairs = zip(own, values(lane[0]), strict=True)
            return [build.store(array, lane, value) for array, value in pairs]

        filled = build.parallel((count,), [*map(InPlace, arrays)], fill, ["row"])
        self.kept.update(zip(scalars, map(as_array, filled), strict=True))
