"""An IPython shell with system commands and display output disabled.

Importing IPython takes long, so this module is run only when a bot needs it.
"""

from __future__ import annotations

import ast
import os
import re
import subprocess
import sys
import tempfile
import types
from collections.abc import Callable
from unittest.mock import MagicMock

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from .aliases import Any
from .errors import is_own
from .sources import VirtualModules

INSTALLERS = {"pip", "conda", "mamba", "micromamba", "uv"}
SKIPPED = "its shell commands and package installs were skipped"


class CellCompiler(CachingCompiler):
    cell_name = "<cell>"

    def get_code_name(self, *_arguments: Any, **_keywords: Any) -> str:
        return self.cell_name


class Shell(InteractiveShell):
    note: Callable[[str], None]
    # What the current cell has raised, and the names that its code would define.
    errors: list[BaseException]
    names: set[str]

    def run_named_cell(self, source: str, name: str) -> BaseException | None:
        """Returns the first exception. Tracebacks call the cell `name`."""
        self.errors, self.names = [], set()
        compiler: Any = self.compile
        compiler.cell_name = name
        result = self.run_cell(source)
        return next(iter(self.errors), result.error_before_exec)

    def showtraceback(self, *_arguments: Any, **_keywords: Any) -> None:
        """A magic such as `%time` may catch an exception, and only show it."""
        self.errors.extend(filter(None, sys.exc_info()[1:2]))

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, *_arguments: Any, **_keywords: Any) -> Any:
        self.note(SKIPPED)
        return SList()

    getoutput = system_raw = system_piped = system

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in INSTALLERS:
            return self.system()
        try:
            return super().run_line_magic(
                magic_name, once(magic_name, line), _stack_depth + 1
            )
        except Exception:
            # Skip magics that are not installed, such as a code formatter or a Colab-only magic.
            if self.find_line_magic(magic_name) and not magic_name.endswith("load_ext"):
                raise
            self.note(
                f"`%{magic_name} {line}` was skipped, since it is not installed here"
            )

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        from IPython.core.magics.script import ScriptMagics

        if magic_name in ("script", "shell", *ScriptMagics(shell=None).script_magics):
            return self.system()
        return super().run_cell_magic(magic_name, once(magic_name, line), cell)

    def enable_matplotlib(self, gui: Any = None) -> Any:
        return None, "agg"

    def init_virtualenv(self) -> None:
        """The referee has chosen the interpreter, and so its packages."""


def once(magic_name: str, line: str) -> str:
    """`%timeit` would take seconds at each start, so it runs its statement once."""
    if magic_name != "timeit":
        return line
    return "-n1 -r1 " + re.sub(r"^(\s*-[nr]\s*\d+)+", "", line)


def make_shell(
    module: types.ModuleType,
    note: Callable[[str], None],
    rewrite: Callable[[ast.Module], ast.Module],
) -> Shell:
    """A shell that runs code in a module, after `rewrite` has changed its syntax tree."""
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.update(ast_node_interactivity="none", display_page=True)
    os.environ["MPLBACKEND"] = "agg"
    with tempfile.TemporaryDirectory() as settings:
        shell = Shell.instance(
            config=config,
            ipython_dir=settings,
            user_module=module,
            compiler_class=CellCompiler,
        )
    shell.note, shell.errors, shell.names = note, [], set()

    def visit(tree: ast.Module) -> ast.Module:
        for node in ast.walk(tree):
            is_assigned = isinstance(getattr(node, "ctx", None), ast.Store)
            shell.names.add(getattr(node, "id" if is_assigned else "name", ""))
        return rewrite(tree)

    transformer: Any = types.SimpleNamespace(visit=visit)
    shell.ast_transformers.append(transformer)
    vars(module).update(exit=sys.exit, quit=sys.exit)
    sys.meta_path.append(VirtualModules("google.colab", fill_colab))
    return shell


def skip_own_commands(shell: Shell) -> None:
    """Also skips commands that the notebook (not a library) runs via `os` or `subprocess`."""
    plain_init: Any = subprocess.Popen.__init__

    def init(process: Any, args: Any, *others: Any, **keywords: Any) -> None:
        caller: Any = sys._getframe(1)
        while caller.f_globals.get("__name__") in ("subprocess", "os"):
            caller = caller.f_back
        if is_own(caller.f_code.co_filename):
            shell.system()
            args, keywords = (
                [sys.executable, "-ISc", ""],
                {**keywords, "shell": False, "executable": None},
            )
        plain_init(process, args, *others, **keywords)

    subprocess.Popen.__init__ = init  # type: ignore[assignment, method-assign]
    os.system = lambda command: len(shell.system())


def fill_colab(module: types.ModuleType) -> None:
    """Makes every function of `google.colab` do nothing."""
    if module.__name__ != "google":
        vars(module)["__getattr__"] = MagicMock().__getattr__
