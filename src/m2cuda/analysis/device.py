"""Whether a parallel form can be a kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from m2cuda.analysis.accesses import only_loaded, versions
from m2cuda.analysis.bounds import Bounds
from m2cuda.analysis.host_needs import host_need
from m2cuda.analysis.influence import Influence
from m2cuda.analysis.ownership import arrays_in, consumed, last_uses, takeable
from m2cuda.ir.atoms import ONE, Atom, Linear, Var, fixed_count
from m2cuda.ir.builder import Builder
from m2cuda.ir.elements import Element
from m2cuda.ir.facts import Facts
from m2cuda.ir.kernel import Kernel
from m2cuda.ir.values import (
    Apply,
    Binding,
    Call,
    Check,
    Fold,
    Grow,
    Literal,
    Load,
    Parallel,
    Region,
    Require,
    Reshape,
    Run,
    Scan,
    Store,
    is_host_only,
    remembered,
)
from m2cuda.target import Capabilities

MOST_FOLDS = 16  # the runtime has this many slots for the scalar results of a kernel
_LARGEST_PRIVATE_ARRAY = 1024
_MOST_ARGUMENTS = 64


def is_device_step(binding: Binding) -> bool:
    """After the partition."""
    operation = binding.operation
    if type(operation) is Run:
        return isinstance(operation.kernel, Kernel)
    return type(operation) is Parallel or (type(operation) is Call and operation.routine.on_device)


@remembered
def device_steps(region: Region) -> list[Binding]:
    """At every depth, but for the forms within a kernel."""
    found = []
    for binding in region.bindings if region.has(Parallel, Run, Call) else ():
        if is_device_step(binding):
            found.append(binding)
        else:
            found += (step for inner in binding.regions for step in device_steps(inner))
    return found


def can_fail(form: Parallel) -> bool:
    return form.body.has(Check, Require)


def lack(binding: Binding, capabilities: Capabilities) -> str | None:
    """What it computes that the back end's kernels cannot, if anything."""
    inner = (each for region in binding.regions for each in region.walk())
    for each in (binding, *inner) if capabilities.lacks else ():
        if isinstance(each.operation, Apply) and each.operation.name in capabilities.lacks:
            return f"{capabilities.language} has no {each.operation.name}"
    return None


def obstacle(parallel: Parallel, facts: Facts, has_room: bool = False) -> str | None:
    """Why its iterations cannot be threads, if they cannot; or could not, given room."""
    body = parallel.body
    if binding := _first_for_host(body):
        return host_need(binding)
    # What is left of those are device functions. A room is strided, so it has no plain pointer.
    calls = body.find(Call)
    pointed = {array for call in calls for array in arrays_in((*call.uses, *call.results))}
    for array in sorted(filter(needs_room, pointed - body.uses)):
        return (
            f"a device function gets {_called(array)}, which is neither shared nor small and fixed"
        )
    if _has_boxes(body.results):
        return "it makes a cell array"
    if sum(isinstance(output, Fold) for output in parallel.outputs) > MOST_FOLDS:
        return f"it has more than {MOST_FOLDS} reductions"
    for slot, array in parallel.updated.items():
        states = versions(body, array, slot)
        if states is None or not _updated_in_turn(body, array, states):
            return f"an iteration needs its own copy of {_called(array)}"
    for array in sorted(arrays_in(body.uses)):
        is_copied = not (travels_as_scalars(array, facts) or only_loaded(body, array, calls))
        # The source itself copies only what it updates.
        if is_copied and not any(array in consumed(b.operation) for b in body.walk()):
            return f"an iteration needs its own copy of {_called(array)}"
    for binding in body.find(Grow):
        return f"each iteration grows {_called(consumed(binding.operation)[0])}"
    for array in [] if parallel.room else _roomy_arrays(parallel):
        if not has_room:
            return f"each iteration makes {_called(array)}, which is large for so few iterations"
        scratch = Builder(body.bindings[0].span, exact=False)
        scratch.facts.definitions = facts.definitions
        if needed_room(scratch, parallel, {}, lambda _: ONE):
            break
        return "an iteration makes an array whose size has no known bound"
    return None


@remembered
def _first_for_host(region: Region) -> Binding | None:
    return next((b for b in region.walk() if is_host_only(b) or _has_boxes(b.results)), None)


def suits_cores(form: Parallel) -> bool:
    """Whether, if it can be a kernel, the cores of the host can share it too."""
    for operation in (binding.operation for binding in form.body.walk()):
        if isinstance(operation, Call) or (isinstance(operation, Store) and operation.combine):
            return False
    return not any(isinstance(output, Scan) for output in form.outputs)


def needs_room(array: Var) -> bool:
    """Whether, as a thread's own, it lives in the workspace."""
    count = fixed_count(array.shape)
    return count is None or count > _LARGEST_PRIVATE_ARRAY


def _roomy_arrays(parallel: Parallel) -> list[Var]:
    body = parallel.body
    made = [result for result in body.definitions if result.shape and needs_room(result)]
    states = [versions(body, array, slot) or () for slot, array in parallel.updated.items() if made]
    return [array for array in made if not any(array in each for each in states)]


def _is_at_hand(body: Region, index: Linear) -> bool:
    """Whether it follows from shared arrays by scalar work at the top of the body."""
    sources = Influence(body).sources(index) - body.uses
    sources -= {index for index in body.parameters if not index.shape}
    makers = [b for b in body.bindings if not sources.isdisjoint(b.results)]
    is_scalar = all(isinstance(b.operation, (Apply, Load)) for b in makers)
    return is_scalar and sources <= {result for b in makers for result in b.results}


def needed_room(
    build: Builder,
    parallel: Parallel,
    renamed: Mapping[Var, Atom],
    measure: Callable[[Linear], Linear],
) -> Linear | None:
    """A bound on the elements of each array that an iteration makes.

    `measure` gives the greatest value of an index that can be had ahead of the form.
    """
    bounds = Bounds(build, parallel.indices, parallel.extents, parallel.body)
    bounds.renamed, room = renamed, ONE
    bounds.measure = lambda index: measure(index) if _is_at_hand(parallel.body, index) else None
    arrays = (_unreshaped(array, build.facts) for array in _roomy_arrays(parallel))
    for shape in dict.fromkeys(array.shape for array in arrays):
        if (size := bounds.size(shape)) is None:
            return None
        room = build.index("imax", room, size)
    return room


def _unreshaped(array: Var, facts: Facts) -> Var:
    made = facts.operation(array)
    return made.array if isinstance(made, Reshape) else array


def _has_boxes(atoms: Iterable[Atom]) -> bool:
    return any(atom.element is Element.BOX for atom in atoms)


def travels_as_scalars(array: Var, facts: Facts) -> bool:
    """Whether a kernel can make this array of the host for itself, so that it needs no copy."""
    operation = facts.operation(array)
    if not isinstance(operation, Literal):
        return False
    unknown = {element for element in operation.elements if isinstance(element, Var)}
    return len(operation.elements) <= _LARGEST_PRIVATE_ARRAY and len(unknown) <= _MOST_ARGUMENTS


def _called(array: Var) -> str:
    return f"'{array.name}'" if array.name else "an array"


def _updated_in_turn(body: Region, array: Var, states: set[Var]) -> bool:
    """Whether no state of the array is wanted after the next one is made."""
    return all(
        states.intersection(consumed(binding.operation)) <= takeable(binding, dying)
        for binding, dying in last_uses(body, [array]).items()
        if not states.isdisjoint(binding.uses)
    )
