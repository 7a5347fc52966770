"""Prints, for each faulty bot, its real cause and the first thing that `compare` tells its author.

Each bot's file begins with two comments: its `Rules:` as flags, and its `Cause:`.
"""

import argparse
import shlex
import subprocess
import textwrap
from pathlib import Path

STUDENTS = Path(__file__).resolve().parent / "students"
OPENING = "Fix this first: "


def noted(bot: Path, label: str) -> str:
    return bot.read_text().split(f" {label}: ", 1)[1].splitlines()[0]


def first_advice(referee: Path, bot: Path) -> str:
    """The paragraph that says what to fix, or the error of a bot that cannot start."""
    command = [str(referee), "compare", bot.name, *shlex.split(noted(bot, "Rules"))]
    done = subprocess.run(
        command, cwd=bot.parent, capture_output=True, text=True, check=False
    )
    if OPENING not in done.stdout:
        return done.stderr.partition("\n")[0]
    return " ".join(done.stdout.split(OPENING, 1)[1].split("\n\n")[0].split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee", type=Path, help="the referee's program")
    parser.add_argument("folder", type=Path, nargs="?", default=STUDENTS)
    arguments = parser.parse_args()
    for bot in sorted(arguments.folder.glob("*.*")):
        print(bot.name)
        said = first_advice(arguments.referee.resolve(), bot)
        for label, text in [("  cause: ", noted(bot, "Cause")), ("  said:  ", said)]:
            hang = " " * len(label)
            print(
                textwrap.fill(text, 100, initial_indent=label, subsequent_indent=hang)
            )


if __name__ == "__main__":
    main()
