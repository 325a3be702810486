"""Long functions that are evaluated again and again become subroutines, each evaluated once.

Otherwise the code would grow with the product of the calls at each level, not with the source.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from m2cuda.diagnostics import Unsupported
from m2cuda.frontend.bundle import Bundle, changed, numbered, unnumbered
from m2cuda.frontend.context import Context
from m2cuda.frontend.journal import Journal
from m2cuda.frontend.layout import Layout, Numbers, is_constant, joined, layout_of, loosened
from m2cuda.frontend.paths import Stopped
from m2cuda.frontend.slots import Slot, declare
from m2cuda.frontend.values import Value, Variables
from m2cuda.ir.atoms import Atom, Linear, Shape, Var
from m2cuda.ir.elements import Element
from m2cuda.ir.scalars import Scope
from m2cuda.ir.values import Binding, Enter, Region, Subroutine

LONG = 1500  # variables that one evaluation of a function makes
_MOST_VERSIONS = 8


@dataclass(frozen=True)
class _Situation:
    """All that the body's evaluation depends on."""

    layouts: dict[str, Layout]
    wanted: int
    in_loop: bool
    journals: int


@dataclass(frozen=True)
class Outline:
    situation: _Situation
    twins: list[int]  # for each slot of the inputs, the first that holds the same extent
    label: Var
    body: Region
    outputs: Bundle
    reseeds: bool
    journals: list[Journal]


def outlined_call(
    context: Context,
    name: str,
    outlines: list[Outline],
    arguments: Sequence[Value],
    wanted: int,
    run: Callable[[Sequence[Value]], Sequence[Value]],
    least: int = 0,
) -> Sequence[Value] | None:
    """None if the function has to be inlined after all, or makes fewer variables than `least`."""
    state = {**numbered(arguments), **context.shared}
    layouts = {  # what is persistent is there to differ from call to call
        key: loosened(context, layout_of(held), is_constant, not key.startswith("persistent "))
        for key, held in sorted(state.items())
    }
    for outline in outlines:  # a number that differs from call to call is no constant
        for key, earlier in outline.situation.layouts.items():
            if key in layouts and _is_number(earlier) and _is_number(layouts[key]):
                layouts[key] = joined(context, earlier, layouts[key])
    situation = _Situation(layouts, wanted, context.build.in_loop, len(context.journals))
    for key in context.shared:
        context.consult(key, context.shared)
    for outline in reversed(outlines):
        if outline.situation == situation:
            atoms = Bundle(context, context.build.scope, outline.situation.layouts).flatten(state)
            if all(atom == atoms[first] for atom, first in zip(atoms, outline.twins, strict=True)):
                return _entered(context, outline, atoms)
    if len(outlines) >= _MOST_VERSIONS:
        return None
    atoms = Bundle(context, context.build.scope, layouts).flatten(state)
    # The first version takes equal extents to be always so. A second serves all other cases.
    is_first = all(outline.situation != situation for outline in outlines)
    twins = [
        atoms.index(a) if is_first and isinstance(a, Linear) else k for k, a in enumerate(atoms)
    ]
    shared, outer, size = context.shared, context.journals, len(context.build.facts.definitions)
    try:
        outline = _outline(context, name, situation, twins, run)
    except (Unsupported, Stopped):  # with what is known at the call, it may go better
        return None
    finally:
        context.shared, context.journals = shared, outer
    if len(context.build.facts.definitions) - size < least:
        return None
    outlines.append(outline)
    return _entered(context, outline, atoms)


def _is_number(layout: Layout) -> bool:
    form = layout.forms.get("double")
    return isinstance(form, Numbers) and not (form.shape or layout.has_flags)


def _outline(
    context: Context,
    name: str,
    situation: _Situation,
    twins: list[int],
    run: Callable[[Sequence[Value]], Sequence[Value]],
) -> Outline:
    build, reseedings, top = context.build, context.reseedings, context.build.detached()
    inputs, outputs = Bundle(context, top, situation.layouts), Bundle(context, Scope(None))
    context.journals = [replace(journal, loops=-1, layouts={}) for journal in context.journals]
    atoms: list[Atom] = []
    parameters: list[Var] = []

    def parameter(slot: Slot, shape: Shape) -> Atom:
        if twins[len(atoms)] == len(atoms):
            parameters.append(build.parameter(slot.element, shape, slot.name))
        atoms.append(
            parameters[-1].atom if twins[len(atoms)] == len(atoms) else atoms[twins[len(atoms)]]
        )
        return atoms[-1]

    with build.inside(top):
        declare(inputs.slots(), parameter)
        with build.inside(Scope(top, repeats=situation.in_loop)) as inner, context.as_path():
            arguments = unnumbered(context, inputs.assemble(atoms))
            start: Variables = context.shared
            end = {**numbered(run(arguments)), **context.shared}
            outputs.widen([key for key in changed(start, end) if key in end], end)
            results = outputs.flatten(end)
        build.adopt(inner)
    label, body = Var(Element.LOGICAL, name=name), top.close(parameters, results)
    build.append(Binding((label,), Subroutine(body), build.span), context.root)
    reseeds = context.reseedings != reseedings
    return Outline(situation, twins, label, body, outputs, reseeds, context.journals)


def _entered(context: Context, outline: Outline, atoms: Sequence[Atom]) -> Sequence[Value]:
    arguments = tuple(atom for k, atom in enumerate(atoms) if outline.twins[k] == k)
    passed = dict(zip(outline.body.parameters, arguments, strict=True))
    remaining, results = iter(outline.body.results), list[Var]()

    def result(slot: Slot, shape: Shape) -> Atom:
        """A size that follows from those of the arguments stays known."""
        inside = next(remaining)
        results.append(Var(slot.element, shape, slot.name))
        if isinstance(inside, Linear) and all(term in passed for term in inside.needs):
            return inside.substitute(passed)
        return results[-1].atom

    values = declare(outline.outputs.slots(), result)
    context.build.finish(Enter(outline.label, arguments), results)
    context.reseedings += outline.reseeds
    for journal, own in zip(context.journals, outline.journals, strict=True):
        journal.include(own)
    return unnumbered(context, outline.outputs.assemble(values))
