"""Copy code with both sides of its short branches computed, and a choice between the results."""

from __future__ import annotations

from m2cuda.analysis.cost import arithmetic
from m2cuda.analysis.ownership import arrays_in
from m2cuda.ir.atoms import Atom
from m2cuda.ir.rewrite import Rewriter
from m2cuda.ir.values import Apply, If, Region

_SHORT = 60  # instructions


def is_short(region: Region) -> bool:
    """Whether it is a little arithmetic, which does no harm where it is not wanted."""
    is_pure = all(isinstance(binding.operation, (Apply, If)) for binding in region.walk())
    return is_pure and not arrays_in(region.results) and arithmetic(region) <= _SHORT


class Unbranched(Rewriter):
    def branch(self, branch: If, otherwise_by: Rewriter) -> list[Atom]:
        if not (is_short(branch.then) and is_short(branch.otherwise)):
            return super().branch(branch, otherwise_by)
        pairs = zip(self.move(branch.then), self.move(branch.otherwise), strict=True)
        return [self.build.select(self.atom(branch.condition), *pair) for pair in pairs]
