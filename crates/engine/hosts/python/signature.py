"""What parameters a function has."""

from __future__ import annotations

import sys
import types
from functools import partial
from typing import Any

# The default of a parameter that has none.
REQUIRED: Any = object()


class Parameter:
    def __init__(self, name: str, is_positional: bool, default: Any) -> None:
        self.name = name
        self.is_positional = is_positional
        self.default = default
        self.is_required = default is REQUIRED


def parameters_of(function: Any) -> list[Parameter]:
    """Those that can be given a value one by one."""
    if type(function) is types.FunctionType and not vars(function):
        return of_plain_function(function)
    return of_any_callable(function)


def of_plain_function(function: types.FunctionType) -> list[Parameter]:
    """Most bots are such functions, and importing `inspect` would take longer than asking them."""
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
    # One step may load two variables.
    return not any(step.argval == name or name in [*step.argval] for step in steps)


def is_bound(function: Any, name: str) -> bool:
    """Whether `functools.partial` has given a parameter its value."""
    return isinstance(function, partial) and (
        name in function.keywords or is_bound(function.func, name)
    )


def all_positional(function: Any, parameters: list[Parameter]) -> Any:
    """The function, taking even its keyword-only parameters by their places."""
    names = [each.name for each in parameters if not each.is_positional]
    split = len(parameters) - len(names)
    if not names:
        return function
    return lambda *values: function(*values[:split], **dict(zip(names, values[split:])))
