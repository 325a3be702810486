"""The call that spreads a form over the cores."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.analysis import cost
from m2cuda.analysis.device import can_fail, obstacle, suits_cores
from m2cuda.analysis.families import families_of
from m2cuda.ir.atoms import Atom, Linear, Shape, Var, as_array, fixed_count
from m2cuda.ir.builder import Builder
from m2cuda.ir.facts import facts_of
from m2cuda.ir.rewrite import Rewriter, pass_name
from m2cuda.ir.values import (
    Collect,
    Fold,
    Function,
    InPlace,
    Output,
    Parallel,
)
from m2cuda.kernels.cores.lowering import is_last, is_rounded
from m2cuda.kernels.cores.part import Part
from m2cuda.kernels.cores.strips import Strips, along_rows
from m2cuda.kernels.mapping import contiguous_index, is_flat

_MOST_AXES = 8  # see cores.h
_LEAST_WORK = 500  # instructions: less is better done by plain loops


class Cores:
    def __init__(self, function: Function) -> None:
        self._facts, self._families = facts_of(function.body), families_of(function.body)

    def spread(self, host: Rewriter, form: Parallel, results: Sequence[Var]) -> list[Atom] | None:
        """Builds the call, unless the form has to be plain loops."""
        if not self._suits(form, host.build.exact):
            return None
        build, extents = host.build, host.shape(form.extents)
        outputs = [host.output(output) for output in form.outputs]
        targets = {
            slot: output.initial
            if isinstance(output, InPlace)
            else build.empty(result.element, extents)
            for slot, (output, result) in enumerate(zip(outputs, results, strict=True))
            if not isinstance(output, Fold)
        }
        for slot in targets.keys() - form.updated.keys():
            pass_name(results[slot], targets[slot])
        in_order = can_fail(form) or any(is_last(output) for output in outputs)
        axes = _axes(form, host, in_order)
        box = tuple(build.count([extents[k] for k in axis]) for axis in axes)
        if not in_order and (turned := along_rows(form)):
            part: Part = Strips(host, self._families, form, targets, turned)
            box = build.index("idiv", box[0] + (part.width - 1), Linear.of(part.width)), *box[1:]
        else:
            part = Part(host, self._families, form, targets)
        kernel = part.kernel(axes, box, results, in_order)
        made = build.spread(kernel, box, [*targets.values()])
        arrays, totals = iter(made[: len(targets)]), iter(made[len(targets) :])
        return [
            _finished(build, output, next(totals if isinstance(output, Fold) else arrays), extents)
            for output in outputs
        ]

    def _suits(self, form: Parallel, is_exact: bool) -> bool:
        if not suits_cores(form) or (is_exact and any(map(is_rounded, form.outputs))):
            return False
        count = fixed_count(form.extents)
        is_small = count is not None and count * cost.work(form.body) < _LEAST_WORK
        return not (is_small or len(form.extents) > _MOST_AXES or obstacle(form, self._facts))


def _axes(form: Parallel, host: Rewriter, in_order: bool) -> list[list[int]]:
    """The indices that make each axis of the box, the innermost first."""
    every = list(range(len(form.indices)))
    if is_flat(form, host.build.facts, host.shape):
        return [every]
    first = 0 if in_order else form.indices.index(contiguous_index(form))
    return [[first], *([k] for k in every if k != first)]


def _finished(build: Builder, output: Output, result: Atom, extents: Shape) -> Atom:
    match output:
        case Collect(shape):
            return build.reshape(as_array(result), shape)
        case Fold("last", initial):
            return build.branch(build.is_occupied(extents), lambda: [result], lambda: [initial])[0]
        case Fold(operator, initial):
            return build.apply(operator, initial, result)
    return result
