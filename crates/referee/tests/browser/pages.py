"""The pages that the tests look at. The referee makes each in the current folder, when first asked."""

import subprocess
from functools import cache
from pathlib import Path

HOSTILE_NAME = "</script><img src=x onerror=alert(1)>"
TICKED_NAME = "`ticks`"
FIRST_NAMES = [
    "Ann",
    "Bartholomew",
    "Chloé",
    "Dmitri",
    "Evangeline",
    "Fatima",
    "Guillermo",
]
LAST_NAMES = [
    "Lee",
    "Christopherson",
    "Okonkwo",
    "Vanderbilt",
    "Nakamura",
    "Papadopoulos",
]
CLASS_NAMES = [f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES][:41]

FIRST_MOVE = "def choose(moves):\n    return moves[0]\n"
FILES = {
    "first.py": FIRST_MOVE,
    "from_one.py": "def choose(moves):\n    return moves[0][0] + 10, 1\n",
    "gives_up.py": "def choose(moves):\n    return moves[0] if len(moves) > 4 else None\n",
    "flaky.py": "import random\ndef choose(moves):\n"
    "    if random.random() < 0.25:\n        raise ValueError('<img src=x> slipped')\n"
    "    return moves[0]\n",
    "dies.py": "import os\ndef choose(heaps, moves):\n"
    "    if heaps[0] > 0:\n        os._exit(3)\n    return moves[0]\n",
    "chancy.py": "import random\ndef choose(moves):\n    return random.choice(moves)\n",
    "broken.py": "def chose(heaps):\n    return 0, 1\n",
    "class/ann.py": FIRST_MOVE,
    "class/bo.py": "def choose(moves):\n    return moves[-1]\n",
    "class/cy.py": "def choose(moves):\n    return moves[0] if len(moves) > 4 else None\n",
    "class/Evangeline_Christopherson_4711_assignsubmission_file.py": "def choose(:\n",
    "lab.toml": "event = [{ points = 60 }, { heaps = [2, 4, 5], points = 40 }]\n",
    "events.toml": f"""seed = 3
games = 40
max_faults = 3
event = [{{ name = "3-5-7" }}, {{ game = "parity" }}, {{ name = "<h1>", heaps = [4, 4, 4] }}]
bot = [
    {{ builtin = "perfect", name = "{TICKED_NAME}" }},
    {{ builtin = "pattern" }},
    {{ builtin = "random", name = "{HOSTILE_NAME}" }},
    {{ source = "gives_up.py" }},
    {{ source = "dies.py" }},
    {{ source = "broken.py" }},
]
""",
    "large.toml": "seed = 1\ngames = 20\n"
    + "".join(
        f'[[bot]]\nname = "{name}"\nbuiltin = "{["pattern", "random", "greedy"][index % 3]}"\n'
        for index, name in enumerate(CLASS_NAMES)
    ),
    "contest.toml": """seed = 1
tiebreak = "time"
event = [{ points = 60 }, { game = "parity", points = 40 }]
bot = [
    { builtin = "perfect", name = "Søren" },
    { builtin = "pattern", name = "Ann" },
    { builtin = "greedy", name = "Anna" },
    { builtin = "random", ranked = false },
]
""",
    "depth.py": "def choose(moves, depth=1):\n    return moves[depth % len(moves)]\n",
    "sweep.toml": 'seed = 1\ngames = 20\n[[bot]]\nsource = "depth.py"\nsweep = { depth = [1, 2, 3] }\n',
}

# The arguments of the commands that print a page.
PRINTED = {
    "events": "run events.toml --keep-going",
    "contest": "run contest.toml",
    "large": "run large.toml",
    "sampled": "run --exact --bot chancy.py --bot random --bot pattern",
    "sweep": "run sweep.toml",
    "comparison": "compare pattern",
    "parity": "compare greedy --game parity",
    "faulty": "compare from_one.py",
    "partial": "compare dies.py --max-faults 2",
    "cut": "compare greedy --heaps 15,15,15",
    "assignment": "compare first.py lab.toml",
    "folder": "compare --bot-dir class",
}
# The pages that `grade` writes.
GRADED = {
    "class": "index.html",
    "teacher": "teacher.html",
    "feedback": "feedback/ann.html",
    "feedback on faults": "feedback/cy.html",
    "feedback without a bot": "feedback/Evangeline_Christopherson_4711_assignsubmission_file.html",
}
KINDS = [*PRINTED, *GRADED, "replay"]


@cache
def write_files():
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@cache
def referee(arguments):
    """What the referee prints. Its status is 1 where a bot has flaws."""
    write_files()
    done = subprocess.run(
        ["referee", *arguments.split()],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


@cache
def printed(arguments):
    """The file with the page that a command prints."""
    path = Path(f"page-{printed.cache_info().currsize}.html")
    path.write_text(referee(f"{arguments} --format html"), encoding="utf-8")
    return path


@cache
def replayed(run_arguments, replay_arguments):
    record = f"record-{replayed.cache_info().currsize}.jsonl"
    referee(f"run {run_arguments} --seed 1 --jobs 1 --record {record}")
    return printed(f"replay {record} {replay_arguments}")


def of_kind(kind):
    if kind in PRINTED:
        return printed(PRINTED[kind])
    if kind in GRADED:
        referee("grade class --out graded --no-sandbox")
        return Path("graded", GRADED[kind])
    return replayed("--bot random --bot gives_up.py --games 4", "--all")
