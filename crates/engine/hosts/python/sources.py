"""Reading a Python file or a notebook into syntax trees, and what those show without being run."""

from __future__ import annotations

import ast
import importlib.machinery
import json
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
    import linecache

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
    if "__name__" not in words:
        return False
    # What a module that was never loaded would do cannot be known.
    others = [name for name in imported_names(trees) if not is_standard(name)]
    is_all_loaded = all(name in sys.modules for name in others)
    return not is_all_loaded or any(map(has_quoted_key, loaded_files(others)))


def has_quoted_key(file: str) -> bool:
    try:
        with open(file, "rb") as opened:
            text = opened.read()
    except OSError:
        return False
    return any(key in text for key in (b'"ready', b"'ready'", b"(ready="))


def imported_names(trees: list[ast.Module]) -> set[str]:
    """The top-level modules that some code imports, anywhere within it."""
    names: set[str] = set()
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and node.level == 0:
            names.add(node.module)
    return {name.split(".")[0] for name in names}


def is_standard(name: str) -> bool:
    """Whether a module is part of Python itself."""
    library = os.path.dirname(os.__file__)
    path = [
        each
        for each in sys.path
        if each.startswith(library) and "-packages" not in each
    ]
    is_built_in = name in sys.builtin_module_names
    return is_built_in or bool(importlib.machinery.PathFinder.find_spec(name, path))


def loaded_files(packages: list[str]) -> Iterator[str]:
    for name, module in list(sys.modules.items()):
        if name.split(".")[0] in packages:
            file = vars(module).get("__file__") or ""
            if file.endswith(".py"):
                yield file


def words_of(tree: ast.Module) -> Iterator[str]:
    """The names and the strings in some code."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name", "value"):
            word = getattr(node, field, None)
            if isinstance(word, (str, bytes)):
                yield word if isinstance(word, str) else word.decode("latin-1")
