"""Unrolling a loop while it is evaluated, where its body needs the counter to be a constant."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import prod

from m2cuda.frontend.context import Context
from m2cuda.frontend.layout import Layout
from m2cuda.ir.atoms import Atom, Linear, Var, variables
from m2cuda.ir.values import Apply, If, Literal, Load, Reshape
from m2cuda.syntax import tree

MOST_COPIES = 256  # of a body, in all the unrolled loops around it


@dataclass
class Habits:
    """What an earlier evaluation of a loop found. Without it, nests would take exponential time."""

    patterns: Mapping[str, Layout] = field(default_factory=dict)  # of the carried variables
    is_long: bool = False  # to unroll by choice
    is_heavy: bool = False  # to become a kernel


@dataclass(eq=False)
class OpenLoop:
    """A loop that is being evaluated. It is unrolled if it has `copies`."""

    count: Linear | None
    habits: Habits
    parameters: set[Var] = field(default_factory=set)
    may_unroll: bool = True
    is_choice: bool = False  # unrolling is not needed, only better
    copies: int = 0


class Unroll(Exception):
    """Asks `loop` to start again, unrolled."""

    def __init__(self, loop: OpenLoop) -> None:
        self.loop = loop


def habits_of(context: Context, loop: tree.Node) -> Habits:
    return context.program.habits.setdefault((loop, context.build.span), Habits())


def can_unroll(context: Context, loop: OpenLoop, most_trips: int = MOST_COPIES) -> bool:
    trips = 1 if loop.count is None else loop.count.fixed  # a `while` finds out as it goes
    copies = prod(other.copies or 1 for other in context.loops)
    return loop.may_unroll and trips is not None and trips <= min(most_trips, MOST_COPIES // copies)


def prefer_constants(context: Context, *atoms: Atom, most_trips: int) -> None:
    """Returns only if unrolling cannot make constants of the atoms."""
    sources = _sources(context, atoms)
    loops = [loop for loop in context.loops if not loop.parameters.isdisjoint(sources)]
    is_counted = loops and not sources.difference(*(loop.parameters for loop in loops))
    if is_counted and not loops[0].habits.is_long and can_unroll(context, loops[0], most_trips):
        raise Unroll(loops[0])


def _sources(context: Context, atoms: tuple[Atom, ...]) -> set[Var]:
    """What the atoms are computed from, by operations that fold."""
    definitions = context.build.facts.definitions
    pending, seen, sources = list(variables(atoms)), set[Var](), set[Var]()
    while pending:
        if (variable := pending.pop()) in seen:
            continue
        seen.add(variable)
        binding = definitions.get(variable)
        if binding and isinstance(binding.operation, Apply | Literal | Load | Reshape | If):
            pending += binding.uses
        else:
            sources.add(variable)
    return sources
