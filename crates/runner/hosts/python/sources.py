"""Where modules come from: a Python file, a notebook, or an import hook."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec

from .aliases import Any
from .errors import CannotPlay


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def code_cells(path: str) -> dict[int, str]:
    """A notebook's code, by cell number. Text cells count in the numbering."""
    import json

    try:
        notebook = json.loads(read_file(path))
        cells = notebook["cells"]
        kernel = (notebook.get("metadata") or {}).get("language_info") or {}
        language = kernel.get("name")
        if language and "python" not in language.lower():
            raise CannotPlay(f"{os.path.basename(path)} is a notebook in {language}")
        return {
            number: "".join(cell["source"])
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise CannotPlay(
            f"{os.path.basename(path)} is no notebook that can be read: {cause}"
        ) from None


class MissingIPython(CannotPlay):
    """IPython is not installed. `notice` makes the referee count that as its own error."""

    def __init__(self) -> None:
        super().__init__("it needs IPython")
        self.notice = {"lacks": {"package": "IPython", "python": sys.executable}}


def require_ipython() -> None:
    try:
        import IPython  # noqa: F401
    except ImportError:
        raise MissingIPython from None


class VirtualModules:
    """An import hook for a package that has no source, with its parents and its submodules.
    `fill` is called with each new module."""

    def __init__(self, package: str, fill: Callable[[Any], None]) -> None:
        self.package, self.exec_module = f"{package}.", fill

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        loader: Any = self
        is_ours = self.package.startswith(f"{name}.") or name.startswith(self.package)
        return ModuleSpec(name, loader, is_package=True) if is_ours else None

    def create_module(self, spec: object) -> None:
        return None
