"""Finding the bot's function in its module."""

from __future__ import annotations

import os
import types
from typing import Any, NamedTuple

from .errors import CannotPlay, NoFunction, failure
from .signature import parameters_of

USUAL = "choose"
FOR_PARITY = "choose_parity"
SETUP = "setup_bot"


class Function(NamedTuple):
    name: str
    call: Any
    # Whether the user has named it. If not, it has one of the usual names.
    is_named: bool
    # The module or the instance that has it.
    owner: Any


def find_function(
    module: types.ModuleType, has_heaps: bool, named: str | None, may_be_usual: bool
) -> Function:
    """The function that is `named`. If that is allowed, the usual one for a game stands in where
    there is none, or only one for the other game."""
    if named and (found := find_named(module, named)):
        usual = getattr(module, USUAL if has_heaps else FOR_PARITY, None)
        has_stand_in = may_be_usual and callable(usual)
        if not (has_stand_in and is_for_other_game(found, has_heaps)):
            return found
    if may_be_usual:
        for name in [USUAL, FOR_PARITY] if has_heaps else [FOR_PARITY, USUAL]:
            if callable(call := getattr(module, name, None)):
                return Function(name, call, is_named=False, owner=module)
    wanted = named or USUAL
    file = os.path.basename(module.__file__ or "")
    raise lack(module, file, wanted)


def is_for_other_game(function: Function, has_heaps: bool) -> bool:
    """Nim has no holdings to give, and the parity game cannot be played well without them."""
    parameters = parameters_of(function.call)
    holdings = [each for each in parameters if each.name in ("mine", "theirs")]
    return any(each.is_required for each in holdings) if has_heaps else not holdings


def find_named(module: types.ModuleType, name: str) -> Function | None:
    *path, last = name.split(".")
    owner: Any = module
    for part in path:
        owner = getattr(owner, part, None)
    if not callable(getattr(owner, last, None)):
        return None
    if isinstance(owner, type):
        owner = instance_for(owner, last)
    return Function(name, getattr(owner, last), is_named=True, owner=owner)


def instance_for(kind: type, method: str) -> Any:
    import inspect

    if isinstance(inspect.getattr_static(kind, method), (staticmethod, classmethod)):
        return kind
    try:
        return kind()
    except CannotPlay:
        raise
    except BaseException as error:  # noqa: BLE001
        hint = "if it needs arguments, make it in an adapter: see `referee new adapter`"
        what = f"`{kind.__name__}()` cannot be made"
        raise failure(what, error, hint, "see that it needs no arguments") from None


def find_setup(module: types.ModuleType, function: Function) -> Any:
    """The `setup_bot` beside the function, or None."""
    candidates = (getattr(owner, SETUP, None) for owner in (function.owner, module))
    return next(filter(callable, candidates), None)


def lack(module: types.ModuleType, file: str, wanted: str) -> NoFunction:
    import inspect

    detail = f"{file} has no function `{wanted}`"
    own = {
        name: value
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    }
    classes = {name: value for name, value in own.items() if isinstance(value, type)}
    for name, kind in classes.items():
        if hasattr(kind, wanted):
            add = f"add the line `{wanted} = {name}().{wanted}`"
            return NoFunction(
                detail, f"enter it as {file}:{name}.{wanted}, or {add}", add
            )
    names = [name for name in own if name not in classes] + [
        f"{name}.{method}"
        for name, kind in classes.items()
        for method, value in vars(kind).items()
        if inspect.isroutine(value) and not method.startswith("_")
    ]
    hint = f"write `def {wanted.split('.')[-1]}(heaps):` at the top level, and return (heap, take)"
    if not names:
        return NoFunction(detail, hint)
    listed = ", ".join(names[:20])
    return NoFunction(
        detail,
        f"{hint}; or name one that it has ({listed}), as in {file}:{names[0]}",
        f"{hint}; or give that name to one that it has ({listed})",
    )
