"""A mask that is written out twice, as in `x(x < 0) = -x(x < 0)`, is one mask.

Then the assignment is seen to be element by element, and needs no list of positions.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from m2cuda.frontend.frame import Frame
from m2cuda.frontend.liveness import descendants, names_in
from m2cuda.frontend.values import Value
from m2cuda.ir.atoms import Var
from m2cuda.ir.elements import Element
from m2cuda.ir.values import Region
from m2cuda.syntax import tree
from m2cuda.syntax.printer import parenthesised

_LOGICAL = {"~", "&", "|", "==", "~=", "<", "<=", ">", ">="}


def once_if_mask(
    frame: Frame, node: tree.Expression, evaluate: Callable[[], Sequence[Value]]
) -> Sequence[Value]:
    """`evaluate()`, which gives the values of a subscript; or the mask that it gave before."""
    if (text := _spelling(node)) is None:
        return evaluate()
    context = frame.context
    key = frame, text, *map(frame.held, sorted(names_in(node)))
    if known := context.build.scope.find(key):
        return [known]
    shared, calls, built = context.shared, context.user_calls, len(context.build.scope.bindings)
    values = evaluate()
    match values:
        case [Var(element=Element.LOGICAL) as mask] if mask.shape:
            # A function of the user's or a routine may print, or read a global or the clock.
            asks_host = Region((), tuple(context.build.scope.bindings[built:]), ()).has_calls
            if context.shared is shared and context.user_calls == calls and not asks_host:
                context.build.scope.shared[key] = mask
    return values


@lru_cache(maxsize=1 << 12)
def _spelling(node: tree.Expression) -> str | None:
    """Of what may compute a mask, and means the same in any subscript."""
    is_test = isinstance(node, (tree.Unary, tree.Binary)) and node.operator in _LOGICAL
    if not (is_test or isinstance(node, tree.Index)) or "exist" in names_in(node):
        return None
    has_end = any(isinstance(inner, tree.End) for inner in descendants(node))
    return None if has_end else parenthesised(node)
