"""Which index variables of a kernel fit in 32 bits, given that its arguments are moderate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from m2cuda.ir.atoms import Linear, Var
from m2cuda.ir.code import (
    Assign,
    Block,
    Compute,
    Declare,
    For,
    Term,
    element_of,
    statements_in,
    terms_in,
)
from m2cuda.ir.elements import Element
from m2cuda.ir.kernel import NARROW_LIMIT

_ROOM = 1 << 30  # leaves space for a loop's last step past its end


def _last_trips(loop: For) -> Iterator[Linear]:
    """Numbers that the index of a `while` cannot pass, by its test or by a `break`."""
    steady = {
        each.variable: each.value
        for each in loop.body
        if isinstance(each, Declare) and not each.mutable
    }
    # A trip ends by handing over its results, so this is the last word on the next trip.
    endings = (each for each in loop.body if isinstance(each, Assign))
    tests: list[tuple[Term | None, bool]] = [
        (each.value, True) for each in endings if each.variable is loop.proceed
    ]
    while tests:
        match tests.pop():
            case Var() as name, truth:
                tests.append((steady.get(name), truth))
            case Compute("not", (opposite,)), truth:
                tests.append((opposite, not truth))
            case (Compute("and", parts), True as truth) | (Compute("or", parts), False as truth):
                tests += ((part, truth) for part in parts)
            case Compute("nonnegative", (Linear() as value,)), truth:
                slack = value if truth else -value - 1
                if (loop.index, -1) in slack.terms:
                    yield slack + Linear.of(loop.index) + 1


def narrow_variables(parameters: Iterable[Var], body: Block) -> frozenset[Var]:
    given = {parameter for parameter in parameters if parameter.element is Element.INDEX}
    bounds: dict[Var, float] = dict.fromkeys(given, NARROW_LIMIT)

    def bound(term: Term | None) -> float:
        match term:
            case Linear(terms, constant):
                return abs(constant) + sum(abs(f) * bounds.get(v, inf) for v, f in terms)
            case Compute("imin" | "imax" | "expand", cases) | Compute("select", (_, *cases)):
                return max(map(bound, cases))
            case Compute("idiv" | "udiv", (whole, Linear(terms=(), constant=divisor))):
                return bound(whole) / divisor + 1
            case Compute("idiv" | "udiv" | "stretch", (source, _)) | Compute(
                "imod" | "umod", (_, source)
            ):
                return bound(source)
            case Compute("trips", (stop, *_)):
                return bound(stop)
            case Compute("strided", (trip, *_)):  # short of the stop that bounds the trips
                return bound(trip)
            case Compute("cast", (source,)) if element := element_of(source):
                return float(1 << 8 * element.size)
        return inf

    overflowing: set[Var] = set()
    for statement in statements_in(body):
        if isinstance(statement, For):
            is_given = statement.index in given
            limits = [statement.stop] if statement.stop else _last_trips(statement)
            least = min(map(bound, limits), default=inf)
            bounds[statement.index] = NARROW_LIMIT if is_given else least
        elif isinstance(statement, Declare) and statement.variable.element is Element.INDEX:
            size = inf if statement.mutable else bound(statement.value)
            bounds[statement.variable] = NARROW_LIMIT if statement.variable in given else size
        for term in terms_in(statement):
            if type(term) is Linear and term.terms and not term.variable:
                small = {
                    v: abs(f) * bounds[v] for v, f in term.terms if bounds.get(v, inf) <= _ROOM
                }
                if abs(term.constant) + sum(small.values()) >= 2 * _ROOM:
                    overflowing.update(small)
    return frozenset(v for v, size in bounds.items() if size <= _ROOM) - overflowing
