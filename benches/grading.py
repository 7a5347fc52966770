"""Measures `grade` and `compare` on Python functions beside an older referee, and prints ratios.

Usage: grading.py OLDER_REFEREE [ROUNDS], after `cargo build --release`. Needs GNU time, a
kernel that can run the sandbox, and a quiet machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

REFEREE = Path(__file__).resolve().parent.parent / "target/release/referee"

PERFECT = """\
import random

def best(heaps):
    total = 0
    for held in heaps:
        total ^= held
    if sum(held > 1 for held in heaps) == 1:
        heap = heaps.index(max(heaps))
        return heap, heaps[heap] - (heaps.count(1) + 1) % 2
    for heap, held in enumerate(heaps):
        if held ^ total < held:
            return heap, held - (held ^ total)
    return heaps.index(max(heaps)), 1

def choose(heaps, moves):
"""

# The bodies of `choose`. With its own NUMBER, nearly every bot but a perfect one plays differently.
BODIES = [
    "    return best(heaps)\n",
    "    return moves[hash((NUMBER, *heaps)) % len(moves)]\n",
    "    return moves[0] if hash((NUMBER, *heaps)) % 10 == 0 else best(heaps)\n",
    "    return moves[(NUMBER + random.randrange(NUMBER + 99)) % len(moves)]\n",
]
SLOW = "    import time\n    time.sleep(0.005)\n    return best(heaps)\n"


@dataclass
class Cost:
    seconds: float
    megabytes: float


def cost(referee: Path, *arguments: str) -> Cost:
    command = ["time", "-f%M", "-o", "peak", str(referee), *arguments]
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - began
    return Cost(seconds, int(Path("peak").read_text()) * 1024 / 1e6)


def write_class(students: int) -> None:
    for number in range(students):
        body = BODIES[number % len(BODIES)].replace("NUMBER", str(number))
        folder = Path(f"class-{students}/student-{number:04}")
        folder.mkdir(parents=True)
        (folder / "bot.py").write_text(PERFECT + body)


def grade(referee: Path, students: int) -> Cost:
    with tempfile.TemporaryDirectory(dir=".") as out:
        return cost(referee, "grade", f"class-{students}", "--out", out)


def report(what: str, first: list[Cost], second: list[Cost]) -> None:
    """Prints how many times as long the first took as the second."""
    ratios = sorted(a.seconds / b.seconds for a, b in zip(first, second, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{what:42} {statistics.median(ratios):5.2f} ({spread})", end="")
    for costs in (first, second):
        seconds = statistics.median(each.seconds for each in costs)
        megabytes = max(each.megabytes for each in costs)
        print(f"  {seconds:6.1f} s {megabytes:4.0f} MB", end="")
    print()


def main() -> None:
    older = Path(sys.argv[1]).resolve()
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 3
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        write_class(200)
        write_class(1000)
        Path("slow.py").write_text(PERFECT + SLOW)
        runs: dict[str, Callable[[], Cost]] = {
            "older 1000": lambda: grade(older, 1000),
            "own 1000": lambda: grade(REFEREE, 1000),
            "own 200": lambda: grade(REFEREE, 200),
            "older 200": lambda: grade(older, 200),
            "older slow": lambda: cost(older, "compare", "slow.py"),
            "own slow": lambda: cost(REFEREE, "compare", "slow.py"),
        }
        # The runs take turns, so that a change in the machine's pace meets them all.
        costs: dict[str, list[Cost]] = {name: [] for name in runs}
        for _ in range(rounds):
            for name, run in runs.items():
                costs[name].append(run())
    report("grade 1,000: older / own", costs["older 1000"], costs["own 1000"])
    report("grade 200: older / own", costs["older 200"], costs["own 200"])
    report("grade: 1,000 / 200", costs["own 1000"], costs["own 200"])
    report("compare, 5 ms a move: older / own", costs["older slow"], costs["own slow"])


if __name__ == "__main__":
    main()
