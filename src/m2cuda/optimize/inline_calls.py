"""Put a subroutine in the place of its calls, where that adds little code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from m2cuda.ir.atoms import Atom, Var
from m2cuda.ir.rewrite import Rewriter, builder_for
from m2cuda.ir.values import Binding, Enter, Function, Region, Subroutine

_MOST_ADDED = 600  # bindings


def inline_calls(function: Function) -> Function:
    calls = Counter(_callees(function.body))
    chosen: dict[Var, Region] = {}
    sizes = Counter[Var]()  # of those, with all that is put into them
    for binding in function.body.bindings:  # a subroutine comes after those that it calls
        if isinstance(binding.operation, Subroutine):
            (label,), body = binding.results, binding.operation.body
            size = body.size + sum(sizes[callee] for callee in _callees(body))
            if (calls[label] - 1) * size <= _MOST_ADDED:
                chosen[label], sizes[label] = body, size
    return _Inliner(function, chosen).function(function) if chosen else function


def _callees(region: Region) -> Iterator[Var]:
    operations = (binding.operation for binding in region.walk())
    return (operation.callee for operation in operations if isinstance(operation, Enter))


class _Inliner(Rewriter):
    changes_leaves = True

    def __init__(self, function: Function, chosen: dict[Var, Region]) -> None:
        super().__init__(builder_for(function))
        self.chosen = chosen

    def bindings(self, bindings: Sequence[Binding]) -> None:
        super().bindings([b for b in bindings if self.chosen.keys().isdisjoint(b.results)])

    def changes(self, binding: Binding) -> bool:
        return isinstance(binding.operation, Enter) and binding.operation.callee in self.chosen

    def rewrite(self, binding: Binding) -> Sequence[Atom]:
        match binding.operation:
            case Enter(callee, arguments) if callee in self.chosen:
                return self.inline(self.chosen[callee], self.atoms(arguments))
        return super().rewrite(binding)
