"""Loading a bot's own modules as Python would, but only up to where a game for people starts."""

from __future__ import annotations

import ast
import builtins
import importlib.machinery
import importlib.util
import io
import os
import sys
import types
from typing import Any, NoReturn

from .errors import CannotPlay, advice_on_import, failure, summary
from .sources import code_cells, is_notebook, may_speak_protocol, parse_cell, parse_file

# The name by which an adapter imports the program.
SUBMISSION = "submission"
# A package of the entry's folder, which lets it import its neighbours as `.helper` too.
FOLDER_PACKAGE = "_folder"
STOP_NAME = "__ishitori_stop__"
# These are a sixth of a start, and most bots never need them. So the host imports them late.
LATE_IMPORTS = ("dis", "inspect", "linecache", "traceback")


class AskedForInput(BaseException):
    """Ends the loading of a module, which has started a game for people."""


def stop_loading(*_arguments: object) -> NoReturn:
    raise AskedForInput


class NoInput(io.TextIOWrapper):
    """Standard input while a bot loads. A program may keep it, and finds it empty afterwards."""

    is_loading = True

    def read(self, *_arguments: object) -> str:
        return stop_loading() if self.is_loading else ""

    readline = read

    def __next__(self) -> str:  # type: ignore[override]
        raise AskedForInput if self.is_loading else StopIteration


def let_stop_pass(tree: ast.Module) -> ast.Module:
    """Keeps `except:` from catching AskedForInput, since a game would then ask again for ever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any(map(catches_everything, node.handlers)):
            passing = ast.ExceptHandler(
                ast.Name(STOP_NAME, ast.Load()), None, [ast.Raise()]
            )
            node.handlers.insert(0, ast.copy_location(passing, node.handlers[0]))
            ast.fix_missing_locations(passing)
    return tree


def catches_everything(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or getattr(handler.type, "id", None) == "BaseException"


class Loader:
    """Loads the entry, the adapter and all that they import from the bot's folder.

    It is an import hook, and the loader of the modules that it finds.
    """

    def __init__(self, entry: str, root: str) -> None:
        self.entry = entry
        self.folder = os.path.dirname(entry) if entry else root
        self.root = root
        # The modules that it has loaded, by their files.
        self.modules: dict[str, types.ModuleType] = {}
        # Their code, file by file or cell by cell.
        self.trees: list[ast.Module] = []
        self.has_stopped = False
        self.has_exited = False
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
        # What the bot's own `__main__` block has pickled names its classes as `__main__`'s.
        sys.modules["__main__"] = types.ModuleType("__main__")
        vars(sys.modules["__main__"])["__getattr__"] = self.find_definition

    def secure_late_imports(self) -> None:
        """Keeps the entry's neighbours, such as a token.py, from standing in for those modules."""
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
        is_source = spec and isinstance(
            spec.loader, importlib.machinery.SourceFileLoader
        )
        if is_source and self.is_own(spec.origin):
            spec.loader = OwnFileLoader(self, name, spec.origin)
        return spec

    def is_own(self, file: str) -> bool:
        within = os.path.relpath(file, self.root or self.folder)
        is_installed = (
            file.startswith(os.path.dirname(os.__file__)) or "-packages" in within
        )
        return not within.startswith("..") and not is_installed

    def load_entry(self) -> types.ModuleType:
        if not self.entry:
            raise CannotPlay(
                "its adapter imports `submission`, but no one file of its folder is the entry",
                "name the program's file `bot.py` or `main.py`; or, in the adapter, import a module "
                "by its own name",
                "name the program's file `bot.py` or `main.py`",
            )
        return self.modules.get(self.entry) or self.load(self.entry, self.entry_name)

    def load_adapter(self, path: str) -> types.ModuleType:
        sys.meta_path.insert(0, SubmissionFinder(self))
        return self.load(path, "_adapter")

    def load(self, path: str, name: str) -> types.ModuleType:
        module = sys.modules[name] = types.ModuleType(name)
        module.__file__ = path
        module.__package__ = FOLDER_PACKAGE
        try:
            self.run(module, path)
        except CannotPlay:
            raise
        except BaseException as error:  # noqa: BLE001
            hint = (
                "save it as UTF-8" if is_misencoded(error) else advice_on_import(error)
            )
            for_teacher = self.advice_on_sandbox(error) or hint
            raise failure("it cannot be imported", error, for_teacher, hint) from None
        return module

    def run(self, module: types.ModuleType, path: str) -> None:
        self.modules[path] = module
        name = os.path.basename(path)
        if not is_notebook(path):
            self.run_part(module, parse_file(path), path, name)
            return
        vars(module)["display"] = print
        for number, source in code_cells(path).items():
            cell = f"{name}, cell {number}"
            try:
                self.run_part(module, parse_cell(source, cell), cell, cell)
            except Exception as error:  # noqa: BLE001
                self.notes.append(
                    f"{cell} raised {summary(error)}; the rest of it was not run"
                )

    def run_part(
        self, module: types.ModuleType, tree: ast.Module, file: str, name: str
    ) -> None:
        """Runs a file or a cell, to its end or until it asks for input or exits."""
        self.trees.append(tree)
        code = compile(let_stop_pass(tree), file, "exec", dont_inherit=True)
        try:
            exec(code, vars(module))  # noqa: S102
        except (AskedForInput, SystemExit) as stop:
            if not self.input.is_loading:
                raise
            self.has_stopped = True
            self.has_exited |= isinstance(stop, SystemExit)
            import traceback

            frames = traceback.extract_tb(stop.__traceback__)
            line = next(frame.lineno for frame in frames if frame.filename == file)
            deed = "starts a game when it is imported: it asks for input"
            if isinstance(stop, SystemExit):
                deed = "exits when it is imported"
            self.notes.append(
                f"{name} {deed} at line {line}, and the rest of it was not run"
            )

    def finish(self) -> None:
        self.input.is_loading = False

    def may_be_program(self) -> bool:
        return self.has_exited or may_speak_protocol(self.trees)

    def advice_on_sandbox(self, error: BaseException) -> str | None:
        if isinstance(error, ModuleNotFoundError) and not self.root:
            try:
                os.listdir(self.folder)
            except PermissionError:
                beside = os.path.join(self.folder, str(error.name))
                if os.path.exists(f"{beside}.py") or os.path.isdir(beside):
                    return (
                        f"`{error.name}` lies beside it, but the sandbox opens only the file that "
                        "was entered: enter its folder"
                    )
        return None


def is_misencoded(error: BaseException) -> bool:
    is_unread = isinstance(error, SyntaxError) or type(error) is ValueError
    signs = ("null bytes", "codec can't decode", "Non-UTF-8")
    return is_unread and any(sign in str(error) for sign in signs)


class OwnFileLoader(importlib.machinery.SourceFileLoader):
    def __init__(self, loader: Loader, name: str, path: str) -> None:
        super().__init__(name, path)
        self.loader = loader

    def exec_module(self, module: types.ModuleType) -> None:
        self.loader.run(module, self.path)


class SubmissionFinder:
    """An import hook that gives the entry for `import submission`."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        finder: Any = self
        return (
            importlib.machinery.ModuleSpec(name, finder) if name == SUBMISSION else None
        )

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        sys.modules[SUBMISSION] = self.loader.load_entry()
