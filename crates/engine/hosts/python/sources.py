"""Reading a Python file or a notebook into syntax trees, and what those show without being run."""

from __future__ import annotations

import ast
import json
import linecache
import os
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


def may_speak_protocol(trees: list[ast.Module]) -> bool:
    """Whether some code has both things that the line protocol needs: input, and the key `ready`.

    This decides nothing about a bot. It only spares the referee a rehearsal that cannot succeed.
    """
    words = {word for tree in trees for word in words_of(tree)}
    has_key = "ready" in words or any('"ready"' in word for word in words)
    return has_key and not words.isdisjoint(NAMES_OF_INPUT)


def words_of(tree: ast.Module) -> Iterator[str]:
    """The names and the strings in some code."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "arg", "name", "value"):
            word = getattr(node, field, None)
            if isinstance(word, (str, bytes)):
                yield word if isinstance(word, str) else word.decode("latin-1")
