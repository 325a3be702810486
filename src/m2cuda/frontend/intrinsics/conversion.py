"""Classes: converting to them, asking for them, and their limits."""

from __future__ import annotations

from functools import partial

import numpy as np

from m2cuda.frontend.classes import trust_realness, with_parts
from m2cuda.frontend.context import Context
from m2cuda.frontend.expansion import converted, elementwise
from m2cuda.frontend.intrinsics.registry import intrinsic
from m2cuda.frontend.values import Container, Handle, String, Value, kind
from m2cuda.ir.atoms import FALSE, TRUE, Const, constant
from m2cuda.ir.elements import BY_LABEL, Element

CLASSES = {label: e for label, e in BY_LABEL.items() if not e.is_complex and e is not Element.INDEX}


def named_class(context: Context, name: Value) -> Element:
    text = context.known_text(name)
    if text is None:
        raise context.wrong(
            "a class is named by text that is fixed", "write its name, as in 'single'"
        )
    if text not in CLASSES:
        raise context.unsupported(f"the class {text!r}", f"name one of: {', '.join(CLASSES)}")
    return CLASSES[text]


@intrinsic(*CLASSES)
def to_class(context: Context, value: Value, *more: Value, name: str) -> Value:
    if isinstance(value, String) and name == "char":
        return context.chars(value)
    if more or (isinstance(value, Container) and name == "char"):
        if name != "char":
            raise context.wrong(f"too many inputs for '{name}'", "pass one")
        return context.call("m2c_char_rows", value, *more)
    if isinstance(value, Handle) and name == "char":
        return context.call("func2str", value)
    if isinstance(value, String) and name == "double":
        return context.call("str2double", value)
    array, to = context.numeric(value), CLASSES[name]
    return converted(context, array, with_parts(to, to.is_float and array.element.is_complex))


@intrinsic("cast")
def cast(context: Context, value: Value, name: Value, model: Value | None = None) -> Value:
    if model is None:
        return context.call(named_class(context, name).label, value)
    if context.known_text(name) != "like":
        raise context.wrong(
            "cast takes a class name, or 'like' and a value", "write cast(x, 'like', y)"
        )
    result = context.call(kind(model), value)
    return context.call("complex", result) if context.numeric(model).element.is_complex else result


@intrinsic("class")
def class_name(context: Context, value: Value) -> Value:
    return context.text(kind(value))


@intrinsic("isa")
def is_a(context: Context, value: Value, name: Value) -> Value:
    text, element = context.known_text(name), CLASSES.get(kind(value))
    if text is None:
        raise context.unsupported("a class name that is computed at run time", "write the name out")
    families = {kind(value)}
    if element and (element.is_float or element.is_integer):
        families |= {"numeric", "float" if element.is_float else "integer"}
    return Const(text in families, Element.LOGICAL)


@intrinsic(
    "isnumeric", "isfloat", "isinteger", "islogical", "ischar", "isstring", "isstruct", "iscell"
)
def is_of(context: Context, value: Value, *, name: str) -> Value:
    return is_a(context, value, String(name.removeprefix("is")))


@intrinsic("isreal")
def is_real(context: Context, value: Value) -> Value:
    """MATLAB drops an imaginary part that is all zero; the type stays here, so values decide."""
    if isinstance(value, (Container, Handle, String)):
        return FALSE
    array = context.numeric(value)
    if not array.element.is_complex:
        trust_realness(context, array)
        return TRUE
    if array in context.made_complex:
        return FALSE
    return context.call("not", context.call("any", context.call("imag", array), String("all")))


def _label_or_like(context: Context, label: Value | None, model: Value | None) -> Value | None:
    if label is None or model is None:
        return label
    if context.known_text(label) != "like":
        raise context.unsupported("a limit with two inputs", "pass a class, or 'like' and a value")
    return String(kind(model))


@intrinsic("intmin", "intmax")
def integer_limit(
    context: Context, label: Value | None = None, model: Value | None = None, *, name: str
) -> Value:
    label = _label_or_like(context, label, model)
    element = named_class(context, label or String("int32"))
    if not element.is_integer:
        raise context.wrong(f"'{name}' is not defined for {element}", "name an integer class")
    return constant(element.limits[name == "intmax"], element)


@intrinsic("realmin", "realmax", "flintmax", "eps")
def float_limit(
    context: Context, label: Value | None = None, model: Value | None = None, *, name: str
) -> Value:
    label = _label_or_like(context, label, model)
    is_spacing = name == "eps" and label is not None and context.known_text(label) is None
    element = (
        CLASSES.get(kind(label))
        if label and is_spacing
        else named_class(context, label or String("double"))
    )
    if not (element and element.is_float):
        raise context.wrong(f"'{name}' is not defined for {element}", "use double or single")
    if label and is_spacing:
        return elementwise(context, partial(context.build.apply, "eps"), context.call("abs", label))
    info = np.finfo(element.dtype)
    limits = {"realmin": info.tiny, "realmax": info.max, "flintmax": 2 / info.eps, "eps": info.eps}
    return constant(float(limits[name]), element)
