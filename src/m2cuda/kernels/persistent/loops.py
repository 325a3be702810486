"""A loop of short kernels becomes one kernel, which also decides when to stop.

It is launched where all the arrays fit in the cache. Larger ones are bound by memory, not launches.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from m2cuda.analysis.device import needs_room
from m2cuda.analysis.families import families_of
from m2cuda.analysis.ownership import arrays_in
from m2cuda.analysis.stepping.stages import Unsuited
from m2cuda.diagnostics import Remark
from m2cuda.ir.atoms import (
    ONE,
    TRUE,
    ZERO,
    Atom,
    Linear,
    Var,
    as_array,
    as_index,
    variables,
)
from m2cuda.ir.builder import Builder
from m2cuda.ir.elements import Element
from m2cuda.ir.kernel import Geometry, Kernel
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.scalars import Scope
from m2cuda.ir.values import Binding, Empty, Function, Loop, Parallel, Region
from m2cuda.kernels.calls import CREW
from m2cuda.kernels.create import whole_kernel
from m2cuda.kernels.persistent.lowering import CrewLowering
from m2cuda.kernels.persistent.storage import outside_forms, written_families
from m2cuda.kernels.persistent.trip import DeviceTrip, ordinary_test
from m2cuda.kernels.rounds import LoopsOfKernels, loop_of_rounds, plain_trip
from m2cuda.optimize.prune import Pruner

_FEWEST_TRIPS, _MOST_TRIPS = 8, 1 << 13  # in a launch; the host gets a say now and then
_LARGEST_TRIP, _HEAVY_FORM = 800, 60  # bindings
_TOO_WIDE = Element.INT64, Element.UINT64, Element.BOX  # to come back as doubles


def keep_loops(function: Function, remarks: list[Remark]) -> Function:
    can_wait = function.capabilities.grid_barriers
    return _Keeper(function, remarks).function(function) if can_wait else function


class _Keeper(LoopsOfKernels):
    def __init__(self, function: Function, remarks: list[Remark]) -> None:
        super().__init__(function)
        self.remarks, self.families = remarks, families_of(function.body)

    def in_rounds(self, loop: Loop, results: Sequence[Var]) -> Sequence[Atom] | None:
        is_short = loop.count is not None and (loop.count.fixed or _FEWEST_TRIPS) < _FEWEST_TRIPS
        if is_short or loop.body.size > _LARGEST_TRIP:
            return None
        try:
            pairs = zip(loop.carried, results, strict=True)
            hollow = [carried for carried, last in pairs if self.families.may_be_hollow(last)]
            launch = _Launch(self.build, loop, hollow)
        except Unsuited:
            return None
        text = "one kernel runs the loop, where its arrays fit in the cache"
        self.remarks.append(Remark(self.build.span, text))
        return loop_of_rounds(self.build, loop, [], launch.round)


class _Launch:
    def __init__(self, build: Builder, loop: Loop, hollow: Sequence[Var]) -> None:
        """The `hollow` arrays may have no memory, until a plain trip gives them some."""
        self.build, self.loop, self.hollow = build, loop, hollow
        self.homes = arrays_in(loop.carried)
        self.scalars = [carried for carried in loop.carried if not carried.shape]
        if any(
            v.element in _TOO_WIDE or (v.element.is_complex and not v.shape) for v in loop.carried
        ):
            raise Unsuited("it carries a scalar that is no double")
        self.test = ordinary_test(build, loop)
        used = Region((), self.test.bindings, self.test.results).uses
        # Then the host can tell how many trips a launch does, and need not ask afterwards.
        self.is_foreseen = loop.proceed is None and used.isdisjoint(loop.carried)
        self.first, self.most = (Var(Element.INDEX, name=name) for name in ("first_trip", "trips"))
        size = max(len(self.scalars) + (not self.is_foreseen), 1)
        self.report = Var(Element.DOUBLE, (Linear.of(size),), "scalars")
        self.region = self._trips()
        self.families = written_families(self.region, [*self.homes, self.report], build.facts)
        self.forms = [
            b.operation for b in outside_forms(self.region) if isinstance(b.operation, Parallel)
        ]
        self.spares = [s for family in dict.fromkeys(self.families.values()) for s in family.spares]
        given = [array for array in sorted(arrays_in(self.region.uses)) if array is not self.report]
        self.arrays = [*given, *self.spares]
        sizes = variables(
            [
                *(n for form in self.forms for n in form.extents),
                *(n for a in self.spares for n in a.shape),
            ]
        )
        made = (
            r
            for form in self.forms
            for b in form.body.walk()
            if isinstance(b.operation, Empty)
            for r in b.results
        )
        steady = self.region.uses - {self.first, *self.scalars}
        if not (self.forms and steady.issuperset(sizes)) or any(map(needs_room, made)):
            raise Unsuited("the sizes of its kernels change")

    def _trips(self) -> Region:
        """The kernel's work. It gives the arrays, and `report`: the scalars, and the trips done."""
        build, loop = self.build.aside(), self.loop
        start = [carried.atom for carried in loop.carried]

        def may_start(trip: Linear, state: Sequence[Atom]) -> Atom:
            (is_ordinary,) = Rewriter(build).inline(self.test, [trip, *state])
            return build.both(is_ordinary, TRUE if loop.proceed is None else state[loop.proceed])

        with build.inside(Scope(build.scope, repeats=True)) as scope:
            number, copier = build.counter(Linear.of(self.most), "trip"), DeviceTrip(build, loop)
            own = [
                build.parameter(Element.LOGICAL, name="running"),
                build.parameter(Element.INDEX, name="done"),
            ]
            fresh = {carried: copier.parameter(carried) for carried in sorted(loop.carried)}
            state, trip = (
                [fresh[carried] for carried in loop.carried],
                Linear.of(self.first) + Linear.of(number),
            )
            results = copier.inline(loop.body, [trip, *(each.atom for each in state)])
            going = TRUE if self.is_foreseen else may_start(trip + 1, results)
        body = scope.close((number, *own, *state), [going, Linear.of(number) + 1, *results])
        _, done, *ends = build.loop(Linear.of(self.most), [TRUE, ZERO, *start], body, proceed=0)
        report = self.report
        for slot, value in enumerate(
            [*(end for end in ends if not end.shape), *[done] * (not self.is_foreseen)]
        ):
            report = build.store(report, (Linear.of(slot),), build.cast(value, Element.DOUBLE))
        return Pruner().region(build.scope.close((), [*arrays_in(ends), report]))

    def round(self, trip: Linear, _: Sequence[Atom]) -> list[Atom]:
        build, loop = self.build, self.loop
        most = Linear.of(_MOST_TRIPS)
        most = most if loop.count is None else build.index("imin", loop.count - trip, most)
        sizes = (build.count(array.shape) * array.element.size for array in self.arrays)
        work = reduce(partial(build.index, "imax"), (build.count(f.extents) for f in self.forms))
        (fits,) = build.call("crew.suits_crew", [work, sum(sizes, ZERO)], [Var(Element.LOGICAL)])
        for array in self.hollow:
            (is_there,) = build.call(
                "crew.has_memory", [array], [Var(Element.LOGICAL)], shares=True
            )
            fits = build.both(fits, is_there)
        most = self._ordinary_trips(trip, build.choose(fits, most, ZERO))
        pays = build.at_most(Linear.of(_FEWEST_TRIPS), most)
        launched = partial(self._launched, trip, most, work)
        return build.branch(pays, launched, lambda: [trip + 1, *plain_trip(build, loop, trip)])

    def _ordinary_trips(self, trip: Linear, most: Linear) -> Linear:
        """How many of so many may come next, for all that the host knows."""
        build, state = self.build, [carried.atom for carried in self.loop.carried]
        if not (self.is_foreseen and self.test.bindings):
            return build.choose(Rewriter(build).inline(self.test, [trip, *state])[0], most, ZERO)
        with build.inside(Scope(build.scope, repeats=True)) as scope:
            number = build.counter(most, "ahead")
            own = build.parameter(Element.LOGICAL), build.parameter(Element.INDEX, name="ordinary")
            (passes,) = Rewriter(build).inline(self.test, [trip + Linear.of(number), *state])
            count = Linear.of(number) + build.choose(passes, ONE, ZERO)
        return as_index(
            build.loop(most, [TRUE, ZERO], scope.close((number, *own), [passes, count]), 0)[1]
        )

    def _launched(self, trip: Linear, most: Linear, work: Linear) -> list[Atom]:
        build, loop = self.build, self.loop
        build.let(self.first, trip)
        build.let(self.most, most)
        for array in (*self.spares, self.report):
            build.append(Binding((array,), Empty(), build.span))
        results = build.run(self._kernel(work))
        report = as_array(results[len(self.homes)])

        def reported(slot: int, element: Element) -> Atom:
            value = build.load(report, (Linear.of(slot),))
            return (
                build.apply("floor_index", value)
                if element is Element.INDEX
                else build.cast(value, element)
            )

        state = dict(zip(self.homes, results, strict=False))
        state |= {v: reported(slot, v.element) for slot, v in enumerate(self.scalars)}
        done = most if self.is_foreseen else as_index(reported(len(self.scalars), Element.INDEX))
        return [trip + done, *(state[carried] for carried in loop.carried)]

    def _kernel(self, work: Linear) -> Kernel:
        build, homes = self.build, [*self.homes, self.report]
        lowering = CrewLowering(self.families)
        lowering.open()
        lowering.close(homes, lowering.region(self.region, homes))
        on_chip = [f.buffers[0] for f in lowering.pointers if f.is_own]
        notes = ["runs the loop, and waits for all blocks between its parts"]
        notes += (f"{a.name or 'an array'} stays in shared memory, if it fits" for a in on_chip)
        threads = 512 if any(form.body.size > _HEAVY_FORM for form in self.forms) else 1024
        kept = sum((build.count(array.shape) * array.element.size for array in on_chip), ZERO)
        written = (*homes, *self.spares)
        extents = [
            *(n for form in self.forms for n in form.extents),
            *(n for a in self.arrays for n in a.shape),
        ]
        kernel = whole_kernel(
            build.span,
            self.region,
            tuple(lowering.block),
            notes,
            written,
            Geometry("for_crew", (Linear.of(threads), work, kept)),
            small=[*lowering.small, *(n.variable for n in extents if n.variable)],
            bounds=(threads, 1),
        )
        return replace(
            kernel,
            services=(CREW,),
            aliased=frozenset(written),
            kinds=lowering.kinds,
            may_not_end=any(
                b.operation.count is None
                for b in self.region.walk()
                if isinstance(b.operation, Loop)
            ),
        )
