"""The arrays that a thread has to itself: tables of constants, small ones, and those in rooms."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from m2cuda.analysis.device import needs_room
from m2cuda.ir import code
from m2cuda.ir.atoms import ONE, ZERO, Atom, Const, Linear, Var, constant, squeezed
from m2cuda.ir.code import Compute, Statement, Term, index_of
from m2cuda.ir.values import Binding, Empty, Fault, Literal
from m2cuda.kernels.lowering import Lowering


def _is_table(elements: Sequence[Atom]) -> bool:
    return all(isinstance(element, Const) for element in elements) and len(set(elements)) > 1


class OwnArrays(Lowering):
    """The variables that are `given` belong to all threads. `rooms` is what has the rooms."""

    def __init__(self, faults: dict[Fault, int], given: Collection[Var], rooms: Compute) -> None:
        super().__init__(faults)
        self._given, self._rooms = given, rooms
        self.tables: dict[code.Elements, Var] = {}
        self.room_bytes = 0  # for one element of each room so far

    def binding(self, binding: Binding, dying: set[Var]) -> None:
        match binding.operation:
            case Literal(elements) if _is_table(elements):
                (array,) = binding.results
                self.names[array] = self.table(array, code.Elements(array.element, elements))
            case _:
                super().binding(binding, dying)

    def table(self, array: Var, values: code.Elements) -> Var:
        return self.tables.setdefault(values, Var(array.element, array.shape))

    def take(self, result: Var, array: Var, is_free: bool) -> None:
        super().take(result, array, is_free and self.array(array) not in self.tables.values())

    def empty(self, result: Var, operation: Empty) -> None:
        if needs_room(result):
            self._move_in(result, ZERO if operation.placeholder else self.size_of(result))
        else:
            self.add(code.Declare(result, None, mutable=True))

    def add(self, statement: Statement) -> None:
        if isinstance(statement, (code.Declare, code.Assign)) and statement.variable.shape:
            array, value = statement.variable, statement.value and self._source(statement.value)
            if isinstance(statement, code.Assign) or not needs_room(array):
                statement = replace(statement, value=value) if value else statement
            else:
                self._move_in(array, ZERO)
                if value is None:
                    return
                statement = code.Assign(array, value)
        super().add(statement)

    def _assign(self, changes: Sequence[tuple[Var, Term]], movable: set[Var]) -> None:
        super()._assign([(target, self._source(term)) for target, term in changes], movable)

    def _source(self, term: Term) -> Term:
        """An array of all the threads is a bare pointer, so to be copied it needs its size."""
        if isinstance(term, Var) and term.shape and term in self._given:
            return Compute("whole", (term, self.size_of(term)))
        return term

    def size_of(self, array: Var) -> Term:
        first, *others = squeezed(self.shape(array.shape)) or (ONE,)
        return reduce(partial(index_of, "imul"), others, cast(Term, first))

    def _move_in(self, array: Var, count: Term) -> None:
        place = constant(0, array.element), self._rooms, Linear.of(self.room_bytes), count
        super().add(code.Declare(array, Compute("room", place), mutable=True))
        self.room_bytes += array.element.size
