"""Checks that a function is well formed, so that a fault names the pass that made it."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.diagnostics import InternalError
from m2cuda.ir.atoms import Atom, Var, variables
from m2cuda.ir.elements import Element
from m2cuda.ir.values import (
    Apply,
    Binding,
    Check,
    Fold,
    Function,
    If,
    InPlace,
    Literal,
    Load,
    Loop,
    Parallel,
    Region,
    Store,
    operands,
)

_MIXED = ("select", "bitshift", "from_bits", "mixed_")


def check_function(function: Function, after: str) -> None:
    defined: set[Var] = set()

    def visit(region: Region, outer: set[Var]) -> None:
        visible = outer | set(region.parameters)
        for binding in region.bindings:
            extents = [extent for result in binding.results for extent in result.shape]
            used = {*variables(operands(binding.operation)), *variables(extents)}
            if missing := used - visible - set(binding.results):
                raise InternalError(binding.span, f"{missing} is out of scope after {after}")
            if not defined.isdisjoint(binding.results):
                raise InternalError(binding.span, f"{binding.results} is bound twice after {after}")
            if not _well_typed(binding):
                raise InternalError(binding.span, f"{binding} is ill-typed after {after}")
            for inner in binding.regions:
                visit(inner, visible)
            visible.update(binding.results)
            defined.update(binding.results)
        if missing := set(variables((*region.results, *region.parameters))) - visible:
            raise InternalError(function.span, f"{missing} is out of scope after {after}")

    visit(function.body, set())


def _alike(*groups: Sequence[Atom]) -> bool:
    return len({tuple((a.element, len(a.shape)) for a in group) for group in groups}) == 1


def _well_typed(binding: Binding) -> bool:
    results = binding.results
    match binding.operation:
        case Apply(name, arguments):
            uniform = len({argument.element.real for argument in arguments}) == 1
            return not any(a.shape for a in arguments) and (uniform or name.startswith(_MIXED))
        case Load(array, subscripts):
            return 0 < len(subscripts) <= len(array.shape)
        case Store(array, subscripts, value):
            return 0 < len(subscripts) <= len(array.shape) and value.element is array.element
        case Literal(elements):
            return all(e.element is results[0].element and not e.shape for e in elements)
        case Check(condition):
            return condition.element is Element.LOGICAL and not condition.shape
        case If(condition, then, otherwise):
            is_test = condition.element is Element.LOGICAL and not condition.shape
            return is_test and _alike(results, then.results, otherwise.results)
        case Loop(_, initial, body) as loop:
            return _alike(results, initial, loop.carried, body.results)
        case Parallel(_, outputs, body):
            return all(
                each.element is result.element
                and (
                    _alike([o.initial], [each])
                    if isinstance(o, (Fold, InPlace))
                    else not each.shape
                )
                for o, each, result in zip(outputs, body.results, results, strict=True)
            )
    return True
