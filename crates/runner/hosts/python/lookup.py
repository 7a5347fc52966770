"""Finding functions in a bot's module."""

from __future__ import annotations

import functools
import types
from collections.abc import Iterator

from .aliases import Any
from .errors import CannotPlay, fault_of

SETUP = "setup_bot"
ROUTINES = (types.FunctionType, staticmethod, classmethod, type(functools.cache(len)))


class Function:
    def __init__(self, name: str, call: Any, owner: Any) -> None:
        """The `owner` is the module or the instance that the function belongs to."""
        self.name, self.call, self.owner = name, call, owner


def find_function(module: types.ModuleType, name: str) -> Function | None:
    """Finds a function by a name such as `pick` or `Agent.best`."""
    *path, last = name.split(".")
    owner: Any = module
    for part in path:
        owner = getattr(owner, part, None)
    if not callable(getattr(owner, last, None)):
        return None
    if isinstance(owner, type):
        owner = instance_for(owner, last)
    return Function(name, getattr(owner, last), owner)


def instance_for(kind: type, method: str) -> Any:
    import inspect

    if isinstance(inspect.getattr_static(kind, method), (staticmethod, classmethod)):
        return kind
    try:
        return kind()
    except CannotPlay:
        raise
    except BaseException as error:  # noqa: BLE001
        lead = f"`{kind.__name__}()` cannot be made:"
        raise CannotPlay(**fault_of(error, lead, "constructor")) from None


def find_setup(module: types.ModuleType, function: Function) -> Any:
    """The `setup_bot` of the function's owner or of the module, or None."""
    candidates = (getattr(owner, SETUP, None) for owner in (function.owner, module))
    return next(filter(callable, candidates), None)


def definitions(module: types.ModuleType) -> dict[str, Any]:
    """The functions that a module defines, and the public methods of its classes and their
    instances as `Class.method`."""
    found: dict[str, Any] = {}
    for name, value in vars(module).items():
        if type(value).__module__ == module.__name__ and name[0] != "_":
            # An instance comes before its class, since it may have been trained.
            found = methods(name, type(value)) | found
        elif issubclass(type(value), type) and value.__module__ == module.__name__:
            found |= methods(name, value)
        elif type(value) in ROUTINES and value.__module__ == module.__name__:
            found[name] = value
    return found


def methods(owner: str, kind: type) -> dict[str, Any]:
    public = ((name, it) for name, it in vars(kind).items() if name[0] != "_")
    return {f"{owner}.{name}": it for name, it in public if type(it) in ROUTINES}


def inner_functions(code: types.CodeType | None) -> Iterator[str]:
    for constant in code.co_consts if code else ():
        if isinstance(constant, types.CodeType):
            yield constant.co_name
            yield from inner_functions(constant)
