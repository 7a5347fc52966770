"""Compiles the host's modules for this interpreter, so that boot.py can skip that step.

Argument: FOLDER, as boot.py takes it.
"""

import json
import marshal
import sys

with open(f"{sys.argv[1]}/sources.json", "rb") as text:
    sources: dict[str, str] = json.load(text)
modules = {
    name: compile(text, f"<ishitori>/{name}.py", "exec")
    for name, text in sources.items()
}
with open(f"{sys.argv[1]}/{sys.implementation.name}-{sys.hexversion}", "wb") as file:
    marshal.dump(modules, file)
