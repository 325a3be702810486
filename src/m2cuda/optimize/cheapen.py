"""Take divisions and roots out of kernels, where a number that does not change allows it.

The results keep every bit. Divisions by one number share its reciprocal, and a root that is only
compared with a limit is never taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from m2cuda.ir.atoms import Atom
from m2cuda.ir.elements import Element
from m2cuda.ir.facts import Facts
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import Apply, Binding, Function, If, Loop, Parallel, Region


def cheapen(function: Function) -> Function:
    """After the partition, as a processor is faster without it."""
    cheapener = _Cheapener(builder_for(function))
    cheapener.dear = set(_dear(function.body, None, cheapener.build.facts))
    return cheapener.function(function) if cheapener.dear else function


def _square(root: Atom, facts: Facts) -> Atom | None:
    match facts.operation(root):
        case Apply("sqrt", (square,)) if facts.never_negative(square):
            return square
    return None


def _dear(region: Region, repeated: Region | None, facts: Facts) -> Iterator[Binding]:
    """`repeated` is the innermost body around the region, in a kernel."""

    def is_steady(atom: Atom) -> bool:
        is_real = atom.element in (Element.SINGLE, Element.DOUBLE)
        return is_real and repeated is not None and repeated.uses.issuperset(atom.needs)

    for binding in region.bindings:
        if not (repeated or binding.regions):
            continue
        match binding.operation:
            case Apply("div", (top, divisor)) if is_steady(divisor) and not top.element.is_complex:
                yield binding
            case Apply("lt" | "le", (left, right)):
                limits = (a for a, b in ((left, right), (right, left)) if _square(b, facts))
                yield from [binding] * (list(map(is_steady, limits)) == [True])
            case Parallel(body=body):
                yield from _dear(body, body, facts)
            case Loop(body=body) if repeated:
                yield from _dear(body, body, facts)
            case If(_, then, _, guard=True):
                yield from _dear(then, repeated, facts)
            case _:
                for inner in binding.regions:
                    yield from _dear(inner, repeated, facts)


class _Cheapener(Rewriter):
    changes_leaves = True
    dear: set[Binding]

    def changes(self, binding: Binding) -> bool:
        return binding in self.dear

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        build, operation = self.build, binding.operation
        if binding not in self.dear or not isinstance(operation, Apply):
            return super().rewrite(binding)
        left, right = self.atoms(operation.arguments)
        if operation.name == "div":
            return [build.apply("divide", left, right, build.apply("reciprocal", right))]
        first, second = (_square(side, build.facts) for side in operation.arguments)
        is_strict = operation.name == "lt"
        if first:
            limit = build.apply("just_below", right) if is_strict else right
            return [build.apply("le", self.atom(first), build.apply("largest_square", limit))]
        assert second
        limit = left if is_strict else build.apply("just_below", left)
        return [build.apply("lt", build.apply("largest_square", limit), self.atom(second))]
