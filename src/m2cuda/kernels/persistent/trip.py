"""A trip of a loop as the device does it, and the test of whether it can."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from m2cuda.analysis.accesses import all_accesses, moving, only_loaded
from m2cuda.analysis.device import can_fail
from m2cuda.analysis.families import families_of
from m2cuda.analysis.ownership import last_uses
from m2cuda.analysis.stepping.stages import Unsuited
from m2cuda.ir.atoms import FALSE, TRUE, Atom, Linear, Shape, Var, fixed_count, squeezed
from m2cuda.ir.builder import Builder
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import (
    Binding,
    Check,
    Collect,
    Fold,
    Grow,
    HostOnly,
    If,
    InPlace,
    Load,
    Loop,
    Output,
    Parallel,
    Region,
    Require,
    Scan,
    Store,
)
from m2cuda.kernels.inside import Thread
from m2cuda.optimize.prune import Pruner

_SHORT = 64  # iterations of a loop within a form: a longer one is work enough for a launch


def _needs_host(region: Region) -> bool:
    operations = [binding.operation for binding in region.bindings]
    grows = any(isinstance(each, Grow) and each.fits == FALSE for each in operations)
    return grows or region.always_fails or any(isinstance(each, HostOnly) for each in operations)


class _OnDevice(Rewriter):
    """Leaves out what needs the host. `is_ordinary` says whether the trip got by without it."""

    is_ordinary: Atom = TRUE

    def expect(self, condition: Atom) -> None:
        self.is_ordinary = self.build.both(self.is_ordinary, condition)

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        build = self.build
        match binding.operation:
            case Check(condition):
                self.expect(self.atom(condition))
                return []
            case Require(value, condition) | Grow(value, condition):
                self.expect(self.atom(condition))
                return [self.atom(value)]
            case If(condition, then, otherwise, guard):
                test = self.atom(condition)
                if guard or _needs_host(otherwise):
                    self.expect(test)
                    return self.move(then)
                if _needs_host(then):
                    self.expect(build.negate(test))
                    return self.move(otherwise)
                yes, no = (partial(self._side, side, self.is_ordinary) for side in binding.regions)
                self.is_ordinary, *results = build.branch(test, yes, no)
                return results
            case Loop() as loop:
                before, copy = self.is_ordinary, self.loop(loop)
                if self.is_ordinary is not before:
                    raise Unsuited("an inner loop may need the host")
                return build.loop(copy.count, copy.initial, copy.body, copy.proceed)
            case Parallel() as form:
                return self.form(binding, form)
            case operation if isinstance(operation, HostOnly):
                raise Unsuited("every trip needs the host")
        return super().rewrite(binding)

    def _side(self, side: Region, is_ordinary: Atom) -> list[Atom]:
        self.is_ordinary = is_ordinary
        results = self.move(side)
        return [self.is_ordinary, *results]

    def form(self, binding: Binding, form: Parallel) -> Sequence[Atom]:
        return Rewriter(self.build, beside=self).rewrite(binding)


def ordinary_test(host: Builder, loop: Loop) -> Region:
    """From the loop's parameters. It looks at no array, so the host can ask it too."""
    build = host.aside()
    copier = _OnDevice(build)
    copier.inline(loop.body, [parameter.atom for parameter in loop.body.parameters])
    test = Pruner().region(build.scope.close(loop.body.parameters, [copier.is_ordinary]))
    if test.has(Load, Parallel) or copier.is_ordinary == FALSE:
        raise Unsuited("whether a trip needs the host shows only in its course")
    return test


class DeviceTrip(_OnDevice):
    """Its forms only store and reduce. A map writes over its dying predecessor where it can."""

    def __init__(self, build: Builder, loop: Loop) -> None:
        super().__init__(build)
        self.dying = last_uses(loop.body, loop.carried)
        self.families = families_of(Region((), (Binding(loop.carried, loop, build.span),), ()))

    def form(self, binding: Binding, form: Parallel) -> Sequence[Atom]:
        _require_plain(form)
        build, extents = self.build, self.shape(form.extents)
        outputs: list[Output] = [self.output(output) for output in form.outputs]
        replaced: dict[int, Var] = {}
        for slot, result in enumerate(binding.results):
            if isinstance(outputs[slot], Collect):
                olds = (
                    a for a in sorted(self.dying[binding]) if self._can_replace(form, result, a)
                )
                if old := next((a for a in olds if a not in replaced.values()), None):
                    replaced[slot] = old
                room = self.array(old) if old else build.empty(result.element, extents)
                room.name = room.name or result.name
                outputs[slot] = InPlace(build.reshape(room, extents))
        slots = [slot for slot, output in enumerate(outputs) if isinstance(output, InPlace)]

        def iteration(at: Shape, arrays: Sequence[Var]) -> list[Atom]:
            targets, thread = dict(zip(slots, arrays, strict=True)), _Replacing(self, {})
            thread.own = {old: (targets[slot], at) for slot, old in replaced.items()}
            values = thread.inline(form.body, [*at, *(targets[slot] for slot in form.updated)])
            for slot in targets.keys() - form.updated.keys():
                values[slot] = build.store(targets[slot], at, values[slot])
            return values

        results = build.parallel(extents, outputs, iteration, [i.name for i in form.indices])
        return [
            build.reshape(new, self.shape(output.shape))
            if isinstance(output, Collect) and isinstance(new, Var)
            else new
            for new, output in zip(results, form.outputs, strict=True)
        ]

    def _can_replace(self, form: Parallel, result: Var, old: Var) -> bool:
        if old not in form.body.uses or self.families.of(old) is not self.families.of(result):
            return False
        own = tuple(map(Linear.of, form.indices))
        reads = (access for array, access in all_accesses(form.body) if array is old)
        is_alike = self.build.facts.same_shape(
            self.shape(squeezed(old.shape)), self.shape(form.extents)
        )
        is_free = InPlace(old) not in form.outputs and only_loaded(form.body, old)
        return is_alike and is_free and all(moving(old, read.subscripts) == own for read in reads)


class _Replacing(Thread):
    own: dict[Var, tuple[Var, Shape]]  # for an array that is written over, the element to read

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        load = binding.operation
        if isinstance(load, Load) and load.array in self.own:
            return [self.build.load(*self.own[load.array])]
        return super().rewrite(binding)


def _require_plain(form: Parallel) -> None:
    def is_plain(binding: Binding) -> bool:
        match binding.operation:
            case Loop(count):
                return count is not None and (count.fixed or _SHORT + 1) <= _SHORT
            case Parallel(extents):
                return (fixed_count(extents) or _SHORT + 1) <= _SHORT
            case Store(combine=combine):
                return combine is None
        return True

    is_ordered = any(
        isinstance(o, Scan) or (isinstance(o, Fold) and o.operator == "last") for o in form.outputs
    )
    if form.room or is_ordered or can_fail(form) or not all(map(is_plain, form.body.walk())):
        raise Unsuited("a kernel is more than a map or a reduction")
