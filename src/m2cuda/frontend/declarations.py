"""`arguments` blocks."""

from __future__ import annotations

from collections.abc import Sequence

from m2cuda.diagnostics import SourceError
from m2cuda.frontend.context import size_format
from m2cuda.frontend.expressions import bound, evaluate, evaluate_all
from m2cuda.frontend.frame import Frame
from m2cuda.frontend.liveness import Names
from m2cuda.frontend.preconditions import Preconditions
from m2cuda.frontend.values import String, Value, make_cell, make_struct, shape_of
from m2cuda.ir.atoms import ONE, Atom, Const, Linear, Var
from m2cuda.ir.elements import BY_LABEL
from m2cuda.ir.signature import AtLeast, Extent, Type, ValueType
from m2cuda.syntax import tree


def declared_types(function: tree.Function) -> list[Type]:
    """The types of the inputs, for a caller that gives none."""
    declared = {argument.name: argument for argument in function.arguments}
    asserted, types = Preconditions(function), list[Type]()
    optional = {each.name.partition(".")[0] for each in function.arguments if "." in each.name}
    for name in (name for name in function.inputs if name.name not in (*optional, "varargin")):
        found = _type_in(declared.get(name.name)) or asserted.type_of(name)
        if found is None:
            hint = "list the types, as in --args 'double(:,:)' double, or in an arguments block"
            raise SourceError(name.span, f"the type of '{name.name}' is not known", hint)
        types.append(found)
    return types


def _type_in(argument: tree.Argument | None) -> ValueType | None:
    if argument is None or not argument.size:
        return None
    label, is_complex = argument.class_name or "", False
    for check in argument.validators:
        match check:
            case tree.Index(_, tree.Field(name="specifyAsGPU"), [_, tree.Text(_, text)]):
                label = text
            case tree.Field(name="mustBeComplex") | tree.Index(_, tree.Field(name="mustBeComplex")):
                is_complex = True
    element = BY_LABEL.get("complex " * is_complex + label)
    return element and ValueType(element, _extents(argument.size))


def _extents(size: tuple[tree.Expression, ...]) -> tuple[Extent, ...]:
    return tuple(int(n.value) if isinstance(n, tree.Number) else AtLeast() for n in size)


def takes_more(function: tree.Function) -> bool:
    """Whether it has name-value or repeating arguments."""
    return any("." in each.name or "Repeating" in each.attributes for each in function.arguments)


def bind_inputs(frame: Frame, function: tree.Function) -> None:
    """Gives each input its value or default, class and size, and runs its validators."""
    declared = [each for each in function.arguments if "Output" not in each.attributes]
    options = [each for each in declared if "." in each.name]
    repeating = [each for each in declared if "Repeating" in each.attributes]
    special = {each.name.partition(".")[0] for each in (*options, *repeating)}
    names = [name.name for name in function.inputs if name.name not in special]
    optional = {each.name for each in declared if each.default}
    given, named = _split(frame, options, sum(name not in optional for name in names))
    plain = given[: len(names)] if repeating else given
    for name, held in bound(frame.context, names, plain, function.name).items():
        frame.assign(name, held)
    frame.arguments = given
    for each in declared:
        if each not in (*options, *repeating):
            value = frame.read(each.name) if frame.held(each.name) else None
            frame.assign(each.name, _validated(frame, each, value))
    for k, each in enumerate(repeating):
        own = given[len(names) :][k :: len(repeating)]
        frame.assign(each.name, make_cell([_validated(frame, each, value) for value in own]))
    structs: dict[str, dict[str, Value]] = {each.name.partition(".")[0]: {} for each in options}
    for each in options:
        struct, _, field = each.name.partition(".")
        if each in named or each.default:
            structs[struct][field] = _validated(frame, each, named.get(each))
        frame.assign(struct, make_struct(structs[struct]))


def _split(
    frame: Frame, options: Sequence[tree.Argument], required: int
) -> tuple[tuple[Value, ...], dict[tree.Argument, Value]]:
    """The positional arguments, and the name-value ones. A name may be cut short."""
    context, given = frame.context, frame.arguments

    def option(value: Value) -> tree.Argument | None:
        text = (context.known_text(value) or "?").lower()
        fields = {each.name.partition(".")[2].lower(): each for each in options}
        begun = [each for field, each in fields.items() if field.startswith(text)]
        return fields.get(text) or (begun[0] if len(begun) == 1 else None)

    starts = (k for k in range(required, len(given) - 1) if (len(given) - k) % 2 == 0)
    start = next((k for k in starts if options and option(given[k])), len(given))
    named = {}
    for name, value in zip(given[start::2], given[start + 1 :: 2], strict=True):
        if (found := option(name)) is None:
            hint = f"the names are: {', '.join(each.name.partition('.')[2] for each in options)}"
            raise context.wrong(f"'{context.known_text(name)}' is not an option here", hint)
        named[found] = value
    return given[:start], named


def check_outputs(frame: Frame, function: tree.Function, wanted: Names) -> None:
    for each in function.arguments:
        if "Output" in each.attributes and each.name in wanted:
            frame.assign(each.name, _validated(frame, each, frame.read(each.name)))


def _validated(frame: Frame, argument: tree.Argument, given: Value | None) -> Value:
    context, name, label = frame.context, argument.name, argument.class_name
    frame.visit(argument)
    value = given or (evaluate(frame, argument.default) if argument.default else frame.read(name))
    if label in (*BY_LABEL, "string"):
        value = context.invoke(label or "", value)[0]
    elif label:
        message, hint = f"'{name}' must be a {label}", "pass a value of that class"
        context.check(context.call("isa", value, String(label)), message, hint)
    if argument.size and isinstance(value, (Var, Const)):
        value = _sized(frame, name, value, _extents(argument.size))
    # A validator names the argument as it is declared.
    struct, _, field = name.partition(".")
    frame.assign(struct, make_struct({field: value}) if field else value)
    subject: tree.Expression = tree.Name(argument.span, struct)
    subject = tree.Field(argument.span, subject, field) if field else subject
    for check in argument.validators:
        call = check if isinstance(check, tree.Index) else tree.Index(check.span, check, (subject,))
        evaluate_all(frame, call, 0)
    return value


def _sized(frame: Frame, name: str, value: Atom, extents: tuple[Extent, ...]) -> Atom:
    context, build = frame.context, frame.context.build
    given = shape = shape_of(value, len(extents))
    if len(shape) == 2 and extents.count(1) == 1 and ONE in shape:  # a vector is turned to fit
        shape = tuple(ONE if extent == 1 else context.numel(value) for extent in extents)
    padded = (*extents, *[1] * len(shape))
    wanted = tuple(
        Linear.of(e) if isinstance(e, int) else n for e, n in zip(padded, shape, strict=False)
    )
    if not value.shape:
        return context.map(wanted, lambda _: value)
    size = ",".join(str(extent) if isinstance(extent, int) else ":" for extent in extents)
    message = f"'{name}' must have the size ({size}), but it is {size_format(given)}"
    context.check(
        build.both(*map(build.equal, wanted, shape)), message, "pass an array of that size", *given
    )
    return context.reshape(value, wanted)
