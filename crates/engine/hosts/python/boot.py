"""Runs one module of this folder from the command line, so that none need be on the disk.

Arguments: SOURCES MODULE, and then those of the module's `main`. SOURCES is a JSON object
with the text of each module, in which each comes after those that it imports.
"""

import sys

# The bot's neighbours must not stand in for the modules that the host imports.
if sys.path[0] == "":
    del sys.path[0]

import json
import types

PACKAGE = "_ishitori"


def boot(sources: dict[str, str], main: str, arguments: list[str]) -> None:
    sys.modules[PACKAGE] = types.ModuleType(PACKAGE)
    sys.modules[PACKAGE].__path__ = []
    for name, source in sources.items():
        module = sys.modules[f"{PACKAGE}.{name}"] = types.ModuleType(
            f"{PACKAGE}.{name}"
        )
        module.__package__ = PACKAGE
        exec(compile(source, f"<ishitori>/{name}.py", "exec"), vars(module))  # noqa: S102
    sys.modules[f"{PACKAGE}.{main}"].main(*arguments)


boot(json.loads(sys.argv[1]), sys.argv[2], sys.argv[3:])
