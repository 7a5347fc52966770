"""Measures tournaments beside a bare C loop, and prints the ratios and the peaks of memory.

Usage: ratios.py [OLDER_REFEREE], after `cargo build --release`. With an older referee, in the
target folder of its checkout, it compares with that instead. Needs gcc, GNU time, Node, a JDK,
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


def ratio(what: str, ours: Command, yardstick: Command, work: float = 1) -> None:
    """Prints how many times as fast ours is, which does `work` times the yardstick's work.

    The two take turns, so that a change in the machine's pace meets both.
    """
    pairs = [(seconds(ours), seconds(yardstick)) for _ in range(ROUNDS)]
    ratios = sorted(work * theirs / own for own, theirs in pairs)
    spread = f"{ratios[0]:.3g} to {ratios[-1]:.3g}"
    own = statistics.median(own for own, _ in pairs)
    print(f"{what:44} {statistics.median(ratios):7.3g} ({spread}) in {own:.3f} s")


def script(checkout: Path) -> str:
    """The command of the line-protocol script that a checkout ships."""
    return shlex.join([sys.executable, str(checkout / "bots/python/protocol.py")])


def pairings(work: Path) -> list[tuple[str, list[object], int]]:
    """Each kind of bot on 3-5-7, with a number of games that takes about a second."""
    library = work / "c.so"
    flags = ["-O2", "-shared", "-fPIC", "-I", ROOT / "crates/bot/include"]
    seconds(["gcc", *flags, "-o", library, ROOT / "benches/library.c"])
    # The script's interpreter, and not a wrapper that the PATH may have for it.
    function = work / "function.py"
    function.write_text(
        f"#!{sys.executable}\n{(ROOT / 'bots/python/bot.py').read_text()}"
    )
    javascript = ROOT / "bots/javascript/bot.js"
    java = ROOT / "bots/java/Bot.java"
    return [
        ("random and random", ["random", "random"], 10**7),
        ("pattern and perfect", ["pattern", "perfect"], 10**7),
        ("two C libraries", [library, library], 2 * 10**6),
        ("a JavaScript function and random", [javascript, "random"], 400_000),
        ("a Java method and random", [java, "random"], 300_000),
        ("a Python function and random", [function, "random"], 100_000),
        ("a line-protocol script and random", [script(ROOT), "random"], 30_000),
    ]


def against_a_bare_loop(work: Path) -> None:
    loop = work / "bare"
    seconds(["gcc", "-O3", "-o", loop, ROOT / "benches/bare.c"])
    bare_games = 10**7
    for what, bots, games in pairings(work):
        ours = [REFEREE, *run(bots, games)]
        ratio(what, ours, [loop, bare_games], games / bare_games)
    ours = [REFEREE, *run(["random"] * 2, bare_games, "--takes=1,3,4")]
    ratio("random and random, take 1, 3 or 4", ours, [loop, bare_games])


def against_the_older(work: Path, older: Path) -> None:
    record = work / "games.jsonl"
    seconds([older, *run(["random"] * 2, 10**6, "--record", record)])
    huge = "--heaps=300,500,700"
    cases: list[tuple[str, Command]] = [
        *((what, run(bots, games)) for what, bots, games in pairings(work)),
        ("mod6 and random", run(["mod6", "random"], 10**7, "--game=parity")),
        ("random and perfect, no table", run(["random", "perfect"], 10**6, huge)),
        ("report, a million games", ["report", record]),
        ("compare pattern, 99-99-99", ["compare", "pattern", "--heaps=99,99,99"]),
        ("400 bots", run(["random"] * 400, 10)),
        ("a short run", run(["pattern", "perfect"], 1000)),
    ]
    for what, words in cases:
        ratio(f"{what} / older", [REFEREE, *words], [older, *words])
    ours, theirs = (
        run([script(it), "random"], 30_000) for it in (ROOT, older.parents[2])
    )
    ratio("each one's line-protocol script / older", [REFEREE, *ours], [older, *theirs])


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
    older = Path(os.path.abspath(sys.argv[1])) if len(sys.argv) > 1 else None
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        if older:
            against_the_older(Path(work), older)
        else:
            against_a_bare_loop(Path(work))
            footprints(Path(work))


if __name__ == "__main__":
    main()
