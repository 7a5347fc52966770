"""Bots that answer with probabilities, and their exact figures."""

import math
import random
from functools import cache

import pytest

import ishitori
from ishitori import Nim, Parity

GAMES = [
    Nim(),
    Nim([2, 3, 4], "wins"),
    Nim([21], max_take=3),
    Nim([6, 9], takes=[1, 3, 4]),
    Nim([5, 8], "wins", "half"),
    Parity(11),
]


def seeded_table(game, seed=0):
    """A policy that leans to the winning moves."""
    rng = random.Random(seed)
    table = {}
    for position in game.positions():
        winning = game.winning_moves(position)
        weights = {
            move: rng.random() + 20 * (move in winning) for move in game.moves(position)
        }
        total = sum(weights.values())
        table[position] = {move: weight / total for move, weight in weights.items()}
    return table


def worst_case(table, game):
    """The win rates in both seats against the best reply, by plain recursion."""

    @cache
    def wins(position, is_own_turn):
        if game.is_over(position):
            return float(game._rules.is_won(position) == is_own_turn)
        after = {
            move: wins(game.play(position, move), not is_own_turn)
            for move in game.moves(position)
        }
        if is_own_turn:
            return sum(table[position].get(move, 0) * after[move] for move in after)
        return min(after.values())

    return wins(game.start, True), wins(game.start, False)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_figures_of_a_distribution_are_exact(game):
    table = seeded_table(game)
    first, second = worst_case(table, game)
    result = ishitori.compare(table, game, seed=7)
    assert result.exploitability == pytest.approx(1 - first - second, abs=1e-13)
    assert result.exploitability == result["exploitability"]
    assert (result["method"], result["samples"]) == ("exact", None)
    assert result.score_interval is None

    response = ishitori.best_response(table, game)
    rate = pytest.approx((first + second) / 2, abs=1e-13)
    assert ishitori.win_rate(table, response, game) == rate
    event = ishitori.tournament({"a": table, "b": "perfect"}, game).to_dict()["events"]
    assert event[0]["method"] == "exact"
    rows = ishitori.tournament({"a": table, "b": "exploit:a"}, game).standings
    assert (rows[1]["bot"], rows[1]["win_rate"]) == ("a", rate)


@pytest.mark.parametrize("heaps", [(2, 3, 4), (1, 2, 3), (5,)])
def test_exploitability_is_that_of_open_spiel(heaps):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    game = Nim(heaps, "wins")
    table = seeded_table(game)
    sizes = ";".join(map(str, heaps))
    theirs = pyspiel.load_game(
        "nim", {"pile_sizes": sizes + ";0" * (len(heaps) == 1), "is_misere": False}
    )
    width = max(2, len(heaps))

    class Policy(policy.Policy):
        def action_probabilities(self, state, player_id=None):
            position = tuple(map(int, str(state).split(":")[1].split()))[: len(heaps)]
            moves = table[position].items()
            return {width * (take - 1) + heap: share for (heap, take), share in moves}

    expected = exploitability.exploitability(theirs, Policy(theirs, [0, 1]))
    found = ishitori.compare(table, game).exploitability
    assert found == pytest.approx(expected, abs=1e-12)


def test_each_position_is_asked_once_though_some_answers_are_plain_moves():
    asked = []

    def choose(heaps, moves):
        asked.append(tuple(heaps))
        return moves[0] if len(moves) < 3 else {moves[0]: 0.5, moves[1]: 0.5}

    for judge in (ishitori.compare, ishitori.win_rate, ishitori.best_response):
        asked.clear()
        judge(choose)
        assert sorted(asked) == sorted(Nim().positions())


def test_a_distribution_that_is_itself_random_is_sampled():
    def choose(moves):
        return {random.choice(moves): 1.0} if len(moves) < 5 else {moves[0]: 1.0}

    assert ishitori.compare(choose)["method"] == "sampled"


def test_weight_on_an_illegal_move_is_a_forfeit():
    game = Nim([3], "wins")

    def choose(stones):
        return {stones: 0.75, 9: 0.25, 8: 0.0}

    result = ishitori.compare(choose, game)
    assert (result.accuracy, result.exploitability) == (0.75, 0.25)
    assert {fault["kind"] for fault in result.faults} == {"illegal"}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({(0, 1): 1.5, (0, 2): -0.5}, "the move (0, 2) the weight -0.5"),
        ({(0, 1): math.nan}, "the weight nan"),
        ({(0, 1): 0.5, (0, 2): 0.499}, "add up to 0.999"),
        ({}, "add up to 0,"),
        ({3: 1.0}, "the key 3, which is no move"),
        ({(0, 1): None}, "not all numbers"),
    ],
)
def test_a_bad_distribution_is_a_fault_that_says_why(answer, words):
    result = ishitori.compare(lambda heaps: answer)
    assert result.accuracy == 0 and words in result.faults[0]["detail"]


def test_the_command_draws_from_a_distribution_with_the_seed(load, command):
    bot = load(
        "import random\n"
        "def choose(stones):\n"
        "    random.seed(1)\n"
        "    return {stones: 0.7, 1: 0.3} if stones > 1 else 1\n"
    )
    run = "run --bot bot.py --bot perfect --heaps 3 --last-stone wins --seed 1 --games 8000 --format json"
    events = command(run)["events"]
    assert events == command(run)["events"]
    assert events[0]["standings"][1]["win_rate"] == pytest.approx(0.35, abs=0.015)
    assert bot.choose(3) == {3: 0.7, 1: 0.3}


@pytest.mark.parametrize(
    ("name", "game"),
    [("pattern", Nim()), ("random", Parity()), ("perfect", GAMES[2])],
)
def test_a_built_in_as_a_function_is_the_built_in(name, game):
    function = ishitori.bot(name, game)
    assert sum(function(game.start).values()) == pytest.approx(1)
    own, builtin = ishitori.compare(function), ishitori.compare(name, game)
    assert own.score == pytest.approx(builtin.score, abs=1e-13)
    assert own["mistake_count"] == builtin["mistake_count"]
    response = ishitori.bot(f"exploit:{name}", game)
    rate = ishitori.win_rate(f"exploit:{name}", name, game)
    assert ishitori.win_rate(response, name) == pytest.approx(rate)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_policy_over_actions_loses_its_weight_on_illegal_ones(game):
    every = {move for position in game.positions() for move in game.moves(position)}
    assert game.actions == tuple(sorted(every))
    even = ishitori.from_policy(lambda _observation: [3] * len(game.actions), game)
    expected = ishitori.compare("random", game).accuracy
    assert ishitori.compare(even).accuracy == pytest.approx(expected)

    def best(observation):
        moves = game.winning_moves(observation) or game.moves(observation)
        return game.actions.index(moves[0])

    assert ishitori.compare(ishitori.from_policy(best, game)).is_perfect


@pytest.mark.parametrize(
    ("output", "words"),
    [([-1] * 15, "softmax"), ([0] * 15, "no weight"), (15, "from 0 to 14")],
)
def test_a_policy_that_gives_no_weights_is_told_so(output, words):
    result = ishitori.compare(ishitori.from_policy(lambda _observation: output))
    assert words in result.faults[0]["detail"]


def test_a_declared_call_overrides_the_names():
    game = Nim([21], max_take=3)

    def pick(stones, max_take):
        return (max_take - 1) % (stones + 1) or 1

    for call in ("pick(max_take, stones)", "max_take, stones"):
        result = ishitori.compare(ishitori.declare(pick, call), game)
        assert result.is_perfect and result["entry"]["call"] == "pick(max_take, stones)"
    with pytest.raises(ValueError, match="did you mean `stones`"):
        ishitori.compare(ishitori.declare(pick, "max_take, stone"), game)
