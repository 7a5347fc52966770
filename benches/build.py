"""Prints the CPU time of a cold `cargo build --release`, as a ratio to that of an older commit.

Usage: build.py COMMIT. Both builds run side by side with one job each, so that a change in the
machine's pace meets both.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build_seconds(commit: str) -> float:
    with tempfile.TemporaryDirectory() as work:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=work, check=True)
        subprocess.run(["cargo", "fetch", "--quiet"], cwd=work, check=True)
        command = ["cargo", "build", "--quiet", "--release", "--jobs=1"]
        _, status, usage = os.wait4(subprocess.Popen(command, cwd=work).pid, 0)
        if status != 0:
            sys.exit(f"{commit} does not build")
        return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    with ThreadPoolExecutor() as threads:
        older, current = threads.map(build_seconds, [sys.argv[1], "HEAD"])
    print(f"{current / older:.2f}: {current:.0f} s of CPU time against {older:.0f} s")
