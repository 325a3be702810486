"""Rough costs, for choosing between alternatives. Sizes that are not known count as large."""

from __future__ import annotations

from collections.abc import Mapping
from math import prod
from types import MappingProxyType

from m2cuda.ir.atoms import Linear, Shape, Var
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import PRIMITIVES
from m2cuda.ir.values import (
    Apply,
    Attempt,
    Call,
    Enter,
    If,
    Load,
    Loop,
    Operation,
    Parallel,
    Recurse,
    Recursive,
    Region,
    Store,
    Subroutine,
    remembered,
)

_UNKNOWN_ELEMENTS = 1_000_000  # in an array or a nest with any run-time extent
_UNKNOWN_TRIPS = 100
_HOST_CALL = 1000
_NONE: Mapping[Var, float] = MappingProxyType({})


def elements(shape: Shape) -> float:
    known = prod(extent.constant for extent in shape if not extent.terms)
    return known * (_UNKNOWN_ELEMENTS if any(extent.terms for extent in shape) else 1)


def iterations(form: Parallel, usual: Mapping[Var, float]) -> float:
    """`usual` has the counts that the source suggests for some indices."""
    is_told = not usual.keys().isdisjoint(form.indices)
    return repeats(form, usual) if is_told else elements(form.extents)


def _trips(count: Linear | None, usual: float | None) -> float:
    if count is None or count.terms:
        return _UNKNOWN_TRIPS if usual is None else usual
    return count.constant


def repeats(operation: Operation, usual: Mapping[Var, float] = _NONE) -> float:
    """How often the operation runs each of its regions."""
    if isinstance(operation, Parallel):
        return prod(map(_trips, operation.extents, map(usual.get, operation.indices)))
    if isinstance(operation, (Recursive, Subroutine)):
        return _UNKNOWN_TRIPS
    return _trips(operation.count, usual.get(operation.index)) if isinstance(operation, Loop) else 1


def arithmetic(region: Region, usual: Mapping[Var, float] = _NONE) -> float:
    """Instructions for one run of the region, apart from addressing."""
    return _own(region)[0] + sum([_nested(binding.operation, usual) for binding in region.nests])


@remembered
def _own(region: Region) -> tuple[int, int]:
    """The instructions and the accesses of the bindings that have no regions."""
    instructions = accesses = 0
    for binding in region.bindings:
        match operation := binding.operation:
            case Apply():
                element = operation.arguments[-1].element
                if element is not Element.INDEX or operation.name == "cast":
                    instructions += PRIMITIVES[operation.name].cost * (
                        4 if element.is_complex else 1
                    )
            case Load() | Store():
                accesses += 1
            case Call() | Recurse() | Enter():
                instructions += _HOST_CALL
    return instructions, accesses


def _nested(operation: Operation, usual: Mapping[Var, float]) -> float:
    match operation:
        case Attempt() | Recursive():
            return _HOST_CALL
        case If(_, then, otherwise):
            return max(arithmetic(then, usual), arithmetic(otherwise, usual))
        case Loop(body=body) | Parallel(body=body):
            return repeats(operation, usual) * work(body, usual)
    return 0


def work(region: Region, usual: Mapping[Var, float] = _NONE) -> float:
    """Instructions for one run of the region."""
    return 1 + arithmetic(region, usual) + _own(region)[1]
