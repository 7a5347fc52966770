"""Prints what Python's compiler knows of some files, without running them: a line of JSON each.

The runner's languages/outline.rs describes the fields.
"""

from __future__ import annotations

import ast
import importlib.util
import json
import os
import sys
import warnings
from collections.abc import Iterator

from ..aliases import Any
from ..sources import (
    MissingIPython,
    code_cells,
    is_notebook,
    read_file,
    require_ipython,
)

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IS_MAIN = "__name__ == '__main__'"
# The cell magics that run their cell as Python.
WRAPPING_MAGICS = ("time", "capture", "prun")


def main(*files: str) -> None:
    warnings.simplefilter("ignore")
    for file in files:
        try:
            found = outline(file)
        except MissingIPython as missing:
            print(json.dumps(missing.notice))
            return
        except Exception:  # noqa: BLE001
            found = {"is_broken": True}
        print(json.dumps(found))


def outline(file: str) -> dict[str, Any]:
    trees = (
        list(map(parse_cell, code_cells(file).values()))
        if is_notebook(file)
        else [ast.parse(read_file(file))]
    )
    trees += [parse_cell(cell) for tree in trees for cell in wrapped_cells(tree)]
    steps = [step for tree in trees for step in tree.body]
    if not is_notebook(file):
        steps = [each for step in steps for each in run_on_import(step)]
    nodes = list(top_level(ast.Module(steps, [])))
    imported = [node for node in nodes if isinstance(node, ast.alias)]
    stem = os.path.splitext(os.path.basename(file))[0]
    return {
        "functions": [function for node in nodes for function in definitions(node)],
        "variables": [
            node.id
            for node in nodes
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ],
        "borrowed": [alias.asname or alias.name for alias in imported],
        "uses": [
            path
            for tree in trees
            for path in imports(tree, file)
            if os.path.isfile(path)
        ],
        "is_runnable": not is_notebook(file),
        "hides_a_module": not is_notebook(file) and is_commonly_imported(stem),
    }


def parse_cell(source: str) -> ast.Module:
    """Parses a cell as Python or else as IPython. A cell that is neither gives an empty module."""
    try:
        return ast.parse(source)
    except SyntaxError:
        require_ipython()
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError:
        return ast.Module([], [])


def wrapped_cells(tree: ast.Module) -> Iterator[str]:
    """The bodies of cell magics such as `%%time`, which IPython turns into strings."""
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Call)
            and getattr(node.func, "attr", "") == "run_cell_magic"
        ):
            texts: list[Any] = [getattr(each, "value", None) for each in node.args]
            if len(texts) == 3 and texts[0] in WRAPPING_MAGICS:
                yield str(texts[2])


def run_on_import(step: ast.stmt) -> list[ast.stmt]:
    if isinstance(step, ast.If) and ast.unparse(step.test) == IS_MAIN:
        return step.orelse
    return [step]


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """All the nodes of a module that are not within a function or a class."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
            yield from top_level(child)


def definitions(node: ast.AST, prefix: str = "") -> Iterator[dict[str, str]]:
    if isinstance(node, FUNCTIONS):
        yield {"name": prefix + node.name, "parameters": ast.unparse(node.args)}
    elif isinstance(node, ast.ClassDef):
        for member in node.body:
            yield from definitions(member, f"{prefix}{node.name}.")


def is_commonly_imported(name: str) -> bool:
    """Whether a bot is likely to import a standard module, itself or through another."""
    for common in ("copy", "json", "random", "traceback", "typing"):
        importlib.import_module(common)
    return name in sys.modules


def is_installed(name: str) -> bool:
    """Whether an installed module has this name. It takes precedence over a classmate's file."""
    return name.isidentifier() and (
        name in sys.modules or bool(importlib.util.find_spec(name))
    )


def imports(tree: ast.Module, file: str) -> Iterator[str]:
    """The paths that a module's imports may mean. They need not exist."""
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        level = getattr(node, "level", 0)
        for alias in node.names:
            parts = f"{getattr(node, 'module', None) or ''}.{alias.name}".strip(
                "."
            ).split(".")
            if level == 0 and is_installed(parts[0]):
                continue
            path = os.path.join(os.path.dirname(file), *[".."] * (level - 1))
            for part in parts:
                path = os.path.join(path, part)
                yield from (f"{path}.py", os.path.join(path, "__init__.py"))
