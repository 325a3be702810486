"""A loop of kernels as one kernel. A thread does all scalar work, and its share of each form."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import cast

from m2cuda.analysis.ownership import arrays_in
from m2cuda.ir import code
from m2cuda.ir.atoms import ONE, Atom, Linear, Shape, Var, squeezed
from m2cuda.ir.code import Compute, Statement, Term, condition_of, index_of
from m2cuda.ir.elements import Element
from m2cuda.ir.primitives import identity
from m2cuda.ir.values import Binding, Empty, Fold, If, InPlace, Load, Loop, Parallel, Region, Store
from m2cuda.kernels.calls import CREW
from m2cuda.kernels.lowering import Lowering
from m2cuda.kernels.persistent.storage import Family
from m2cuda.kernels.sweep import operator_of


class CrewLowering(Lowering):
    """A family with one buffer is one pointer. The variables of any other count references."""

    def __init__(self, families: dict[Var, Family]) -> None:
        super().__init__({})
        self.families = families
        self.kinds: dict[Var, str] = {}
        self.small: list[Var] = []
        self.pointers: dict[Family, Var] = {}
        self.pools: dict[Family, Var] = {}
        self.in_form = False
        self.read: set[Family] = set()  # since the last barrier
        self.written: set[Family] = set()
        self.sides: dict[Region, tuple[set[Family], set[Family]]] = {}  # those, in the open branch

    def open(self) -> None:
        """Declares what holds the buffers."""
        for family in dict.fromkeys(self.families.values()):
            first = family.buffers[0]
            if family.buffers[1:]:
                pool = self._declare("Buffers", first, Compute("buffers", (*family.buffers,)))
                self.pools[family] = pool
                for home in family.homes:
                    self.names[home] = self._declare("Held", home, Compute("fresh", (pool,)))
            elif family.is_own:
                place = Compute("onto_chip", (CREW, first, self._count(first.shape)))
                self.pointers[family] = self._declare("Pointer", first, place)
            else:
                self.pointers[family] = first
        self.names.update(
            {a: self.pointers[f] for a, f in self.families.items() if f in self.pointers}
        )

    def close(self, homes: Sequence[Var], ends: Sequence[Term]) -> None:
        """Leaves each result in the array that came in for it."""
        self._wait_if(bool(self.pools))
        last = dict(zip(homes, ends, strict=True))
        for family in dict.fromkeys(self.families[home] for home in homes):
            count = self._count(family.homes[0].shape)
            pairs = (term for home in family.homes for term in (home, last[home]))
            if family in self.pools or family.is_own:
                self.add(code.Do(Compute("bring_home", (count, *pairs))))

    def _declare(self, kind: str, like: Var, value: Term) -> Var:
        self.kinds[variable := Var(like.element, like.shape, like.name)] = kind
        self.add(code.Declare(variable, value, mutable=True))
        return variable

    def _count(self, shape: Shape) -> Term:
        first, *others = squeezed(self.shape(shape)) or (ONE,)
        return reduce(partial(index_of, "imul"), others, cast(Term, first))

    def add(self, statement: Statement) -> None:
        if isinstance(statement, code.Declare) and statement.variable in self.families:
            if self.families[statement.variable] in self.pointers:
                return
            self.kinds[statement.variable] = "Held"
        super().add(statement)

    def _assign(self, changes: Sequence[tuple[Var, Term]], movable: set[Var]) -> None:
        start = len(self.block)
        super()._assign(changes, movable)
        for place, statement in enumerate(self.block[start:], start):
            if isinstance(statement, (code.Declare, code.Assign)):
                value = statement.value
                source = value.array if isinstance(value, code.Moved) else value
                if isinstance(source, Var) and self.kinds.get(source) == "Held":
                    self.kinds[statement.variable] = "Held"
                    moved = value if value is source else Compute("moved", (source,))
                    self.block[place] = replace(statement, value=moved)

    def take(self, result: Var, array: Var, is_free: bool) -> None:
        is_bare = self.families.get(array) in self.pointers or (
            array not in self.families and not self.in_form
        )
        super().take(result, array, is_free or is_bare)

    def release(self, variables: Iterable[Var]) -> None:
        for variable in variables:
            if self.kinds.get(variable) == "Held" and not self.in_form:
                self.flush()
                self.add(code.Do(Compute("release", (variable,))))

    def empty(self, result: Var, operation: Empty) -> None:
        family = self.families.get(result)
        value = Compute("fresh", (self.pools[family],)) if family in self.pools else None
        self.add(code.Declare(result, value, mutable=True))

    def _wait_if(self, is_needed: bool) -> None:
        if is_needed:
            self.flush()
            self.add(code.Do(Compute("wait_for_crew", (CREW,))))
            self.read, self.written = set(), set()

    def _touch(self, read: Iterable[Var], written: Iterable[Var]) -> None:
        """Waits, if another thread may not be done with these arrays."""
        reads, writes = (
            {
                f
                for array in arrays
                if (f := self.families.get(array)) and f.is_read and not f.is_own
            }
            for arrays in (read, written)
        )
        self._wait_if(bool(reads & self.written or writes & (self.read | self.written)))
        self.read, self.written = self.read | reads, self.written | writes

    def _own(self, result: Var, array: Var, taken: set[Var]) -> None:
        self.take(result, array, array in taken)
        if self.families[array].is_shared:
            arguments = CREW, self.array(result), self._count(array.shape)
            self.add(code.Do(Compute("own", arguments)))

    def binding(self, binding: Binding, dying: set[Var]) -> None:
        match None if self.in_form else binding.operation:
            case Load(array):
                self._touch([array], [])
            case Store(array, subscripts, value):
                self._touch([], [array])
                self._own(binding.results[0], array, dying)
                write = code.Write(
                    self.place(binding.results[0], subscripts, value), self.term(value)
                )
                return self.add(code.Branch(condition_of("leads_crew"), (write,)))
        return super().binding(binding, dying)

    def _branch(self, branch: If, binding: Binding, dying: set[Var]) -> None:
        outer, self.sides = (
            self.sides,
            dict.fromkeys((branch.then, branch.otherwise), (self.read, self.written)),
        )
        super()._branch(branch, binding, dying)
        (read, written), (more_read, more_written) = self.sides.values()
        self.read, self.written, self.sides = read | more_read, written | more_written, outer

    def region(self, region: Region, owned: Iterable[Var]) -> list[Term]:
        if region not in self.sides:
            return super().region(region, owned)
        self.read, self.written = self.sides[region]
        terms = super().region(region, owned)
        self.sides[region] = self.read, self.written
        return terms

    def _loop(self, loop: Loop, results: Sequence[Var], taken: set[Var]) -> None:
        self._wait_if(not self.in_form and bool(self.read | self.written))
        super()._loop(loop, results, taken)

    def trip(self, loop: Loop, carried: Sequence[Atom]) -> None:
        super().trip(loop, carried)
        self._wait_if(not self.in_form and bool(self.read | self.written))

    def parallel(self, binding: Binding, form: Parallel, taken: set[Var]) -> None:
        updated = {k: o.initial for k, o in enumerate(form.outputs) if isinstance(o, InPlace)}
        self._touch(arrays_in(form.body.uses), updated.values())
        for slot, array in updated.items():
            self._own(binding.results[slot], array, taken)
            self.names[form.updated[slot]] = self.array(binding.results[slot])
        folds = {k: o for k, o in enumerate(form.outputs) if isinstance(o, Fold)}
        totals = {slot: Var(fold.initial.element, name="total") for slot, fold in folds.items()}
        blanks = {
            slot: identity(fold.operator, fold.initial.element) for slot, fold in folds.items()
        }
        for slot, total in totals.items():
            self.add(code.Declare(total, blanks[slot], mutable=True))
        self._sweep(form, folds, totals)
        places = {
            slot: (operator_of(fold), CREW, Linear.of(k))
            for k, (slot, fold) in enumerate(folds.items())
        }
        self.block += (
            code.Do(Compute("offer_share", (*places[k], totals[k], blanks[k]))) for k in folds
        )
        self._wait_if(bool(folds))
        for slot, fold in folds.items():
            element = totals[slot].element
            shares = Compute("crew_total", (*places[slot], blanks[slot]), element)
            whole = Compute(fold.operator, (self.term(fold.initial), shares), element)
            self.add(code.Declare(binding.results[slot], whole))

    def _sweep(self, form: Parallel, folds: dict[int, Fold], totals: dict[int, Var]) -> None:
        """A block has one stretch of the iterations, the same in all forms of this size."""
        extents, count = self.shape(form.extents), self._count(form.extents)
        place = form.indices[0] if len(extents) == 1 else Var(Element.INDEX, name="place")
        self.natural.update(form.indices)
        self.small += place, *form.indices
        with self.nested() as body:
            rest: Term = Linear.of(place)
            for index, extent in zip(form.indices, extents, strict=True):
                own = rest if index is form.indices[-1] else index_of("umod", rest, extent)
                self.block += [code.Declare(index, own)] * (index is not place)
                rest = index_of("udiv", rest, extent)
            self.in_form = True
            terms = self.region(form.body, form.updated.values())
            self.in_form = False
            for slot, total in totals.items():
                both = total, terms[slot]
                self.add(code.Assign(total, Compute(folds[slot].operator, both, total.element)))
        start, stop = (index_of(f"{end}_of_stretch", count) for end in ("start", "end"))
        step, unroll = index_of("crew_threads"), 1 if form.updated else 4
        self.add(code.For(place, stop, tuple(body), start=start, step=step, unroll=unroll))
