"""Arrays that are made ahead of a loop, and that each trip fills before it reads them."""

from __future__ import annotations

from functools import partial

from m2cuda.analysis.coverage import is_covered
from m2cuda.analysis.nests import Nest
from m2cuda.ir.atoms import Atom, Shape
from m2cuda.ir.rewrite import Rewriter
from m2cuda.optimize.loops.steps import Progress, Work, called, contested_by_few
from m2cuda.optimize.loops.trips import Preview, can_preview, rebuilt


def own_copies(work: Work, nest: Nest) -> Progress | None:
    slots = []
    for slot, accesses in contested_by_few(work.build, nest) if nest.proceed is None else ():
        stores = [access for access in accesses if access.writes]
        loads = [access for access in accesses if not access.writes]
        control = [x for store in stores for x in store.control]
        # Then the last trip overwrites all that the others have stored.
        is_regular = nest.influence.sources(*control).isdisjoint(nest.body.parameters)
        if (
            loads
            and is_regular
            and all(is_covered(nest, x, stores, work.build.facts) for x in loads)
        ):
            slots.append(slot)
    ends = [nest.body.results[slot] for slot in slots]
    if not slots or not nest.feeders(*ends) <= set(slots) or not can_preview(nest, *ends):
        return None
    names = " and ".join(called(nest, slot) for slot in slots)
    return Progress(f"each trip has its own copy of {names}", partial(_results, work, nest, slots))


def _results(work: Work, nest: Nest, slots: list[int]) -> list[Atom]:
    build = work.build

    def last() -> list[Atom]:
        results = Preview(build).results(nest, tuple(extent - 1 for extent in nest.extents))
        return [results[slot] for slot in slots]

    def trip(at: Shape, state: list[Atom]) -> list[Atom]:
        for slot in slots:
            own = state[slot] = build.empty(state[slot].element, state[slot].shape)
            own.name = nest.carried[slot].name
        return Rewriter(build).inline(nest.body, [*at, *state])

    results = work.results(rebuilt(build, nest, trip, settled=slots))
    runs = build.is_occupied(nest.extents)
    final = build.branch(runs, last, lambda: [nest.initial[slot] for slot in slots])
    return [dict(zip(slots, final, strict=True)).get(k, value) for k, value in enumerate(results)]
