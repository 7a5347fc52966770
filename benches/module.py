"""Measures the Python module beside plain Python and OpenSpiel, and prints the ratios.

Usage: module.py, after `pip install . open_spiel`. Needs a quiet machine.
"""

import random
import statistics
import timeit
from collections.abc import Callable
from typing import Any

import pyspiel  # type: ignore[import-not-found]

import ishitori

ROUNDS = 15
GAMES = 1000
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


def bare_loop(choose: Function) -> None:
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


def ratio(what: str, first: Callable[[], Any], second: Callable[[], Any]) -> None:
    """Prints how many times as long the first takes. They take turns, and each is run 5 times."""
    pairs = [
        [timeit.timeit(work, number=5) / 5 for work in (first, second)]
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


if __name__ == "__main__":
    for bot in (by_q_values, by_nim_sum, take_one):
        measure(bot)
