"""Interchange: put a sequential loop inside the parallel form that is its body.

Where each iteration of the form only carries on with its own elements, a thread can make all the
trips. One launch then does for all, and a sum over the trips becomes a reduction.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from m2cuda.analysis.accesses import all_accesses, moving, only_loaded, versions
from m2cuda.analysis.dependence import conflict
from m2cuda.analysis.families import families_of
from m2cuda.analysis.nests import Nest
from m2cuda.analysis.ownership import arrays_in
from m2cuda.ir.atoms import (
    ONE,
    TRUE,
    Atom,
    Linear,
    Shape,
    Var,
    as_array,
    constant,
    spread,
    squeezed,
    variables,
)
from m2cuda.ir.builder import Builder
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import (
    Binding,
    Collect,
    Function,
    InPlace,
    Literal,
    Load,
    Loop,
    Output,
    Parallel,
    Region,
    is_host_only,
    operands,
)
from m2cuda.optimize.loops.raising import Reasons


def sink_loops(function: Function, reasons: Reasons) -> Function:
    sinker = _Sinker(function, reasons)
    sunk = sinker.if_affected(function)
    return sunk if sinker.has_sunk else function


def _sole_form(loop: Loop) -> Binding | None:
    """The one form in the body, if all else there is scalar work that nothing can stop."""
    forms = [binding for binding in loop.body.bindings if isinstance(binding.operation, Parallel)]
    if len(forms) != 1 or loop.count is None or loop.proceed is not None or loop.body.has_effects:
        return None
    rest = Region((), tuple(b for b in loop.body.bindings if b is not forms[0]), ())
    arrays = {*forms[0].results, *arrays_in(loop.carried)}
    is_scalar = all(
        isinstance(binding.operation, Literal) or not arrays_in(binding.results)
        for binding in rest.walk()
    )
    on_host = any(map(is_host_only, loop.body.walk()))
    is_plain = is_scalar and not (rest.has_loops or on_host) and arrays.isdisjoint(rest.uses)
    return forms[0] if is_plain else None


class _Sinker(Rewriter):
    def __init__(self, function: Function, reasons: Reasons) -> None:
        super().__init__(builder_for(function))
        self.families = families_of(function.body)
        self.reasons, self.pragmas = reasons, function.pragmas
        self.has_sunk = False

    def changes(self, binding: Binding) -> bool:
        return isinstance(binding.operation, Loop) and _sole_form(binding.operation) is not None

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        if not isinstance(original := binding.operation, Loop):
            return super().rewrite(binding)
        build, loop = self.build, self.loop(original)
        results = build.loop(loop.count, loop.initial, loop.body, loop.proceed)
        inner = _sole_form(loop)
        hollow = [self.families.may_be_hollow(carried) for carried in original.carried]
        may_sink = not self.pragmas.keeps_on_host(binding.span)
        if inner and may_sink and (slots := _slots(build, Nest.of(loop), inner, hollow)):
            self.has_sunk = True
            self.reasons.pop(binding.span, None)
            # What is left of the loop gives the scalars.
            for slot, array in zip(slots, _sunk(build, Nest.of(loop), inner, slots), strict=True):
                results[slot] = array
        return results


def _slots(build: Builder, nest: Nest, inner: Binding, hollow: list[bool]) -> list[int] | None:
    """The loop's slot for each output of the form, if the two may change places."""
    form, results = inner.operation, nest.body.results
    assert isinstance(form, Parallel)
    slots = [results.index(result) for result in inner.results if results.count(result) == 1]
    arrays = [slot for slot in nest.changing if nest.carried[slot].shape]
    if len(slots) != len(inner.results) or sorted(slots) != arrays:
        return None
    if not nest.local.isdisjoint(
        variables((*form.extents, *sum((r.shape for r in inner.results), ())))
    ):
        return None
    own = tuple(map(Linear.of, form.indices))
    every = [b for b in nest.body.bindings if b is not inner] + list(form.body.bindings)
    across = Nest(
        form.extents, (), Region((*form.indices, *nest.body.parameters), tuple(every), ())
    )
    for number, (slot, output) in enumerate(zip(slots, form.outputs, strict=True)):
        carried = nest.carried[slot]
        is_read = carried in form.body.uses
        if isinstance(output, Collect):
            loads = (
                a.binding.operation for array, a in all_accesses(form.body) if array is carried
            )
            fits = (
                (len(own) == 1 or build.facts.same_shape(squeezed(carried.shape), form.extents))
                and carried not in operands(form)
                and not (hollow[slot] and is_read)
                and only_loaded(form.body, carried)
                and all(
                    isinstance(x, Load)
                    and x.inside == TRUE
                    and moving(carried, x.subscripts) == own
                    for x in loads
                )
            )
        elif output == InPlace(carried) and not is_read:
            states = versions(form.body, form.updated[number], number)
            trips = ((nest.indices[0], nest.extents[0]),)
            accesses = [
                replace(a, counters=(*trips, *a.counters)) for a in across.accesses(states or set())
            ]
            fits = bool(states) and not conflict(across, accesses, build.facts)
        else:
            fits = False
        if not fits:
            return None
    return slots


def _sunk(build: Builder, nest: Nest, inner: Binding, slots: list[int]) -> list[Atom]:
    form, (count,) = inner.operation, nest.extents
    assert isinstance(form, Parallel)
    mapped = [s for s, o in zip(slots, form.outputs, strict=True) if isinstance(o, Collect)]
    outputs: list[Output] = [
        Collect(nest.initial[slot].shape)
        if slot in mapped
        else InPlace(as_array(nest.initial[slot]))
        for slot in slots
    ]

    def iteration(at: Shape, arrays: Sequence[Var]) -> list[Atom]:
        state = list(nest.initial)
        for slot, array in zip((s for s in slots if s not in mapped), arrays, strict=True):
            state[slot] = array
        for slot in mapped:
            array = as_array(state[slot])
            is_read = nest.carried[slot] in form.body.uses
            place = at if len(at) == 1 else spread(at, nest.carried[slot].shape)
            state[slot] = build.load(array, place) if is_read else constant(0, array.element)
        copier = _Inside(build, inner, at, {nest.carried[slot] for slot in mapped})
        results = build.repeat(
            count, state, lambda k, now: copier.inline(nest.body, [k, *now]), nest.indices[0].name
        )
        return [results[slot] for slot in slots]

    # With no trip, an array that the form does not read stays as it is.
    reads_all = form.body.uses.issuperset(nest.carried[slot] for slot in mapped)
    return build.branch(
        TRUE if reads_all else build.at_most(ONE, count),
        lambda: build.parallel(form.extents, outputs, iteration, [i.name for i in form.indices]),
        lambda: [nest.initial[slot] for slot in slots],
    )


class _Inside(Rewriter):
    """Copies a trip with one iteration of its form. A map's one element stands for its array."""

    def __init__(self, build: Builder, form: Binding, at: Shape, scalars: set[Var]) -> None:
        super().__init__(build)
        self.form, self.at, self.scalars = form, at, scalars

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        operation = binding.operation
        if isinstance(operation, Load) and operation.array in self.scalars:
            return [self.atom(operation.array)]
        if binding is self.form and isinstance(operation, Parallel):
            arrays = (self.atom(o.initial) for o in operation.outputs if isinstance(o, InPlace))
            return self.inline(operation.body, [*self.at, *arrays])
        return super().rewrite(binding)
