"""Reading a Python file or a notebook into syntax trees, and what those show without being run."""

from __future__ import annotations

import ast
import contextlib
import importlib.machinery
import json
import linecache
import os
import sys
from collections.abc import Iterator

from .errors import CannotPlay

NAMES_OF_INPUT = {"stdin", "input", "fileinput"}


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def parse_file(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def code_cells(path: str) -> dict[int, str]:
    """A notebook's code, by the number of its cell. Cells of text count too."""
    try:
        with open(path, "rb") as file:
            cells = json.load(file)["cells"]
        return {
            number: "".join(cell["source"])
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise CannotPlay(
            f"{os.path.basename(path)} is no notebook that can be read: {cause}",
            "open it in Jupyter or Colab, and save or download it again as .ipynb",
        ) from None


def parse_cell(source: str, name: str) -> ast.Module:
    """A cell without its lines for the shell or IPython. Tracebacks call it `name`.

    A line that begins with `%` may also continue a sum, so it is left out only if Python
    refuses it.
    """
    lines = source.split("\n")
    linecache.cache[name] = (len(source), None, [f"{line}\n" for line in lines], name)
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            code = lines[at].lstrip()
            if not code.startswith(("!", "%")):
                raise
            is_continued = code.endswith("\\")
            lines[at] = lines[at].removesuffix(code) + "pass"
            while is_continued and (at := at + 1) < len(lines):
                is_continued = lines[at].endswith("\\")
                lines[at] = ""


def has_protocol_key(words: set[str]) -> bool:
    return "ready" in words or any('"ready"' in word for word in words)


def speaks_protocol_by_itself(trees: list[ast.Module]) -> bool:
    """Whether some code has both things that the line protocol needs: input, and the key `ready`."""
    words = {word for tree in trees for word in words_of(tree)}
    return has_protocol_key(words) and not words.isdisjoint(NAMES_OF_INPUT)


def may_speak_protocol(trees: list[ast.Module]) -> bool:
    """Whether some code has the key `ready`, or a main block that may get it from another module.

    This decides nothing about a bot. It only spares the referee a rehearsal that cannot succeed.
    """
    words = {word for tree in trees for word in words_of(tree)}
    if has_protocol_key(words):
        return True
    return "__name__" in words and any(map(has_quoted_key, imported_files(trees)))


def has_quoted_key(file: str) -> bool:
    try:
        with open(file, "rb") as opened:
            text = opened.read()
    except OSError:
        return False
    return any(key in text for key in (b'"ready', b"'ready'", b"(ready="))


def imported_files(trees: list[ast.Module]) -> Iterator[str]:
    """The files of what some code imports, but for the standard library. None of them is run."""
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    standard = os.path.dirname(os.__file__)
    path = [
        each
        for each in sys.path
        if "-packages" in each or not each.startswith(standard)
    ]
    for name in {name.split(".")[0] for name in names}:
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and spec.submodule_search_locations:
            for folder in spec.submodule_search_locations:
                with contextlib.suppress(OSError):
                    files = (
                        file for file in os.listdir(folder) if file.endswith(".py")
                    )
                    yield from (os.path.join(folder, file) for file in files)
        elif spec and spec.origin:
            yield spec.origin


def words_of(tree: ast.Module) -> Iterator[str]:
    """The names and the strings in some code."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name", "value"):
            word = getattr(node, field, None)
            if isinstance(word, (str, bytes)):
                yield word if isinstance(word, str) else word.decode("latin-1")
