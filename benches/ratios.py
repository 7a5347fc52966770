"""Measures the referee beside a bare loop and OpenSpiel, and prints the ratios.

Needs Cargo, gcc, GNU time and `pip install open_spiel`; about 2 GB of temporary
space; and ten minutes on a quiet machine.
"""

import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REFEREE = ROOT / "target/release/referee"
SCRIPT = ROOT / "bots/python/protocol.py"
SCRIPT_BOT = shlex.join([sys.executable, str(SCRIPT)])
REQUESTS = 150_000
ROUNDS = 9

# Runs something, and gives its games or moves a second.
Speed = Callable[[], float]


def timed(*words: object, stdin: str = "") -> tuple[float, str]:
    """The seconds that a command takes, and its output."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as out:
        given.write(stdin)
        given.seek(0)
        began = time.perf_counter()
        subprocess.run(list(map(str, words)), stdin=given, stdout=out, check=True)
        seconds = time.perf_counter() - began
        out.seek(0)
        return seconds, out.read()


def run(bots: list[str], games: int, *flags: str) -> list[str]:
    """The command of a tournament."""
    entries = [word for bot in bots for word in ("--bot", bot)]
    return [str(REFEREE), "run", *entries, "--games", str(games), "--seed=1", *flags]


def referee(bots: list[str], games: int, *flags: str, jobs: int = 1) -> Speed:
    def speed() -> float:
        seconds, out = timed(*run(bots, games, *flags), "-j", jobs, "--format=json")
        report = json.loads(out)
        assert report["events"][0]["complete"] and not report["faults"]
        return int(report["events"][0]["games"]) / seconds

    return speed


def recorded(games: int, path: Path) -> float:
    speed = referee(["random"] * 2, games, "--record", str(path))()
    path.unlink()
    return speed


def bare(program: Path, games: int) -> float:
    seconds, wins = timed(program, games)
    assert abs(int(wins) / games - 0.5) < 0.001
    return games / seconds


def open_spiel(games: int) -> float:
    _, seconds = timed(sys.executable, ROOT / "benches/open_spiel_games.py", games)
    return games / float(seconds)


def script_in_referee(games: int) -> float:
    seconds, out = timed(*run([SCRIPT_BOT, "random"], games), "-j1", "--format=json")
    return int(json.loads(out)["timing"]["bots"][0]["moves"]) / seconds


def requests() -> str:
    """What the script reads alone: its turns in random games of 3-5-7."""
    rng = random.Random(357)
    rules = {"game": "nim", "heaps": [3, 5, 7], "last_stone": "loses", "max_take": None}
    lines = [json.dumps(rules)]
    while len(lines) <= REQUESTS:
        heaps = [3, 5, 7]
        while (stones := sum(heaps)) > 1:
            turn = {"id": len(lines), "heaps": heaps, "seed": rng.getrandbits(53)}
            lines.append(json.dumps(turn))
            heap = rng.choices(range(3), heaps)[0]
            heaps[heap] -= rng.randint(1, min(heaps[heap], stones - 1))
    return "\n".join(lines[: REQUESTS + 1]) + "\n"


def compare(what: str, ours: Speed, yardstick: Speed) -> None:
    """The two take turns, so that a change in the machine's pace meets both."""
    pairs = [(ours(), yardstick()) for _ in range(ROUNDS)]
    ratios = sorted(a / b for a, b in pairs)
    speed, against = (statistics.median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what:42} {statistics.median(ratios):6.2f}"
        f" ({ratios[0]:.2f} to {ratios[-1]:.2f}); {speed:,.0f}/s against {against:,.0f}/s",
        flush=True,
    )


def speeds(work: Path) -> None:
    loop, library = work / "bare", work / "c.so"
    timed("gcc", "-O3", "-o", loop, ROOT / "benches/bare.c")
    flags = ["-O2", "-shared", "-fPIC", "-I", ROOT / "crates/bot/include"]
    timed("gcc", *flags, "-o", library, ROOT / "bots/c/bot.c")
    builtins = referee(["random"] * 2, 10**7)
    libraries = referee([str(library)] * 2, 10**7)
    turns = requests()

    for name, ours in [("built-ins", builtins), ("C libraries", libraries)]:
        compare(f"{name} / bare loop", ours, lambda: bare(loop, 2 * 10**7))
        compare(f"{name} / OpenSpiel", ours, lambda: open_spiel(10**5))
    compare(
        "Python bot / the script alone, in moves",
        lambda: script_in_referee(REQUESTS // 3),
        lambda: REQUESTS / timed(sys.executable, SCRIPT, stdin=turns)[0],
    )
    compare("--record / none", lambda: recorded(10**7, work / "record"), builtins)


def side_by_side(speed: Speed) -> Speed:
    """Two at once, sharing nothing: the most that the machine's two cores give."""

    def both() -> float:
        with ThreadPoolExecutor() as pool:
            return 2 * min(pool.map(lambda _: speed(), range(2)))

    return both


def jobs() -> None:
    for name, bot, games in [
        ("built-ins", "random", 2 * 10**7),
        ("montecarlo", "montecarlo", 50_000),
        ("Python bot", SCRIPT_BOT, 10**5),
    ]:
        two, one = (referee([bot, "random"], games, jobs=count) for count in (2, 1))
        compare(f"--jobs 2 / 1, {name}", two, one)
        half = referee([bot, "random"], games // 2)
        compare(f"--jobs 2 / two referees, {name}", two, side_by_side(half))


def growth() -> None:
    pair = ["random"] * 2
    usual = referee(pair, 10**7)
    many, few = referee(["random"] * 100, 1000), referee(["random"] * 10, 1000)
    compare("100 bots / 10", many, few)
    thirty = ",".join(["3,5,7"] * 10)
    compare("30 heaps / 3", referee(pair, 200_000, "--heaps", thirty), usual)
    compare("30-50-70 / 3-5-7", referee(pair, 5 * 10**6, "--heaps=30,50,70"), usual)


def footprints(work: Path) -> None:
    for name, words in [
        ("10 million games", run(["random"] * 2, 10**7)),
        ("100 million games", run(["random"] * 2, 10**8)),
        ("100 bots, 1,000 games a pair", run(["random"] * 100, 1000)),
        ("1,000 bots, 10 games a pair", run(["random"] * 1000, 10)),
        ("compare, 99-99-99", [str(REFEREE), "compare", "pattern", "--heaps=99,99,99"]),
        ("compare, a heap of 10^6", [str(REFEREE), "compare", "random", "--heaps=1e6"]),
    ]:
        seconds, _ = timed("time", "-f%M", "-o", work / "peak", *words)
        megabytes = int((work / "peak").read_text()) * 1024 / 1e6
        print(f"{name:42} {megabytes:6.1f} MB at its peak, in {seconds:.1f} s")


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as work:
        speeds(Path(work))
        jobs()
        growth()
        footprints(Path(work))


if __name__ == "__main__":
    main()
