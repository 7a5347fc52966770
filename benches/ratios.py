"""Measures the referee beside a bare C loop and an older referee, and prints the ratios.

Usage: ratios.py OLDER_REFEREE, after `cargo build --release`. Needs gcc, GNU time, Node,
about 1 GB of temporary space and a quiet machine.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REFEREE = ROOT / "target/release/referee"
ROUNDS = 7

Command = list[object]


def seconds(command: Command) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def run(bots: list[object], games: int, *flags: object, jobs: int = 1) -> Command:
    """The arguments of a tournament."""
    entries = [word for bot in bots for word in ("--bot", bot)]
    return ["run", *entries, "--games", games, "--seed=1", "--jobs", jobs, *flags]


def ratio(what: str, ours: Command, yardstick: Command) -> None:
    """The two take turns, so that a change in the machine's pace meets both."""
    pairs = [(seconds(ours), seconds(yardstick)) for _ in range(ROUNDS)]
    ratios = sorted(theirs / own for own, theirs in pairs)
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    own = statistics.median(own for own, _ in pairs)
    print(f"{what:44} {statistics.median(ratios):5.2f} ({spread}) in {own:.3f} s")


def against_a_bare_loop(work: Path) -> None:
    loop = work / "bare"
    seconds(["gcc", "-O3", "-o", loop, ROOT / "benches/bare.c"])
    games = 2 * 10**7
    for first, second in [("random", "random"), ("pattern", "perfect")]:
        ours = [REFEREE, *run([first, second], games)]
        ratio(f"{first} and {second} / bare loop", ours, [loop, games])
    ours = [REFEREE, *run(["random"] * 2, games, "--takes=1,3,4")]
    ratio("random and random, take 1, 3 or 4 / bare loop", ours, [loop, games])


def against_the_older(work: Path, older: Path) -> None:
    library, record = work / "c.so", work / "games.jsonl"
    flags = ["-O2", "-shared", "-fPIC", "-I", ROOT / "crates/bot/include"]
    seconds(["gcc", *flags, "-o", library, ROOT / "benches/library.c"])
    script = shlex.join([sys.executable, str(ROOT / "bots/python/protocol.py")])
    seconds([older, *run(["random"] * 2, 10**6, "--record", record)])
    huge = "--heaps=300,500,700"
    cases: list[tuple[str, Command]] = [
        ("mod6 and random", run(["mod6", "random"], 10**7, "--game=parity")),
        ("random and perfect, no table", run(["random", "perfect"], 10**6, huge)),
        ("two C libraries", run([library] * 2, 3 * 10**6)),
        ("a line-protocol script", run([script, "random"], 30_000)),
        ("report, a million games", ["report", record]),
        ("compare pattern, 99-99-99", ["compare", "pattern", "--heaps=99,99,99"]),
        ("a short run", run(["pattern", "perfect"], 1000)),
    ]
    for what, words in cases:
        ratio(f"{what} / older", [REFEREE, *words], [older, *words])

    functions = {
        "no chance": "def choose(heaps):\n    return heaps.index(max(heaps)), 1\n",
        "random.choice": (ROOT / "bots/python/bot.py").read_text(),
    }
    function = work / "function.py"
    for what, source in functions.items():
        # The script's interpreter, and not a wrapper that the PATH may have for it.
        function.write_text(f"#!{sys.executable}\n{source}")
        words = run([function, "random"], 400_000)
        ratio(f"a function, {what} / older", [REFEREE, *words], [older, *words])
    words = run([ROOT / "bots/javascript/bot.js", "random"], 400_000)
    ratio("a JavaScript function / older", [REFEREE, *words], [older, *words])
    long = [REFEREE, *run([script, "random"], 200_000)]
    ratio("the script, --sandbox / without", [*long, "--sandbox"], long)


def footprints(work: Path) -> None:
    field = run(["random"] * 1000, 10, jobs=2)
    record = work / "long.jsonl"
    flags = ["--heaps=1e6", "--max-take=1", "--record", record]
    seconds([REFEREE, *run(["random"] * 2, 2, *flags)])
    events = work / "events.toml"
    event = '[[event]]\nname = "{}"\nheaps = [64, 64, 64]\nopenings = "all"\n'
    bots = '[[bot]]\nbuiltin = "random"\n[[bot]]\nbuiltin = "greedy"\n'
    events.write_text(bots + "".join(map(event.format, range(1000))))
    shard = ["--shard=1/1000", "--record=shard.jsonl"]
    formats = ["table", "markdown", "html", "json", "csv"]
    cases: list[tuple[str, Command]] = [
        ("100 million games", run(["random"] * 2, 10**8, jobs=2)),
        *((f"1,000 bots as {name}", [*field, "--format", name]) for name in formats),
        ("1,000 events, all openings", ["run", events, "--seed=1", *shard]),
        ("replay, a million moves", ["replay", record, "--limit=1"]),
        ("compare, 99-99-99", ["compare", "pattern", "--heaps=99,99,99"]),
        ("compare, 3 heaps of 10^6", ["compare", "pattern", "--heaps=1e6,1e6,1e6"]),
    ]
    for what, words in cases:
        took = seconds(["time", "-f%M", "-o", work / "peak", REFEREE, *words])
        megabytes = int((work / "peak").read_text()) * 1024 / 1e6
        print(f"{what:44} {megabytes:5.0f} MB at its peak, in {took:.1f} s")


def main() -> None:
    older = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        against_a_bare_loop(Path(work))
        against_the_older(Path(work), older)
        footprints(Path(work))


if __name__ == "__main__":
    main()
