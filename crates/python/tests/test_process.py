"""The module shares a process with its user, and leaves that as it was."""

import _thread
import itertools
import multiprocessing
import os
import random
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import ishitori
from ishitori import Nim


def any_move(moves):
    return random.choice(moves)


def generators():
    patched = (random.random, random.seed, random.Random.seed, os.urandom)
    return random.getstate(), patched, dict(vars(random._inst))


def test_random_is_as_it_was():
    random.seed(1)
    random.gauss(0, 1)
    before = generators()
    ishitori.compare(
        lambda moves: (random.seed(5), random.gauss(0, 1), any_move(moves))[2]
    )
    assert generators() == before


def test_numpy_is_as_it_was():
    numpy = pytest.importorskip("numpy")
    numpy.random.seed(1)
    expected = numpy.random.RandomState(1).random(3).tolist()
    usual = numpy.random.default_rng

    def drawing(moves):
        return moves[numpy.random.randint(len(moves))]

    first, second = (ishitori.compare(drawing) for _ in range(2))
    assert first == second and first["chance"] == "seeded"
    assert (
        numpy.random.random(3).tolist() == expected
        and numpy.random.default_rng is usual
    )


def test_a_generator_of_its_own_is_noticed():
    own = random.Random(1)
    assert ishitori.compare(lambda moves: own.choice(moves))["chance"] == "unseeded"


def test_threads_get_the_results_of_one():
    def work(seed):
        return ishitori.compare(any_move, seed=seed).to_dict(), ishitori.win_rate(
            any_move, seed=seed
        )

    before = generators()
    expected = list(map(work, range(8)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(work, range(8))) == expected
    finally:
        sys.setswitchinterval(interval)
    assert generators() == before


def test_a_bot_may_call_the_referee():
    def nested(moves):
        ishitori.compare(any_move, Nim(3), seed=9)
        return any_move(moves)

    game = Nim([3, 4])
    assert (
        ishitori.compare(nested, game).accuracy
        == ishitori.compare(any_move, game).accuracy
    )


def count_findings(bot):
    return len(ishitori.compare(bot).findings)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_can_use_it():
    expected = count_findings("greedy")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_findings, ["greedy"]).get(60) == expected


def test_ctrl_c_ends_the_asking():
    asked = []

    def interrupted(moves):
        asked.append(any_move(moves))
        if len(asked) == 10:
            raise KeyboardInterrupt
        return asked[-1]

    before = generators()
    with pytest.raises(KeyboardInterrupt):
        ishitori.compare(interrupted)
    assert len(asked) == 10 and generators() == before


def test_ctrl_c_at_any_line_leaves_all_as_it_was():
    before = generators()
    for moment in itertools.count():
        lines = itertools.count()

        def interrupt(frame, event, _argument, moment=moment, lines=lines):
            is_lending = frame.f_code.co_filename.endswith("randomness.py")
            # Python looks for signals within the steps of `lend_randomness`, not between them.
            if not is_lending or frame.f_code.co_name == "lend_randomness":
                return None
            if event == "line" and next(lines) == moment:
                raise KeyboardInterrupt
            return interrupt

        sys.settrace(interrupt)
        try:
            ishitori.compare(lambda heaps: 1, Nim(2))
            break
        except KeyboardInterrupt:
            assert generators() == before, moment
        finally:
            sys.settrace(None)
    assert moment > 50
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ishitori.compare, any_move).result(60)["chance"] == "seeded"


def test_ctrl_c_ends_a_long_computation():
    """If it were not ended, this tournament would outlast any limit on the tests."""
    bots = {f"bot {number}": "random" for number in range(300)}
    # A shell's background job starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        ishitori.tournament(bots, Nim([200] * 3))
    assert ishitori.compare("perfect").is_perfect


class Hostile(Exception):
    def __str__(self):
        raise RuntimeError


def endless(heaps):
    return endless(heaps)


def raise_(error):
    raise error


@pytest.mark.parametrize(
    "bot",
    [
        lambda heaps: sys.exit(3),
        lambda heaps: raise_(Hostile()),
        lambda heaps: raise_(ValueError("\ud800 \0 \uffff")),
        lambda heaps: raise_(MemoryError()),
        lambda heaps: (2**80, -(2**80)),
        lambda heaps: (-1, -1),
        lambda heaps: (float("nan"), float("inf")),
        lambda heaps: {"leave": object()},
        lambda heaps: heaps.clear(),
        endless,
    ],
)
def test_no_answer_brings_the_interpreter_down(bot):
    result = ishitori.compare(bot, Nim([2, 2]))
    assert len(result.faults) == result["positions"] == 6
    assert result.accuracy == 0 and "0.0%" in str(result) + result.to_html()
