"""Chained reductions over a column that stays in registers, as in softmax or normalisation.

A thread takes the same elements in every inner form, and all is written out. So what two forms have
in common, a load or an exponential, is done once.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

from m2cuda.analysis.accesses import all_accesses, leading, sole_store, versions
from m2cuda.analysis.device import can_fail
from m2cuda.analysis.families import Families
from m2cuda.analysis.ownership import arrays_in
from m2cuda.ir.atoms import ONE, TRUE, ZERO, Atom, Linear, Shape, Var, as_array, as_index, variables
from m2cuda.ir.builder import Builder
from m2cuda.ir.elements import Element
from m2cuda.ir.facts import Facts
from m2cuda.ir.kernel import BLOCK_SIZE, MOST_ELEMENTS, NARROW_LIMIT, Geometry
from m2cuda.ir.primitives import identity
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import (
    Apply,
    Binding,
    Collect,
    Fold,
    If,
    InPlace,
    Load,
    Parallel,
    Store,
)
from m2cuda.kernels.calls import DeviceCalls, device_call
from m2cuda.kernels.create import whole_kernel
from m2cuda.kernels.mapping import lanes_are_contiguous
from m2cuda.optimize.prune import Pruner

_EACH, _RUN = 16, 4  # elements for a thread, and neighbours among those
_SHORTEST, _FEWEST = 64, 256  # the elements of a column, and the columns
_LARGEST = 150  # bindings


@dataclass(frozen=True)
class Columns:
    form: Parallel
    length: Linear


def find_columns(form: Parallel, facts: Facts, families: Families) -> Columns | None:
    body = form.body
    inner = [b.operation for b in body.bindings if isinstance(b.operation, Parallel)]
    if len(inner) < 2 or body.size > _LARGEST or form.room or can_fail(form):
        return None
    length, *others = (extent for each in inner for extent in each.extents)
    is_plain = (
        all(facts.same(length, other) for other in others)
        and body.uses.issuperset(length.needs)
        and all(isinstance(o, (Collect, InPlace)) for o in form.outputs)
        and all(isinstance(b.operation, (Apply, Load, Store, Parallel)) for b in body.bindings)
        and not any(map(families.may_be_hollow, arrays_in(body.uses)))
        and all(map(_is_plain, inner))
    )
    return (
        Columns(form, length)
        if is_plain and lanes_are_contiguous(form) and _keeps_to_its_own(form)
        else None
    )


def _is_plain(inner: Parallel) -> bool:
    def is_plain(slot: int) -> bool:
        output = inner.outputs[slot]
        if isinstance(output, InPlace):
            store = sole_store(inner, slot)
            return bool(
                store and isinstance(store.operation, Store) and _walks(store.operation, inner)
            )
        return isinstance(output, Fold) and output.operator != "last"

    is_straight = all(isinstance(b.operation, (Apply, Load, Store, If)) for b in inner.body.walk())
    return len(inner.extents) == 1 and is_straight and all(map(is_plain, range(len(inner.outputs))))


def _walks(access: Load | Store, inner: Parallel) -> bool:
    """Whether neighbouring iterations touch neighbouring elements, and only the index varies."""
    at, (index,) = list(access.subscripts), inner.indices
    first = at.pop(leading(access.array, access.subscripts)) - Linear.of(index)
    return inner.body.uses.issuperset(variables([first, *at]))


def _keeps_to_its_own(form: Parallel) -> bool:
    """Whether no thread touches an element that another stores, so that none has to wait."""
    given = [output.initial for output in form.outputs if isinstance(output, InPlace)]
    if len({*given}) < len(given) or not form.body.uses.isdisjoint(given):
        return False
    for slot, array in form.updated.items():
        states = versions(form.body, array, slot) or set()
        accesses = [access for each, access in all_accesses(form.body) if each in states]
        places = {
            tuple(at.substitute({index: ZERO for index, _ in a.counters}) for at in a.subscripts)
            for a in accesses
        }
        is_scalar = all(a.writes and not a.counters for a in accesses)
        is_column = len(places) == 1 and all(
            a.counters and variables(a.subscripts).count(a.counters[0][0]) == 1 for a in accesses
        )
        loads = (a.binding.operation for a in accesses if isinstance(a.binding.operation, Load))
        is_sure = all(load.inside == TRUE for load in loads) and not any(
            a.conditions or a.combine for a in accesses
        )
        if not is_sure or not (is_scalar or is_column):
            return False
    return True


def columns_pay(host: Rewriter, columns: Columns) -> Atom:
    build, form = host.build, columns.form
    length, count = host.index(columns.length), build.count(host.shape(form.extents))
    sizes = (
        build.count(host.shape(a.shape))
        for a in (*sorted(arrays_in(form.body.uses)), *form.updated.values())
    )
    return build.both(
        build.at_most(Linear.of(_SHORTEST), length),
        build.at_most(length, Linear.of(_EACH * BLOCK_SIZE)),
        build.at_most(Linear.of(_FEWEST), count),
        build.at_most(count, Linear.of(NARROW_LIMIT)),
        *(build.at_most(size, Linear.of(MOST_ELEMENTS)) for size in sizes),
    )


def keep_columns(host: Rewriter, binding: Binding, columns: Columns) -> list[Atom]:
    """Builds the launch."""
    form, extents = columns.form, host.shape(columns.form.extents)
    count, length = host.build.count(extents), host.index(columns.length)
    targets = [
        host.array(output.initial)
        if isinstance(output, InPlace)
        else host.build.empty(result.element, extents)
        for output, result in zip(form.outputs, binding.results, strict=True)
    ]
    build = host.build.aside()
    group = _Group(build, host, count, length)
    at = build.split(build.index("imin", group.number, count - 1), extents)

    def version(is_whole: bool) -> list[Atom]:
        group.is_whole, group.runs = is_whole, {}
        values = group.inline(form.body, [*at, *(targets[slot] for slot in form.updated)])
        for slot in range(len(targets)):
            if slot not in form.updated:
                group.store_once(targets[slot], at, values[slot])
        return []

    fills_group = build.equal(length, group.lanes * _EACH)
    build.branch(fills_group, partial(version, True), partial(version, False))
    region, lowering = Pruner().region(build.scope.close((), ())), DeviceCalls()
    lowering.region(region, ())
    notes = ["a group of threads for each iteration, which keep its elements in registers"]
    small = [*group.small, *(n.variable for n in (count, length) if n.variable)]
    geometry = Geometry("for_columns", (count, length), _EACH)
    kernel = whole_kernel(
        build.span,
        region,
        tuple(lowering.block),
        notes,
        tuple(targets),
        geometry,
        small,
        (BLOCK_SIZE, 4),
    )
    return [
        host.build.reshape(as_array(result), host.shape(output.shape))
        if isinstance(output, Collect)
        else result
        for result, output in zip(host.build.run(kernel), form.outputs, strict=True)
    ]


class _Group(Rewriter):
    """Copies an iteration for one thread. Past the last iteration or element, it only reads."""

    def __init__(self, build: Builder, host: Rewriter, count: Linear, length: Linear) -> None:
        super().__init__(build)
        self.renamed, self.length = dict(host.renamed), length
        self.small = [Var(Element.INDEX, name=name) for name in ("group", "lane", "lanes")]
        self.number, self.lane, self.lanes = (
            as_index(*device_call(build, routine, (), result))
            for routine, result in zip(
                ("first_group", "lane_x", "lanes_x"), self.small, strict=True
            )
        )
        self.is_busy = build.at_most(self.number + 1, count)
        self.runs: dict[tuple[Var, Shape], Var] = {}  # what the thread has of each array
        self.walks: dict[Binding, Var] = {}  # the loads of the open form, each with its run
        self.is_whole = False  # every thread has all its elements
        self.place: int | None = None  # within those runs

    def store_once(self, array: Var, at: Shape, value: Atom) -> None:
        build = self.build
        count = build.choose(build.both(self.is_busy, build.equal(self.lane, ZERO)), ONE, ZERO)
        run = build.literal([value], (ONE,))
        device_call(
            build, "store_run", (array, build.offset(at, array.shape), count, run), sizes=(1, 1)
        )

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        match binding.operation:
            case Parallel() as inner:
                return self._inner(inner)
            case Load() if binding in self.walks:
                return [self.build.load(self.walks[binding], (Linear.of(self.place or 0),))]
            case Load(array, subscripts):
                return [self.build.padded_load(self.array(array), self.shape(subscripts))]
            case Store(array, subscripts, value):
                if self.place is None:
                    self.store_once(self.array(array), self.shape(subscripts), self.atom(value))
                return [self.array(array)]
        return super().rewrite(binding)

    def _inner(self, inner: Parallel) -> list[Atom]:
        build = self.build
        arrays = {
            k: self.array(o.initial) for k, o in enumerate(inner.outputs) if isinstance(o, InPlace)
        }
        stores = {
            k: b.operation
            for k in arrays
            if (b := sole_store(inner, k)) and isinstance(b.operation, Store)
        }
        loads = {b: b.operation for b in inner.body.bindings if isinstance(b.operation, Load)}
        terms: list[list[Atom]] = [[] for _ in inner.outputs]
        for chunk in range(_EACH // _RUN):
            first = (self.lane + self.lanes * chunk) * _RUN
            left = Linear.of(_RUN) if self.is_whole else self.length - first
            self.renamed.update(zip(inner.body.parameters, (first, *arrays.values()), strict=True))
            self.walks = {
                binding: self._run(self.array(load.array), self.shape(load.subscripts), left)
                for binding, load in loads.items()
                if load.inside == TRUE and _walks(load, inner)
            }
            places = {slot: self.shape(store.subscripts) for slot, store in stores.items()}
            for self.place in range(_RUN):
                values = self.inline(inner.body, [first + self.place, *arrays.values()])
                exists = build.at_most(Linear.of(self.place + 1), left)
                for slot, output in enumerate(inner.outputs):
                    if isinstance(output, Fold):
                        nothing = identity(output.operator, values[slot].element)
                        terms[slot].append(build.select(exists, values[slot], nothing))
                    else:
                        terms[slot].append(self.atom(stores[slot].value))
            for slot, array in arrays.items():
                run = self.runs[array, places[slot]] = build.literal(
                    terms[slot][-_RUN:], (Linear.of(_RUN),)
                )
                offset, count = (
                    build.offset(places[slot], array.shape),
                    build.choose(self.is_busy, left, ZERO),
                )
                device_call(
                    build,
                    "store_run",
                    (array, offset, count, run),
                    sizes=self._sizes(array, places[slot]),
                )
        self.walks, self.place = {}, None
        return [
            self._total(output, each) if isinstance(output, Fold) else arrays[slot]
            for slot, (output, each) in enumerate(zip(inner.outputs, terms, strict=True))
        ]

    def _run(self, array: Var, at: Shape, count: Linear) -> Var:
        if (array, at) not in self.runs:
            self.runs[array, at] = run = Var(array.element, (Linear.of(_RUN),), array.name)
            arguments = array, self.build.offset(at, array.shape), count
            device_call(self.build, "load_run", arguments, run, sizes=self._sizes(array, at))
        return self.runs[array, at]

    def _sizes(self, array: Var, at: Shape) -> tuple[int, int]:
        """Those of the template: the length of a run, and whether it is surely aligned."""
        axis = leading(array, at)
        first = at[axis] - self.lane * _RUN
        is_in_step = all(
            factor % _RUN == 0 for factor in (first.constant, *(f for _, f in first.terms))
        )
        is_as_long = self.build.facts.same(array.shape[axis], self.length)
        return _RUN, int(self.is_whole and is_in_step and is_as_long)

    def _total(self, fold: Fold, terms: Sequence[Atom]) -> Atom:
        own = reduce(partial(self.build.apply, fold.operator), terms)
        tag = fold.operator.capitalize()
        (total,) = device_call(
            self.build, "reduce_group_x", [own], Var(own.element, name="total"), tag=tag
        )
        return self.build.apply(fold.operator, self.atom(fold.initial), total)
