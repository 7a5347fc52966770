"""Runs one module of the host from the command line, so that none need be on the disk.

Arguments: SOURCES FOLDER MODULE, and then those of the module's `main`. SOURCES is a JSON object
with the text of each module by its path, in which each comes after those that it imports. It is
empty if FOLDER is given, where precompile.py has left that text and its code.
"""

import gc
import sys

# The bot's neighbours must not stand in for the modules that the host imports.
if sys.path[0] == "":
    del sys.path[0]
# The modules that follow make no garbage, and stay to the end. So the collector is kept off them.
gc.disable()

import json
import marshal
import types

PACKAGE = "_ishitori"


def compiled(sources: str, folder: str) -> dict[str, types.CodeType]:
    """The code of each module. Compiling it takes longer than all else in a start."""
    modules: dict[str, types.CodeType]
    try:
        with open(
            folder and f"{folder}/{sys.implementation.name}-{sys.hexversion}", "rb"
        ) as file:
            modules = marshal.loads(file.read())
    except (OSError, EOFError, ValueError):
        if folder:
            with open(f"{folder}/sources.json", encoding="utf-8") as text:
                sources = text.read()
        texts = json.loads(sources).items()
        modules = {
            name: compile(text, f"<ishitori>/{name}.py", "exec") for name, text in texts
        }
    return modules


def boot(modules: dict[str, types.CodeType], main: str, arguments: list[str]) -> None:
    sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    sys.modules[PACKAGE].__path__ = []
    for path, code in modules.items():
        name = f"{PACKAGE}.{path.replace('/', '.')}"
        module = sys.modules[name] = types.ModuleType(name)
        module.__package__ = name.rpartition(".")[0]
        exec(code, vars(module))  # noqa: S102
    # PyPy cannot set objects aside.
    if hasattr(gc, "freeze"):
        gc.freeze()
    gc.enable()
    sys.modules[f"{PACKAGE}.programs.{main}"].main(*arguments)


boot(compiled(sys.argv[1], sys.argv[2]), sys.argv[3], sys.argv[4:])
