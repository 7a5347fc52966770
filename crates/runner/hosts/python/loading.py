"""Loads a bot's own modules as Python would, but stops where one starts an interactive game."""

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import io
import os
import sys
import types
from collections.abc import Callable

from .aliases import Any
from .errors import FOREIGN_FOLDERS, CannotPlay, fault_of, summary
from .sources import (
    MissingIPython,
    VirtualModules,
    code_cells,
    is_notebook,
    read_file,
    require_ipython,
)

# The name by which an adapter imports the program.
SUBMISSION = "submission"
# A package of the entry's folder, which lets it import its neighbours as `.helper` too.
FOLDER_PACKAGE = "_folder"
STOP_NAME = "__ishitori_stop__"
# These modules would double the start-up time and most bots never need them, so the host imports
# them lazily.
LATE_IMPORTS = ("ast", "dis", "inspect", "json", "linecache", "traceback", "typing")
# What the script that Jupyter exports from a notebook calls on `get_ipython()`.
SHELL_METHODS = {"run_line_magic", "run_cell_magic", "magic", "system", "getoutput"}


class AskedForInput(BaseException):
    """Ends the loading of a module, which has started an interactive game."""


def stop_loading(*_arguments: object) -> Any:
    raise AskedForInput


class NoInput(io.TextIOWrapper):
    """Standard input while a bot loads. Once loading is over, reads return end-of-file."""

    is_loading = True

    def read(self, *_arguments: object) -> str:
        return stop_loading() if self.is_loading else ""

    readline = read

    def __next__(self) -> str:  # type: ignore[override]
        raise AskedForInput if self.is_loading else StopIteration


def let_stop_pass(tree: Any) -> Any:
    """Keeps `except:` from catching AskedForInput, since a game would then ask again for ever."""
    import ast

    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any(map(catches_everything, node.handlers)):
            passing = ast.ExceptHandler(
                ast.Name(STOP_NAME, ast.Load()), None, [ast.Raise()]
            )
            node.handlers.insert(0, ast.copy_location(passing, node.handlers[0]))
            ast.fix_missing_locations(passing)
    return tree


def catches_everything(handler: Any) -> bool:
    return handler.type is None or getattr(handler.type, "id", None) == "BaseException"


class Loader:
    """Loads the entry, the adapter and all that they import from the bot's folder.

    This class is also an import hook, which finds and runs the bot's own modules.
    """

    def __init__(self, entry: str, root: str, notify: Callable[..., object]) -> None:
        self.entry = entry
        self.notify = notify
        self.system_path = list(sys.path)
        self.folder = os.path.dirname(entry) if entry else root
        self.root = root
        # The loaded modules, by file path.
        self.modules: dict[str, types.ModuleType] = {}
        # The first note on code that was not run.
        self.skipped: str | None = None
        # Each failed cell's error, with the names that the cell would have defined, or None if it
        # does not compile.
        self.failed_cells: list[tuple[CannotPlay, set[str] | None]] = []
        self.notes: list[str] = []
        self.prepare_imports()
        self.input = NoInput(io.BytesIO())
        sys.stdin = self.input
        sys.argv[:] = [entry]
        setattr(builtins, STOP_NAME, AskedForInput)

    def prepare_imports(self) -> None:
        stem = os.path.splitext(os.path.basename(self.entry))[0]
        is_taken = (
            not stem
            or "." in stem
            or stem in sys.modules
            or importlib.util.find_spec(stem)
        )
        self.entry_name = "_bot" if is_taken else stem
        if is_taken and stem:
            place = len(sys.path)
        elif self.root:
            place = 0
            self.secure_late_imports()
        else:
            # Among other people's files, one may be named like a standard module.
            packages = (
                at for at, path in enumerate(sys.path) if path.endswith("-packages")
            )
            place = next(packages, len(sys.path))
        sys.path.insert(place, self.folder)
        if self.root and not os.path.samefile(self.root, self.folder):
            sys.path.append(self.root)
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)
        sys.modules[FOLDER_PACKAGE] = types.ModuleType(FOLDER_PACKAGE)
        sys.modules[FOLDER_PACKAGE].__path__ = [self.folder]
        # Pickles written when the bot ran as a script refer to its classes as `__main__.Name`.
        sys.modules["__main__"] = types.ModuleType("__main__")
        vars(sys.modules["__main__"])["__getattr__"] = self.find_definition

    def secure_late_imports(self) -> None:
        """Imports LATE_IMPORTS now if the bot's files, such as token.py, could shadow them."""
        if os.listdir(self.folder) != [os.path.basename(self.entry)]:
            for name in LATE_IMPORTS:
                importlib.import_module(name)

    def find_definition(self, name: str) -> Any:
        for module in self.modules.values():
            if name in vars(module) and not name.startswith("__"):
                return vars(module)[name]
        raise AttributeError(f"module '__main__' has no attribute {name!r}")

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and str(spec.origin).endswith(".py") and self.is_own(spec.origin):
            spec.loader.exec_module = lambda module: self.run(module, spec.origin)
        return spec

    def is_own(self, file: str) -> bool:
        own = os.path.join(os.path.abspath(self.root or self.folder), "")
        file = os.path.abspath(file)
        is_installed = (
            file.startswith(FOREIGN_FOLDERS) or "-packages" in file[len(own) :]
        )
        return file.startswith(own) and not is_installed

    def load_entry(self) -> types.ModuleType:
        if not self.entry:
            raise CannotPlay(
                "its adapter imports `submission`, but no one file of its folder is the entry"
            )
        return self.modules.get(self.entry) or self.load(self.entry, self.entry_name)

    def load_adapter(self, path: str) -> types.ModuleType:
        def load_submission(_module: object) -> None:
            sys.modules[SUBMISSION] = self.load_entry()

        sys.meta_path.insert(0, VirtualModules(SUBMISSION, load_submission))
        return self.load(path, "_adapter")

    def load(self, path: str, name: str) -> types.ModuleType:
        module = types.ModuleType(name)
        try:
            if is_notebook(path):
                self.run_notebook(module, path)
            else:
                sys.modules[name] = module
                vars(module).update(__file__=path, __package__=FOLDER_PACKAGE)
                self.run(module, path)
        except CannotPlay:
            raise
        except BaseException as error:  # noqa: BLE001
            fault = fault_of(error, "it cannot be imported:", "import")
            raise CannotPlay(**fault) from None
        return module

    def run(self, module: types.ModuleType, path: str) -> None:
        """Runs a file, to its end or until it asks for input or exits."""
        self.modules[path] = module
        source: Any = read_file(path)
        # Rewriting takes longer than compiling, and changes nothing in a file with no handler.
        if b"except" in source:
            import ast

            source = let_stop_pass(ast.parse(source, path))
        code = compile(source, path, "exec", dont_inherit=True)
        if "get_ipython" in code.co_names and SHELL_METHODS.intersection(code.co_names):
            self.import_notebook_support().make_shell(module, self.note, let_stop_pass)
        try:
            exec(code, vars(module))  # noqa: S102
        except (AskedForInput, SystemExit) as stop:
            if not self.input.is_loading:
                raise
            self.note_stop(stop, path)

    def run_notebook(self, module: types.ModuleType, path: str) -> None:
        """Runs each cell, to its end or until it asks for input, exits or fails."""
        self.modules[path] = module
        cells = code_cells(path)
        support = self.import_notebook_support()
        module.__name__ = "__main__"
        shell = support.make_shell(module, self.note, let_stop_pass)
        support.skip_own_commands(shell)
        importlib.import_module(f"{__package__}.file_guard").guard_files(
            os.environ["TMPDIR"]
        )
        for number, source in cells.items():
            cell = f"{os.path.basename(path)}, cell {number}"
            self.notify(loading=cell)
            # The cell before may have written a module.
            importlib.invalidate_caches()
            error = shell.run_named_cell(source, cell)
            if isinstance(error, (AskedForInput, SystemExit)):
                self.note_stop(error, cell)
            elif error:
                fault = fault_of(error, f"{cell} failed:", "cell", self.skipped)
                self.failed_cells.append((CannotPlay(**fault), shell.names or None))
                self.note_skip(
                    f"{cell} raised {summary(error)}; the rest of it was not run"
                )
        self.notify(loading=None)

    def import_notebook_support(self) -> Any:
        """Imports IPython without letting the bot's files, such as code.py, shadow its imports."""
        own_path, sys.path[:] = list(sys.path), self.system_path
        try:
            require_ipython()
            return importlib.import_module(f"{__package__}.notebook")
        except MissingIPython as missing:
            self.notify(**missing.notice)
            raise
        finally:
            sys.path[:] = own_path

    def blame_failed_cell(self, functions: list[str]) -> None:
        """Raises the error of a cell that would have defined one of these missing functions."""
        wanted = {name.split(".")[0] for name in functions}
        for refusal, names in sorted(self.failed_cells, key=lambda it: it[1] is None):
            if names is None or names & wanted:
                raise refusal

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_stop(self, stop: BaseException, file: str) -> None:
        import traceback

        frames = traceback.extract_tb(stop.__traceback__)
        place = next(
            (f" at line {it.lineno}" for it in frames if it.filename == file), ""
        )
        deed = "starts a game when it is imported: it asks for input"
        if isinstance(stop, SystemExit):
            deed = "exits when it is imported"
        self.note_skip(
            f"{os.path.basename(file)} {deed}{place}, and the rest of it was not run"
        )

    def note_skip(self, text: str) -> None:
        self.note(text)
        self.skipped = self.skipped or text

    def finish(self) -> None:
        self.input.is_loading = False
