"""Recognising a value that is only combined with terms that do not depend on it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import get_args

from m2cuda.analysis.nests import Nest
from m2cuda.ir.atoms import FALSE, TRUE, Atom, Linear, Var, variables
from m2cuda.ir.facts import Facts
from m2cuda.ir.values import Apply, Fold, FoldOperator, If, Load, Loop, Parallel

_OPERATORS: dict[str, FoldOperator] = {name: name for name in get_args(FoldOperator)}
_OPERATORS["imax"] = "max"


@dataclass
class Chain:
    """The way from a value to what is made of it. It may pass through branches and inner loops."""

    operators: set[FoldOperator] = field(default_factory=set)
    links: set[Var] = field(default_factory=set)
    only_rises: bool = True  # no term is negative
    is_conditional: bool = False

    @property
    def operator(self) -> FoldOperator:
        (operator,) = self.operators
        return operator


def accumulation(nest: Nest, slot: int, facts: Facts) -> Chain | None:
    """Its operator is `last` if each trip replaces the carried scalar."""
    start, end = nest.carried[slot], nest.body.results[slot]
    if start not in nest.influence.sources(end):
        return Chain({"last"})
    return chain_between(nest, start, end, nest.influence.reach(start), facts)


def chain_between(
    nest: Nest, start: Var, end: Atom, dependent: set[Var], facts: Facts
) -> Chain | None:
    """None unless there is just one operator, and no term or condition is `dependent`."""
    follower = _Follower(nest, dependent, facts, Chain(links={start}))
    chain = follower.chain
    if not follower.follow(end) or len(chain.operators) != 1:
        return None
    return None if chain.operator == "last" and chain.is_conditional else chain


@dataclass
class _Follower:
    nest: Nest
    dependent: set[Var]
    facts: Facts
    chain: Chain

    def _is_free(self, *atoms: Atom) -> bool:
        return self.dependent.isdisjoint(variables(atoms))

    def _term(self, operator: FoldOperator, term: Atom) -> bool:
        self.chain.operators.add(operator)
        self.chain.only_rises &= self.facts.never_negative(term)
        return self._is_free(term)

    def follow(self, value: Atom) -> bool:
        """Backwards, to the start."""
        if isinstance(value, Linear) and not value.variable:
            links = [term for term, factor in value.terms if term in self.dependent and factor == 1]
            return (
                len(links) == 1
                and self._term("add", value - Linear.of(links[0]))
                and self.follow(links[0].atom)
            )
        link = value.variable if isinstance(value, Linear) else value
        if not isinstance(link, Var) or link not in self.dependent:
            return False
        if link in self.chain.links:
            return True
        self.chain.links.add(link)
        return link in self.facts.definitions and self._through(link)

    def _through(self, link: Var) -> bool:
        binding, chain = self.facts.definitions[link], self.chain
        slot = binding.results.index(link)
        match binding.operation:
            case Apply("sub", (left, right)) if link.element.is_float:
                return self._term("add", right) and self._falls() and self.follow(left)
            case Apply(name, (left, right)) if name in _OPERATORS:
                before, term = (left, right) if self._is_free(right) else (right, left)
                return self._term(_OPERATORS[name], term) and self.follow(before)
            case Apply("select", (condition, *sides)):
                return self._either(condition, sides)
            case If(condition, then, otherwise) if condition in self.dependent:
                ends = then.results[slot], otherwise.results[slot]  # `a || b` or `a && b`
                operator: FoldOperator = "or" if ends[0] == TRUE else "and"
                is_harmless = all(
                    isinstance(b.operation, (Apply, Load))
                    for r in binding.regions
                    for b in r.bindings
                )
                is_flag = is_harmless and (ends[0] == TRUE or ends[1] == FALSE)
                return (
                    is_flag
                    and self._term(operator, ends[operator == "or"])
                    and self.follow(condition)
                )
            case If(condition, then, otherwise):
                return self._either(condition, [then.results[slot], otherwise.results[slot]])
            case Loop(count, initial, body, proceed) as loop:
                chain.is_conditional = True
                chain.links.add(loop.carried[slot])
                control: list[Atom] = [] if count is None else [count]
                control += [] if proceed is None else [loop.carried[proceed]]
                ends = initial[slot], body.results[slot]
                return self._is_free(*control) and all(map(self.follow, ends))
            case Parallel(extents, outputs, body) if isinstance(fold := outputs[slot], Fold):
                chain.is_conditional |= not self.nest.local.isdisjoint(variables(extents))
                return (
                    self._is_free(*extents)
                    and self._term(fold.operator, body.results[slot])
                    and self.follow(fold.initial)
                )
        return False

    def _falls(self) -> bool:
        self.chain.only_rises = False
        return True

    def _either(self, condition: Atom, sides: list[Atom]) -> bool:
        self.chain.is_conditional = True
        for side in sides:
            if side in (TRUE, FALSE):  # a flag that is only ever set, or only ever cleared
                self.chain.operators.add("or" if side == TRUE else "and")
            elif not self.follow(side):
                return False
        return self._is_free(condition)
