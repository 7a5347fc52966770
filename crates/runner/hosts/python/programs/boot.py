"""Runs one module of the host by its name.

Arguments: FOLDER MODULE, and then those of the module's `main`. FOLDER has sources.json, with the
text of each module by its path, and perhaps the code that precompile.py has made of it.
"""

from __future__ import annotations

import gc
import sys

# Files in the bot's folder must not shadow the modules that the host imports.
if sys.path[0] == "":
    del sys.path[0]
# The imports below create no garbage and live until exit, so the garbage collector can skip them.
gc.disable()

import json
import marshal
import types
from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any

PACKAGE = "_ishitori"


def compiled(folder: str) -> dict[str, types.CodeType]:
    """Each module's bytecode, precompiled if possible: compiling dominates the start-up time."""
    modules: dict[str, types.CodeType]
    try:
        with open(f"{folder}/{sys.implementation.name}-{sys.hexversion}", "rb") as file:
            modules = marshal.loads(file.read())
    except (OSError, EOFError, ValueError):
        with open(f"{folder}/sources.json", "rb") as file:
            texts = json.load(file).items()
        modules = {
            name: compile(text, f"<ishitori>/{name}.py", "exec", dont_inherit=True)
            for name, text in texts
        }
    return modules


class Modules:
    """An import hook for the host's modules, so that each runs only if it is imported."""

    def __init__(self, modules: dict[str, types.CodeType]) -> None:
        self.code = {
            f"{PACKAGE}.{path.replace('/', '.')}": code
            for path, code in modules.items()
        }

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> ModuleSpec | None:
        is_package = name in (PACKAGE, f"{PACKAGE}.programs")
        loader: Any = self
        return (
            ModuleSpec(name, loader, is_package=is_package)
            if is_package or name in self.code
            else None
        )

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        exec(self.code.get(module.__name__, ""), vars(module))  # noqa: S102


def boot(modules: dict[str, types.CodeType], main: str, arguments: list[str]) -> None:
    sys.meta_path.insert(0, Modules(modules))
    program = import_module(f"{PACKAGE}.programs.{main}")
    # PyPy has no `gc.freeze`.
    if hasattr(gc, "freeze"):
        gc.freeze()
    gc.enable()
    program.main(*arguments)


boot(compiled(sys.argv[1]), sys.argv[2], sys.argv[3:])
