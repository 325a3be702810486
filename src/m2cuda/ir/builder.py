"""The top layer of the builder: branches, loops and parallel forms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from m2cuda.ir.arrays import SMALL, ArrayBuilder, is_small
from m2cuda.ir.atoms import (
    ONE,
    ZERO,
    Atom,
    Const,
    Linear,
    Shape,
    Var,
    as_array,
    as_index,
    fixed_count,
    positions,
    spread,
    squeezed,
)
from m2cuda.ir.elements import Element
from m2cuda.ir.facts import Facts
from m2cuda.ir.kernel import HostKernel, Kernel
from m2cuda.ir.primitives import PRIMITIVES
from m2cuda.ir.scalars import Scope
from m2cuda.ir.values import (
    Apply,
    Binding,
    Call,
    Check,
    Collect,
    Fold,
    FoldOperator,
    HostOnly,
    If,
    InPlace,
    Literal,
    Loop,
    Output,
    Parallel,
    Region,
    Routine,
    Run,
    Scan,
    fails,
)

_LARGEST_UNROLLED = 128
_UNROLLED_SIZE = 600
_SELECT_COST = 6  # up to here, computing both sides of a branch is cheaper than branching

# From the indices and the arrays updated in place, to one result for each output.
Body: TypeAlias = Callable[[Shape, Sequence[Var]], Sequence[Atom]]


def _shape_of(output: Output) -> Shape:
    if isinstance(output, Fold):
        return (ONE,) * output.stays
    return output.initial.shape if isinstance(output, InPlace) else output.shape


def _merged(merged: dict[tuple[Atom, Atom], Var], first: Atom, second: Atom) -> Atom:
    """What stands after a branch for the values of its sides. A new one goes into `merged`."""
    if first == second:
        return first
    if (first, second) not in merged:
        extents = zip(first.shape, second.shape, strict=True)
        shape = tuple(as_index(_merged(merged, *pair)) for pair in extents)
        name = next((a.name for a in (first, second) if isinstance(a, Var) and a.name), "")
        merged[first, second] = Var(first.element, shape, name)
    return merged[first, second].atom


class Builder(ArrayBuilder):
    def aside(self) -> Builder:
        """One that knows what is known here, and builds somewhere else."""
        other = Builder(self.span, self.exact)
        other.facts = other.scope.facts = Facts(self.facts)
        return other

    def branch(
        self,
        condition: Atom,
        then: Callable[[], Sequence[Atom]],
        otherwise: Callable[[], Sequence[Atom]],
        guard: bool = False,
    ) -> list[Atom]:
        condition = self.facts.decide(condition)
        if isinstance(condition, Const):
            return list(then() if condition.value else otherwise())
        with self.inside(self.where(condition)) as yes:
            firsts = then()
        with self.inside(self.where(condition, False)) as no:
            seconds = otherwise()
        return self.join(condition, yes, no, list(zip(firsts, seconds, strict=True)), guard)

    def join(
        self,
        condition: Atom,
        yes: Scope,
        no: Scope,
        pairs: Sequence[tuple[Atom, Atom]],
        guard: bool = False,
    ) -> list[Atom]:
        """Ends a branch whose sides are built. Each pair has one type and rank, not one shape."""
        for side, (failing, other) in enumerate(((yes, no), (no, yes))):
            if not guard and fails(failing.bindings):
                self._stop_if(condition if side == 0 else self.negate(condition), failing)
                self.adopt(other)
                return [pair[1 - side] for pair in pairs]
        merged: dict[tuple[Atom, Atom], Var] = {}

        def elements(first: Atom, second: Atom) -> list[tuple[Atom, Atom]] | None:
            match self.facts.operation(first), self.facts.operation(second):
                case Literal(ones), Literal(others) if first.shape == second.shape:
                    return list(zip(ones, others, strict=True)) if is_small(first.shape) else None
            return None

        parts = [[_merged(merged, *part) for part in elements(*pair) or [pair]] for pair in pairs]
        sides = [scope.close((), [pair[k] for pair in merged]) for k, scope in enumerate((yes, no))]
        if not guard and self._flatten(*sides):
            chosen = {v.atom: self.select(condition, *pair) for pair, v in merged.items()}
            parts = [[chosen.get(atom, atom) for atom in part] for part in parts]
        else:
            operation = If(condition, sides[0], sides[1], guard)
            self.append(Binding(tuple(merged.values()), operation, self.span))
            for (first, second), variable in merged.items():
                self._keep_sign(variable, (yes, first), (no, second))
        return [
            self.literal(part, pair[0].shape) if elements(*pair) else part[0]
            for part, pair in zip(parts, pairs, strict=True)
        ]

    def _stop_if(self, condition: Atom, failing: Scope) -> None:
        """A side that never returns leaves the other side as straight code."""
        region = failing.close((), ())
        *before, last = region.bindings
        check = last.operation
        if isinstance(check, Check) and self._cost(before) is not None:
            for binding in before:
                self.append(binding)
            self.check(self.negate(condition), check.fault, *check.values)
        else:
            self.append(Binding((), If(condition, region, Region((), (), ())), self.span))

    @staticmethod
    def _cost(bindings: Sequence[Binding]) -> int | None:
        """Of computing `bindings` where they are not needed, if that is harmless."""
        names = [b.operation.name for b in bindings if isinstance(b.operation, Apply)]
        return sum(PRIMITIVES[name].cost for name in names) if len(names) == len(bindings) else None

    def _keep_sign(self, result: Var, *cases: tuple[Scope, Atom]) -> None:
        result.natural = all(isinstance(at, Linear) and s.facts.nonnegative(at) for s, at in cases)

    def _flatten(self, then: Region, otherwise: Region) -> bool:
        """Moves the bindings of a cheap scalar branch out of it, if that is what this one is."""
        cost = self._cost((*then.bindings, *otherwise.bindings))
        if cost is None or cost > _SELECT_COST or any(result.shape for result in then.results):
            return False
        self.scope.spans |= then.spans | otherwise.spans
        for binding in (*then.bindings, *otherwise.bindings):
            self.append(binding)
        return True

    def loop(
        self,
        count: Linear | None,
        initial: Sequence[Atom],
        body: Region,
        proceed: int | None = None,
    ) -> list[Atom]:
        """Ends a loop whose body is built."""
        if count == ZERO:
            return list(initial)
        final: dict[Var, Atom] = {}
        results: dict[Var, Var] = {}
        carried = body.parameters[1:]
        # Oldest first, as the shape of one may mention others.
        for parameter, first, last in sorted(zip(carried, initial, body.results, strict=True)):
            shape = tuple(extent.substitute(final) for extent in parameter.shape)
            results[parameter] = Var(parameter.element, shape, parameter.name)
            final[parameter] = first if last in (parameter.atom, first) else results[parameter].atom
        operation = Loop(count, tuple(initial), body, proceed)
        self.append(Binding(tuple(results[p] for p in carried), operation, self.span))
        for result in results.values():
            result.natural = result.element is Element.INDEX  # only extents are carried as indices
        return [final[parameter] for parameter in carried]

    def repeat(
        self,
        count: Linear,
        initial: Sequence[Atom],
        trip: Callable[[Linear, Sequence[Atom]], Sequence[Atom]],
        name: str = "",
    ) -> list[Atom]:
        """A counted loop whose carried values keep their types and shapes."""
        if count == ONE:
            return list(trip(ZERO, initial))
        with self.inside(Scope(self.scope, repeats=True)) as scope:
            index = self.counter(count, name)
            carried = [self.parameter(a.element, a.shape, getattr(a, "name", "")) for a in initial]
            results = trip(Linear.of(index), [parameter.atom for parameter in carried])
        return self.loop(count, initial, scope.close((index, *carried), results))

    def nest(
        self,
        counts: Shape,
        initial: Sequence[Atom],
        trip: Callable[[Shape, Sequence[Atom]], Sequence[Atom]],
        names: Sequence[str] = (),
    ) -> list[Atom]:
        """Such loops over a box, in column order."""
        if not counts:
            return list(trip((), initial))

        def inner(k: Linear, state: Sequence[Atom]) -> list[Atom]:
            return self.nest(counts[:-1], state, lambda at, now: trip((*at, k), now), names[:-1])

        return self.repeat(counts[-1], initial, inner, names[-1] if names else "")

    def map(self, shape: Shape, element: Callable[[Shape], Atom]) -> Var:
        return as_array(self.parallel(shape, [Collect(shape)], lambda at, _: [element(at)])[0])

    def fold(
        self, shape: Shape, operator: FoldOperator, initial: Atom, term: Callable[[Shape], Atom]
    ) -> Atom:
        return self.parallel(shape, [Fold(operator, initial)], lambda at, _: [term(at)])[0]

    def parallel(
        self,
        shape: Shape,
        outputs: Sequence[Output],
        body: Body,
        names: Sequence[str] = (),
        room: Linear | None = None,
    ) -> list[Atom]:
        """A parallel form over the extents of `shape` other than 1. `body` may be called often."""
        extents = squeezed(shape)
        if not extents:
            return self._unrolled(shape, outputs, body)
        labels = [name for name, n in zip(names, shape, strict=False) if n != ONE]
        with self.inside(Scope(self.scope, repeats=True, is_form=True)) as scope:
            scope.spans.add(self.span)
            indices = list(map(self.counter, extents, [*labels, *[""] * len(extents)]))
            initial = [output.initial for output in outputs if isinstance(output, InPlace)]
            arrays = [self.parameter(a.element, a.shape, a.name) for a in initial]
            each = body(spread(map(Linear.of, indices), shape), arrays)
        region = scope.close((*indices, *arrays), each)
        if self._dissolves(extents, outputs, region):
            return self._unrolled(shape, outputs, body)
        results = tuple(
            Var(value.element, _shape_of(o)) for o, value in zip(outputs, each, strict=True)
        )
        if ZERO in extents:
            return [
                self.empty(v.element, v.shape)
                if isinstance(o, (Collect, Scan))
                else self._result(o, o.initial)
                for o, v in zip(outputs, results, strict=True)
            ]
        self.append(Binding(results, Parallel(extents, tuple(outputs), region, room), self.span))
        return list(results)

    def form(
        self,
        extents: Shape,
        outputs: Sequence[InPlace],
        body: Body,
        names: Sequence[str] = (),
        tile: tuple[int, ...] = (),
    ) -> list[Var]:
        """A parallel form whose threads are settled, so that it stays however small it is."""
        with self.inside(Scope(self.scope, repeats=True, is_form=True)) as scope:
            scope.spans.add(self.span)
            indices = list(map(self.counter, extents, [*names, *[""] * len(extents)]))
            initial = [output.initial for output in outputs]
            arrays = [self.parameter(a.element, a.shape, a.name) for a in initial]
            each = body(tuple(map(Linear.of, indices)), arrays)
        form = Parallel(extents, tuple(outputs), scope.close((*indices, *arrays), each), tile=tile)
        results = [Var(array.element, array.shape, array.name) for array in initial]
        self.append(Binding(tuple(results), form, self.span))
        return results

    def _result(self, output: Output, value: Atom) -> Atom:
        return self.literal([value], (ONE,)) if isinstance(output, Fold) and output.stays else value

    def _dissolves(self, extents: Shape, outputs: Sequence[Output], body: Region) -> bool:
        """Small arrays become scalars inside loops, and wherever they are made from scalars."""
        count = fixed_count(extents)
        if not count or count > _LARGEST_UNROLLED:
            return False
        updated = [output.initial for output in outputs if isinstance(output, InPlace)]
        arrays = [variable for variable in (*body.uses, *updated) if variable.shape]
        sources = [self.facts.operation(array) for array in arrays]
        tables = [source.elements for source in sources if isinstance(source, Literal)]
        from_scalars = len(tables) == len(arrays)
        from_constants = all(isinstance(value, Const) for table in tables for value in table)
        if tables and from_scalars and from_constants and len(body.uses) <= len(tables):
            return count * body.size <= 4 * _UNROLLED_SIZE
        # A long sum waits until the loop around it has become a form. Most never do.
        makes_scalars = self.scope.in_form and all(isinstance(o, Fold) for o in outputs)
        cheap = (count <= SMALL or makes_scalars) and count * body.size <= _UNROLLED_SIZE
        return cheap and (self.in_loop or (from_scalars and count <= SMALL))

    def _unrolled(self, shape: Shape, outputs: Sequence[Output], body: Body) -> list[Atom]:
        histories = [[o.initial] if isinstance(o, (Fold, InPlace)) else [] for o in outputs]
        updated = [h for h, o in zip(histories, outputs, strict=True) if isinstance(o, InPlace)]
        for at in positions(shape):
            values = body(at, [as_array(history[-1]) for history in updated])
            for output, history, value in zip(outputs, histories, values, strict=True):
                if isinstance(output, Fold) and output.operator != "last":
                    value = self.apply(output.operator, history[-1], value)
                elif (
                    isinstance(output, Scan)
                    and positions(output.shape)[len(history)][output.axis] != ZERO
                ):
                    stride = self.count(output.shape[: output.axis]).constant
                    value = self.apply(output.operator, history[-stride], value)
                history.append(value)
        return [
            self.literal(history, o.shape)
            if isinstance(o, (Collect, Scan))
            else self._result(o, history[-1])
            for o, history in zip(outputs, histories, strict=True)
        ]

    def call(
        self,
        routine: str,
        arguments: Sequence[Atom],
        results: Sequence[Var],
        texts: Sequence[str] = (),
        effect: bool = False,
        shares: bool = False,
        library: str = "",
    ) -> list[Atom]:
        """Of the routine `header.name`. `results` are new variables."""
        header, name = routine.split(".")
        callee = Routine(header, name, tuple(texts), effect, shares, library)
        return self.finish(Call(callee, tuple(arguments)), results)

    def let(self, variable: Var, value: Linear) -> Linear:
        """Gives a variable to an index that is not negative, as for one argument of a kernel."""
        self.append(Binding((variable,), Apply("imax", (value, ZERO)), self.span))
        return Linear.of(variable)

    def run(self, kernel: Kernel) -> list[Atom]:
        """Its parameters are variables of the open scope."""
        return self._run(kernel, kernel.geometry.extents, kernel.written, ())

    def spread(self, kernel: HostKernel, box: Shape, written: Sequence[Var]) -> list[Atom]:
        """Likewise, but for the arrays that it writes."""
        return self._run(kernel, box, written, kernel.totals)

    def _run(
        self, kernel: Kernel | HostKernel, box: Shape, written: Sequence[Var], totals: Iterable[Var]
    ) -> list[Atom]:
        arguments = (parameter.atom for parameter in (*kernel.scalars, *kernel.read, *written))
        results = [Var(array.element, array.shape, array.name) for array in written]
        results += (Var(total.element) for total in totals)
        return self.finish(Run(kernel, box, tuple(arguments)), results)

    def finish(self, operation: HostOnly, results: Sequence[Var]) -> list[Atom]:
        """Binds new variables to an operation. Those of index type are never negative."""
        self.append(Binding(tuple(results), operation, self.span))
        for result in results:
            result.natural = result.element is Element.INDEX
        return [result.atom for result in results]

    def box(self, array: Var) -> Atom:
        return self.call("boxes.box", [array], [Var(Element.BOX)], shares=True)[0]

    def unbox(self, box: Atom, element: Element, shape: Shape) -> Var:
        """The array in a box; zeros if it has none."""
        match self.facts.operation(box):
            case Call(Routine(name="box"), (Var() as array,)):
                return self.reshape(array, shape)
        arguments = box, self.count(shape)
        return as_array(self.call("boxes.unbox", arguments, [Var(element, shape)], shares=True)[0])
