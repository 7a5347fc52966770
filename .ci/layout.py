"""Checks that imports run one way, between files and between folders, and that folders stay small."""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

CRATES = Path(__file__).resolve().parent.parent / "crates"
INNER_CRATES = [
    "analysis",
    "render",
    "runner",
    "tournament",
    "course",
    "referee",
    "python",
]
MOST_FILES_IN_A_FOLDER = 16

# The names along a path in Rust, such as ("plan", "seeds").
Names = tuple[str, ...]


def expand(tree: str) -> Iterator[Names]:
    """The paths in the text of a `use`, which may have braces within braces."""
    start, brace, rest = tree.partition("{")
    prefix = tuple(re.findall(r"\w+", start.split(" as ")[0]))
    if not brace:
        yield prefix
    for part in re.findall(r"(?:[^,{}]|\{[^{}]*\})+", rest):
        if part.strip():
            yield from (prefix + path for path in expand(part))


class Crate:
    def __init__(self, source: Path) -> None:
        self.files: dict[Names, Path] = {}
        for file in source.rglob("*.rs"):
            names = file.relative_to(source).with_suffix("").parts
            is_index = names[-1] in ("mod", "lib", "main")
            self.files[names[:-1] if is_index else names] = file

    def code(self, module: Names) -> str:
        """A module's text, without its comments and its tests."""
        text = self.files[module].read_text().split("#[cfg(test)]\nmod tests {")[0]
        return re.sub(r"(?m)^\s*//.*$", "", text)

    def resolve(self, module: Names, path: Names) -> Names | None:
        """The module that defines what a path means in `module`, if this crate does."""
        if path[0] == "crate":
            module, path = (), path[1:]
        elif path[0] not in ("self", "super") and (*module, path[0]) not in self.files:
            return None
        for name in path:
            if name == "super":
                module = module[:-1]
            elif (*module, name) in self.files:
                module = (*module, name)
            elif name != "self":
                return self.reexported_from(module, name) or module
        return module

    def reexported_from(self, module: Names, name: str) -> Names | None:
        for tree in re.findall(r"pub use ([^;]+);", self.code(module)):
            for path in expand(tree):
                if path[-1] == name:
                    return self.resolve(module, path)
        return None

    def imports(self, module: Names) -> set[Names]:
        code = self.code(module)
        trees = re.findall(r"(?m)^\s*use ([^;]+);", code)
        rest = re.sub(r"(?m)^\s*(pub )?use [^;]+;", "", code)
        trees += re.findall(r"(?<![\w:$])\w+(?:::\w+)+", rest)
        found = {self.resolve(module, path) for tree in trees for path in expand(tree)}
        return {other for other in found if other is not None and other != module}


def circles(crate: Crate) -> Iterator[str]:
    """An import links two files, and the two neighbours in the tree that hold them."""
    between_files = {module: crate.imports(module) for module in crate.files}
    between_folders: dict[Names, set[Names]] = defaultdict(set)
    for module, imported in between_files.items():
        for other in imported:
            parting = [at for at, (a, b) in enumerate(zip(module, other)) if a != b]
            if parting:
                depth = parting[0] + 1
                between_folders[module[:depth]].add(other[:depth])
    for graph in (between_files, between_folders):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            steps = ("::".join(module) or "crate" for module in reversed(error.args[1]))
            yield f"a circle of imports: {' -> '.join(steps)}"


def crowded_folders(source: Path) -> Iterator[str]:
    for folder in {file.parent for file in source.rglob("*.rs")}:
        count = len(list(folder.glob("*.rs")))
        if count > MOST_FILES_IN_A_FOLDER:
            yield f"{folder.relative_to(source.parent)} holds {count} files"


def main() -> int:
    status = 0
    for name in INNER_CRATES:
        source = CRATES / name / "src"
        for flaw in [*circles(Crate(source)), *crowded_folders(source)]:
            print(f"{name}: {flaw}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
