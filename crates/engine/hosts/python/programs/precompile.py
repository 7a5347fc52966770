"""Compiles the host's modules for this interpreter, so that boot.py need not at each start.

Arguments: SOURCES FOLDER, as boot.py takes them.
"""

import json
import marshal
import sys

sources: dict[str, str] = json.loads(sys.argv[1])
modules = {
    name: compile(text, f"<ishitori>/{name}.py", "exec")
    for name, text in sources.items()
}
with open(f"{sys.argv[2]}/{sys.implementation.name}-{sys.hexversion}", "wb") as file:
    marshal.dump(modules, file)
# Any other interpreter compiles the text itself.
with open(f"{sys.argv[2]}/sources.json", "w", encoding="utf-8") as text:
    json.dump(sources, text)
