"""What parameters a function has."""

from __future__ import annotations

import random
import sys
import types
from functools import partial

from .aliases import Any

# The default of a parameter that has none.
REQUIRED: Any = object()
# The referee's names for the types of defaults.
TYPES: dict[type, str] = {
    type(None): "null",
    int: "number",
    float: "number",
    str: "text",
    list: "list",
    tuple: "list",
    range: "list",
    dict: "object",
    random.Random: "rng",
    types.ModuleType: "rng",
}
# The flag in a function's code that says it has `*args`.
CO_VARARGS = 4


class Parameter:
    def __init__(self, name: str, is_positional: bool, default: Any) -> None:
        self.name = name
        self.is_positional = is_positional
        self.default = default
        self.is_required = default is REQUIRED


def describe(name: str, function: Any, position_size: int) -> dict[str, Any]:
    """A signature in the format of the referee's calls/signature.rs. A function with only `*args`,
    as decorators often have, is assumed to take the `position_size` arguments of a position."""
    parameters = parameters_of(function)
    is_variadic = has_star_args(function) and all(
        each.is_positional for each in parameters
    )
    if is_variadic and not parameters:
        parameters = [Parameter("args", True, REQUIRED)] * position_size
    described = [
        {
            "name": each.name,
            "default": None if each.is_required else type_of_default(function, each),
            "is_keyword_only": not each.is_positional,
            "is_unused": each.name == "last_move" and is_unused(function, each.name),
        }
        for each in parameters
    ]
    return {"name": name, "parameters": described, "is_variadic": is_variadic}


def has_star_args(function: Any) -> bool:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    return isinstance(code, types.CodeType) and bool(code.co_flags & CO_VARARGS)


def parameters_of(function: Any) -> list[Parameter]:
    """A function's named parameters, without `*args` and `**kwargs`."""
    if type(function) is types.FunctionType and not vars(function):
        return of_plain_function(function)
    return of_any_callable(function)


def of_plain_function(function: types.FunctionType) -> list[Parameter]:
    """The fast path for most bots: importing `inspect` would take longer than running them."""
    code = function.__code__
    positional = code.co_varnames[: code.co_argcount]
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ())))
    defaults.update(function.__kwdefaults__ or {})
    return [
        Parameter(name, name in positional, defaults.get(name, REQUIRED))
        for name in names
    ]


def of_any_callable(function: Any) -> list[Parameter]:
    import inspect

    settings: dict[str, Any] = {}
    if sys.version_info >= (3, 14):
        import annotationlib

        # An annotation may name a type that exists only for a type checker.
        settings["annotation_format"] = annotationlib.Format.STRING
    return [
        Parameter(
            each.name,
            is_positional=each.kind != each.KEYWORD_ONLY,
            default=REQUIRED if each.default is each.empty else each.default,
        )
        for each in inspect.signature(function, **settings).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def is_unused(function: Any, name: str) -> bool:
    """Whether a function's compiled code shows that it never reads a parameter."""
    code = getattr(function, "__code__", None)
    if (
        not isinstance(code, types.CodeType)
        or name not in code.co_varnames[: code.co_argcount]
    ):
        return False
    if name in code.co_cellvars or {"locals", "vars", "eval"} & set(code.co_names):
        return False
    import dis

    steps = (step for step in dis.get_instructions(code) if "FAST" in step.opname)
    # One instruction may load two variables.
    return not any(step.argval == name or name in [*step.argval] for step in steps)


def type_of_default(function: Any, parameter: Parameter) -> str:
    """A value that `functools.partial` has bound is "other", so that the referee keeps it."""
    while isinstance(function, partial):
        if parameter.name in function.keywords:
            return "other"
        function = function.func
    return TYPES.get(type(parameter.default), "other")


def all_positional(function: Any, parameters: list[Parameter]) -> Any:
    """Wraps a function so that even its keyword-only parameters can be passed by position."""
    names = [each.name for each in parameters if not each.is_positional]
    split = len(parameters) - len(names)
    if not names:
        return function
    return lambda *values: function(*values[:split], **dict(zip(names, values[split:])))
