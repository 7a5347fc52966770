"""Each result equals the command's for the same bot and seed."""

import json

import pytest

import ishitori
from ishitori import Nim, Parity

BOTS = {
    "steady": "def choose(heaps):\n    return heaps.index(max(heaps)), 1\n",
    "random": "import random\ndef choose(heaps, moves):\n    return random.choice(moves)\n",
    "names from random": (
        "from random import random, shuffle\n"
        "def choose(heaps, moves):\n"
        "    mixed = list(moves)\n"
        "    shuffle(mixed)\n"
        "    return mixed[0] if random() < 0.3 else moves[0]\n"
    ),
    "a new generator": (
        "import random\ndef choose(moves):\n    return random.Random().choice(moves)\n"
    ),
    "rng and seed": "def choose(moves, rng, seed):\n    return moves[(seed + rng.randrange(9)) % len(moves)]\n",
    "numpy": (
        "import numpy\n"
        "def choose(heaps, moves):\n"
        "    return numpy.array(moves[numpy.random.randint(len(moves)) if sum(heaps) > 9 else 0])\n"
    ),
    "numpy's new generator": (
        "from numpy.random import default_rng\n"
        "def choose(moves):\n"
        "    return moves[default_rng().integers(len(moves))]\n"
    ),
    "the last move": (
        "def choose(moves, last_move):\n    return last_move if last_move in moves else moves[0]\n"
    ),
    "raising": "def choose(heaps):\n    return heaps.index(2), 1\n",
    "no move": "def choose(heaps):\n    return {'leave': heaps} if heaps[0] else None\n",
    "counting from 1": "def choose(heaps):\n    return heaps.index(max(heaps)) + 1, 1\n",
    "the first line": "def choose(rules, moves):\n    return moves[len(str(sorted(rules.items()))) % len(moves)]\n",
}


def rounded(fields):
    """On Windows, the module and the command may get a logarithm's last digit from different libraries."""
    return json.loads(
        json.dumps(fields), parse_float=lambda text: round(float(text), 6)
    )


@pytest.mark.parametrize("kind", BOTS)
def test_a_function(kind, load, command):
    if "numpy" in kind:
        pytest.importorskip("numpy")
    result = ishitori.compare(load(BOTS[kind]).choose, seed=7)
    assert result.to_dict() == command("compare bot.py --seed 7 --format json")
    assert f"{result}\n" == command("compare bot.py --seed 7")
    assert result.to_text(verbose=True) == command("compare bot.py --seed 7 --verbose")
    assert result.to_html() == command("compare bot.py --seed 7 --format html")
    assert result.accuracy == result["accuracy"]


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        (Nim(21, max_take=3), "--heaps 21 --max-take 3"),
        (
            Nim([4, 9], "wins", takes=[2, 3]),
            "--heaps 4,9 --last-stone wins --takes 2,3",
        ),
        (Nim([6, 9], max_take="half"), "--heaps 6,9 --max-take half"),
        (Parity(15, 3, "odd"), "--stones 15 --max-take 3 --winner odd"),
        (Nim([10**6] * 3), "--heaps 1e6,1e6,1e6"),
    ],
)
def test_each_game(game, flags, load, command):
    bot = load("def choose(moves, rng):\n    return rng.choice(moves)\n").choose
    result = ishitori.compare(bot, game, samples=3)
    assert result.to_dict() == command(
        f"compare bot.py {flags} --samples 3 --format json"
    )
    assert f"{result}\n" == command(f"compare bot.py {flags} --samples 3")


def test_a_named_function_gets_the_limit(load, command):
    bot = load(
        "def computer_move(n, m):\n    return (n - 1) % (m + 1) or 1\n"
    ).computer_move
    result = ishitori.compare(bot, Nim(21, max_take=3))
    flags = "--heaps 21 --max-take 3 --format json"
    assert result.is_perfect
    assert result.to_dict() == command(f"compare bot.py:computer_move {flags}")


@pytest.mark.parametrize(
    "bot", ["pattern", "pattern-verbatim", "mod6", "exploit:greedy"]
)
def test_a_built_in(bot, command):
    result = ishitori.compare(bot)
    assert result.to_dict() == command(f"compare {bot} --format json")
    assert f"{result}\n" == command(f"compare {bot}")


@pytest.mark.parametrize("openings", ["start", "all"])
@pytest.mark.parametrize("kind", ["random", "raising"])
def test_a_tournament(kind, openings, load, command):
    bots = {
        "bot": load(BOTS[kind]).choose,
        "pattern": "pattern",
        "mod6": "mod6",
        "x": "greedy",
    }
    flags = (
        f"--bot bot.py --bot pattern --bot mod6 --bot x=greedy --openings {openings}"
    )
    expected = command(f"run {flags} --game nim --exact --seed 3 --format json")
    found = ishitori.tournament(bots, openings=openings, seed=3).to_dict()
    assert rounded({**found, "timing": None}) == rounded({**expected, "timing": None})

    pairings = {
        (row["first"], row["second"]): row for row in found["events"][0]["pairings"]
    }
    rate = (
        pairings["bot", "x"]["first_win_rate"]
        + 1
        - pairings["x", "bot"]["first_win_rate"]
    ) / 2
    own = ishitori.win_rate(bots["bot"], "greedy", openings=openings, seed=3)
    assert own == pytest.approx(rate)
