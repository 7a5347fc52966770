"""Measures the Python module beside plain Python and OpenSpiel, and prints the ratios.

Usage: module.py, after `pip install '.[rl]' open_spiel`. Needs a quiet machine.
"""

import math
import random
import statistics
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python import policy, rl_environment
from open_spiel.python.algorithms.exploitability import exploitability

import ishitori
from ishitori import envs

ROUNDS = 15
GAMES = 1000
MOVES = 1000
GAME = ishitori.Nim([3, 5, 7])
POSITIONS = GAME.positions()

Move = tuple[int, int]
Function = Callable[[list[int]], Move]


def by_nim_sum(heaps: list[int]) -> Move:
    """The textbook's strategy, without its exception for the last stone."""
    total = 0
    for held in heaps:
        total ^= held
    for heap, held in enumerate(heaps):
        if held ^ total < held and held - (held ^ total) < sum(heaps):
            return heap, held - (held ^ total)
    return heaps.index(max(heaps)), 1


def take_one(heaps: list[int]) -> Move:
    """About the least that a bot can do."""
    return heaps.index(max(heaps)), 1


def legal_moves(heaps: list[int]) -> list[Move]:
    spare = sum(heaps) - 1
    return [
        (heap, take)
        for heap, held in enumerate(heaps)
        for take in range(1, min(held, spare) + 1)
    ]


Q_VALUES = {
    (position, move): random.Random(str((position, move))).random()
    for position in POSITIONS
    for move in GAME.moves(position)
}


def by_q_values(heaps: list[int]) -> Move:
    """A learner's greedy move."""
    position = tuple(heaps)
    return max(legal_moves(heaps), key=lambda move: Q_VALUES[position, move])


def bare_loop(choose: Callable[[list[int]], object]) -> None:
    for position in POSITIONS:
        choose(list(position))


def plain_games(choose: Function) -> float:
    wins = 0
    for game in range(GAMES):
        heaps = [3, 5, 7]
        is_own_turn = game % 2 == 0
        while sum(heaps) > 1:
            heap, take = (
                choose(heaps) if is_own_turn else random.choice(legal_moves(heaps))
            )
            heaps[heap] -= take
            is_own_turn = not is_own_turn
        wins += not is_own_turn
    return wins / GAMES


def open_spiel_games(choose: Function) -> float:
    """Its Nim goes on until the loser has taken the last stone, and numbers a move by its take."""
    rules = pyspiel.load_game("nim", {"pile_sizes": "3;5;7", "is_misere": True})
    wins = 0
    for game in range(GAMES):
        state = rules.new_initial_state()
        heaps = [3, 5, 7]
        while not state.is_terminal():
            actions = state.legal_actions()
            if sum(heaps) == 1:
                action = actions[0]
            elif state.current_player() == game % 2:
                heap, take = choose(heaps)
                action = 3 * (take - 1) + heap
            else:
                # The last action is the one that could empty the table.
                action = random.choice(
                    actions[:-1] if max(heaps) == sum(heaps) else actions
                )
            state.apply_action(action)
            heaps[action % 3] -= action // 3 + 1
        wins += state.returns()[game % 2] > 0
    return wins / GAMES


def ratio(
    what: str, first: Callable[[], Any], second: Callable[[], Any], runs: int = 5
) -> None:
    """Prints how many times as long the first takes. They take turns, for some runs each."""
    pairs = [
        [timeit.timeit(work, number=runs) / runs for work in (first, second)]
        for _ in range(ROUNDS)
    ]
    ratios = sorted(a / b for a, b in pairs)
    times = [
        f"{1000 * statistics.median(each):7.2f} ms" for each in zip(*pairs, strict=True)
    ]
    spread = f"({ratios[0]:.1f} to {ratios[-1]:.1f})"
    print(f"  {what:34} {statistics.median(ratios):5.1f} {spread:16}", *times)


def measure(choose: Function) -> None:
    rates = [ishitori.win_rate(choose), plain_games(choose), open_spiel_games(choose)]
    print(
        f"{choose.__name__}: wins {rates[0]:.4f}; {rates[1]} in plain games, {rates[2]} in OpenSpiel's"
    )
    ratio(
        "accuracy / bare loop",
        lambda: ishitori.compare(choose).accuracy,
        lambda: bare_loop(choose),
    )
    ratio(
        "plain games / win_rate",
        lambda: plain_games(choose),
        lambda: ishitori.win_rate(choose),
    )
    ratio(
        "OpenSpiel / win_rate",
        lambda: open_spiel_games(choose),
        lambda: ishitori.win_rate(choose),
    )


def softmax_policy(game: ishitori.Game) -> Callable[[list[int]], dict[Move, float]]:
    """A tabular policy, with a logit for each move."""
    rng = random.Random(0)
    logits = {
        position: {move: rng.gauss(0, 2) for move in game.moves(position)}
        for position in game.positions()
    }

    def choose(heaps: list[int]) -> dict[Move, float]:
        row = logits[tuple(heaps)]
        weights = {move: math.exp(logit) for move, logit in row.items()}
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items()}

    return choose


def measure_exploitability() -> None:
    small = ishitori.Nim([2, 3, 4], last_stone="wins")
    choose = softmax_policy(small)
    rules = pyspiel.load_game("nim", {"pile_sizes": "2;3;4", "is_misere": False})
    table = policy.TabularPolicy(rules)
    for state, row in zip(table.states, table.action_probability_array, strict=True):
        heaps = [int(size) for size in str(state).split(":")[1].split()]
        for (heap, take), probability in choose(heaps).items():
            row[3 * (take - 1) + heap] = probability
    ours = ishitori.compare(choose, small).exploitability
    print(f"exploitability: {ours}; {exploitability(rules, table)} in OpenSpiel")
    ratio(
        "OpenSpiel / ours, on 2-3-4",
        lambda: exploitability(rules, table),
        lambda: ishitori.compare(choose, small).exploitability,
        runs=2,
    )
    logits = softmax_policy(GAME)
    stored = {position: logits(list(position)) for position in POSITIONS}
    for what, each in [
        ("logits", logits),
        ("stored probabilities", lambda heaps: stored[tuple(heaps)]),
    ]:
        ratio(
            f"{what} / bare loop",
            lambda each=each: ishitori.compare(each).exploitability,  # type: ignore[misc]
            lambda each=each: bare_loop(each),  # type: ignore[misc]
        )


def measure_environments() -> None:
    """Both make as many moves, all at random. A step of ours is a move and the reply to it."""
    ours = envs.gymnasium_env(ishitori.Nim([3, 5, 7], last_stone="wins"), seat="first")
    theirs = rl_environment.Environment("nim", pile_sizes="3;5;7", is_misere=False)

    def our_moves() -> None:
        moves = 0
        while moves < MOVES:
            (_, info), is_over = ours.reset(), False
            while not is_over:
                action = random.choice(np.flatnonzero(info["action_mask"]))
                _, reward, is_over, _, info = ours.step(action)
                moves += 1 if reward > 0 else 2

    def their_moves() -> None:
        moves = 0
        while moves < MOVES:
            step = theirs.reset()
            while not step.last():
                seen = step.observations
                legal = seen["legal_actions"][seen["current_player"]]
                step = theirs.step([random.choice(legal)])
                moves += 1

    print("environments:")
    ratio("rl_environment / Gymnasium", their_moves, our_moves)


if __name__ == "__main__":
    for bot in (by_q_values, by_nim_sum, take_one):
        measure(bot)
    measure_exploitability()
    measure_environments()
