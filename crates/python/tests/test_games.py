"""Rules, positions and moves."""

import copy
import doctest
import itertools
import pickle

import pytest

import ishitori
from ishitori import Nim, Parity


def test_the_first_example_runs():
    assert doctest.testmod(ishitori) == (0, 3)


def test_nim_has_its_known_positions():
    game = Nim([3, 5, 7])
    positions = game.positions()
    assert (game.start, positions[0], len(positions)) == ((3, 5, 7), (3, 5, 7), 188)
    assert sum(bool(game.winning_moves(position)) for position in positions) == 167
    assert game.moves((0, 0, 3)) == [(2, 1), (2, 2)]
    assert game.winning_moves([1, 4, 7]) == [(2, 2)]
    assert game.play((1, 4, 7), (2, 2)) == (1, 4, 5)
    assert game.is_over((0, 1, 0)) and not game.is_over((0, 1, 1))


def test_parity_is_seen_by_the_player_to_move():
    game = Parity()
    assert len(game.positions()) == 237
    assert game.winning_moves(game.start) == [(0, 2)]
    assert game.play(game.start, 2) == game.play(game.start, (0, 2)) == (25, 0, 2)


def test_other_takes_have_their_losing_sizes():
    def losing(game):
        return [held for (held,) in game.positions() if not game.winning_moves(held)]

    assert losing(Nim(15, "wins", takes={4, 1, 3})) == [14, 9, 7, 2]
    assert losing(Nim([40], max_take="half")) == [31, 15, 7, 3]
    assert Nim(9, takes=range(1, 4)) == Nim(9, max_take=3)


@pytest.mark.parametrize(
    "game", [Nim(), Nim(9, "wins", takes=[2, 3]), Parity(15, 3, "odd")]
)
def test_a_game_is_a_value(game):
    assert (
        pickle.loads(pickle.dumps(game))
        == copy.deepcopy(game)
        == eval(repr(game))
        == game
    )
    assert len({game, copy.copy(game), Nim(5)}) == 2


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Nim([]), "1 to 64 heaps"),
        (lambda: Nim([3, -1]), "from 0 to 1,000,000"),
        (lambda: Nim([2**70]), "from 0 to 1,000,000"),
        (lambda: Nim([2.5]), "whole number, not 2.5"),
        (lambda: Nim("357"), "whole number"),
        (lambda: Nim(itertools.repeat(1)), "1 to 64 heaps"),
        (lambda: Nim(1), "needs at least 2"),
        (lambda: Nim(last_stone="misere"), '"loses" or "wins"'),
        (lambda: Nim(max_take=0), "from 1 to"),
        (lambda: Nim(max_take="third"), '"half" or None'),
        (lambda: Nim(takes=[]), "list the numbers"),
        (lambda: Nim(takes=[0, 1]), "remove the 0"),
        (lambda: Nim(takes=[2, 3]), "add 1 to the takes"),
        (lambda: Nim(takes=[1, 3], max_take=3), "remove this limit"),
        (lambda: Parity(28), "such as 27"),
        (lambda: Parity(max_take="half"), "give a number"),
        (lambda: Nim().moves((1, 2)), "3 numbers, not 2"),
        (lambda: Nim().moves((9, 1, 1)), "larger than the 3"),
        (lambda: Nim().play((0, 0, 3), (2, 3)), "leave no stone"),
        (lambda: Nim().play((3, 5, 7), 1), r"\(heap, take\)"),
        (lambda: Nim([999] * 3).positions(), "smaller game"),
    ],
)
def test_bad_input_is_a_value_error_with_its_fix(make, words):
    with pytest.raises(ValueError, match=words):
        make()
