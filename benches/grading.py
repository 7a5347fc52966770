"""Measures `grade` and `compare` on Python functions beside plain Python, and prints ratios.

Usage: grading.py [--rounds N] [--older REFEREE], after `cargo build --release`. Needs GNU time,
a kernel that can run the sandbox, and a quiet machine.
"""

import argparse
import os
import statistics
import subprocess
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


def cost(program: Path | str, *arguments: str) -> Cost:
    command = ["time", "-f%M", "-o", "peak", str(program), *arguments]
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


def only_load(students: int) -> Cost:
    """Has Python load each submission, on all cores, and asks it nothing."""
    each = f"xargs -n 1 -P {os.cpu_count()} python3"
    return cost("sh", "-c", f"ls class-{students}/*/bot.py | {each}")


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--older", type=Path, help="a referee to compare with too")
    flags = parser.parse_args()
    older = flags.older and flags.older.resolve()
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        write_class(200)
        write_class(1000)
        Path("slow.py").write_text(PERFECT + SLOW)
        runs: dict[str, Callable[[], Cost]] = {
            "load 1,000": lambda: only_load(1000),
            "grade 200": lambda: grade(REFEREE, 200),
            "grade 1,000": lambda: grade(REFEREE, 1000),
            "compare": lambda: cost(REFEREE, "compare", "slow.py"),
        }
        pairs = [("grade 1,000", "load 1,000"), ("grade 1,000", "grade 200")]
        if older:
            runs["older grade 1,000"] = lambda: grade(older, 1000)
            runs["older compare"] = lambda: cost(older, "compare", "slow.py")
            pairs += [(f"older {name}", name) for name in ("grade 1,000", "compare")]
        # The runs take turns, so that a change in the machine's pace meets them all.
        costs: dict[str, list[Cost]] = {name: [] for name in runs}
        for _ in range(flags.rounds):
            for name, run in runs.items():
                costs[name].append(run())
    for first, second in pairs:
        report(f"{first} / {second}", costs[first], costs[second])
    seconds = statistics.median(each.seconds for each in costs["compare"])
    print(f"compare, at 5 ms a move, takes as long as {seconds / 0.005:.0f} moves")


if __name__ == "__main__":
    main()
