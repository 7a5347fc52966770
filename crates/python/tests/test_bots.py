"""What may be a bot, and what comes of judging it."""

import collections
import functools
import pickle

import pytest

import ishitori
from ishitori import Nim, Parity

GAME = Nim()


def best(game, position):
    return (game.winning_moves(position) or game.moves(position))[0]


class Agent:
    def __init__(self):
        self.knows = False

    def act(self, heaps):
        return best(GAME, heaps) if self.knows else GAME.moves(heaps)[0]

    __call__ = act


def test_any_callable_is_a_bot():
    agent = Agent()
    agent.knows = True
    for bot in [
        agent,
        agent.act,
        lambda heaps: best(GAME, heaps),
        functools.partial(best, GAME),
    ]:
        assert ishitori.compare(bot).is_perfect
    assert ishitori.compare(agent.act)["bot"] == "Agent.act"
    assert ishitori.compare(agent, name="mine")["bot"] == "mine"


@pytest.mark.parametrize("game", [GAME, Parity(), Nim(20, takes=[1, 3, 4])])
def test_a_table_is_a_bot(game):
    table = {position: best(game, position) for position in game.positions()}
    assert ishitori.compare(table, game).is_perfect
    del table[game.start]
    (fault,) = ishitori.compare(table, game).faults
    assert fault["position"] == game.start and "KeyError" in fault["detail"]


def test_a_table_for_one_heap_may_have_bare_numbers():
    table = {held: (held - 1) % 4 or 1 for held in range(2, 22)}
    assert ishitori.compare(table, Nim(21, max_take=3)).is_perfect


def test_a_result_is_that_of_the_bot_when_it_was_asked():
    agent = Agent()
    before = ishitori.compare(agent.act)
    agent.knows = True
    assert (
        before.accuracy < 0.5 and len(before.mistakes) == before["mistake_count"] > 100
    )


def test_the_published_slip_is_found():
    result = ishitori.compare("pattern")
    rows = {row["position"]: (row["played"], row["winning"]) for row in result.mistakes}
    assert rows == {(1, 4, 6): ([(2, 2)], [(2, 1)]), (1, 4, 7): ([(2, 3)], [(2, 2)])}
    assert result.accuracy == 165 / 167 and not result.is_perfect
    assert result.findings[0]["example"] == (1, 4, 6)


def test_win_rates_are_exact():
    assert ishitori.win_rate("pattern", "perfect") == pytest.approx(7 / 18)
    assert ishitori.win_rate("random", "random") == pytest.approx(1 / 2)
    assert ishitori.win_rate("pattern", "exploit:pattern") == 0

    def greedy(heaps, moves):
        return max(moves, key=lambda move: move[1])

    rates = {ishitori.win_rate(greedy, "random", seed=seed) for seed in range(3)}
    assert rates == {ishitori.win_rate("greedy", "random")}


def test_an_exception_is_a_fault_with_its_traceback(capfd):
    def careless(heaps):
        return 0, 6 // heaps[0] // 6 or 1

    result = ishitori.compare(careless)
    fault = next(fault for fault in result.faults if fault["kind"] == "exception")
    assert "ZeroDivisionError" in fault["stderr"] and "in careless" in fault["stderr"]
    assert "answering" not in fault["stderr"]
    assert "referee check" not in str(result) + str(
        ishitori.tournament({"a": careless, "b": "random"})
    )
    assert capfd.readouterr() == ("", "")


def test_results_pickle_and_show():
    agent = Agent()
    result = ishitori.compare(lambda heaps: agent.act(heaps))
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and str(copy) == str(result)
    assert (copy.accuracy, copy.mistakes) == (result.accuracy, result.mistakes)
    assert (
        copy._repr_html_().startswith("<iframe") and "&lt;script" in copy._repr_html_()
    )

    played = ishitori.tournament({"mine": agent.act, "best": "perfect"})
    copy = pickle.loads(pickle.dumps(played))
    assert [row["bot"] for row in copy.standings] == ["best", "mine"]
    assert str(copy) == str(played)


def test_results_go_into_pandas():
    pandas = pytest.importorskip("pandas")
    results = [ishitori.compare(bot) for bot in ("pattern", "greedy")]
    assert list(pandas.DataFrame(results)["mistake_count"]) == [2, 111]
    assert list(pandas.DataFrame(results[0].mistakes)["position"]) == [
        (1, 4, 6),
        (1, 4, 7),
    ]
    played = ishitori.tournament({"a": "random", "b": "perfect"})
    assert list(pandas.DataFrame(played)["bot"]) == ["b", "a"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ishitori.compare("perfekt"), ValueError, "did you mean `perfect`"),
        (
            lambda: ishitori.compare("mod6", GAME),
            ValueError,
            "plays only the parity game",
        ),
        (
            lambda: ishitori.compare(lambda heaps, a, b: 1),
            ValueError,
            "give it a default",
        ),
        (lambda: ishitori.compare(7), TypeError, "a bot is a callable"),
        (lambda: ishitori.compare("random", [3, 5, 7]), TypeError, "ishitori.Nim"),
        (
            lambda: ishitori.compare("random", seed=-1),
            ValueError,
            "seed must be from 0",
        ),
        (
            lambda: ishitori.compare("random", samples=0),
            ValueError,
            "samples must be from 1",
        ),
        (
            lambda: ishitori.win_rate("random", openings="some"),
            ValueError,
            '"start" or "all"',
        ),
        (
            lambda: ishitori.win_rate("random", game=Nim([999] * 3)),
            ValueError,
            "smaller game",
        ),
        (
            lambda: ishitori.tournament({"a": "random", "b": "mod6"}),
            ValueError,
            "b: it plays only",
        ),
        (lambda: ishitori.tournament(["random", "perfect"]), TypeError, "a name"),
    ],
)
def test_bad_calls_say_what_to_do(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_value_that_partial_has_bound_stays():
    seen = set()

    def choose(moves, seed, last_stone):
        seen.add((seed, last_stone))
        return moves[0]

    ishitori.compare(functools.partial(choose, seed=1, last_stone="mine"))
    assert seen == {(1, "mine")}


def test_a_table_with_a_default_is_not_changed():
    table = collections.defaultdict(lambda: 1, {3: 2})
    result = ishitori.compare(table, Nim(4))
    assert [mistake["position"] for mistake in result.mistakes] == [(4,)]
    assert table == {3: 2} and not result.faults


def test_a_rate_that_rests_on_forfeits_comes_with_a_warning():
    with pytest.warns(UserWarning, match="the opponent forfeits"):
        assert ishitori.win_rate("random", lambda heaps: 1 / 0) == 1


def test_a_cached_function_is_told_to_use_a_tuple():
    cached = functools.cache(lambda heaps: (0, 1))
    assert "tuple(heaps)" in ishitori.compare(cached).faults[0]["hint"]


def test_the_score_and_its_halves():
    result = ishitori.compare("pattern")
    assert result.score == pytest.approx(0.881, abs=5e-4)
    assert result.score_parts["games"] == pytest.approx(7 / 9)
    assert (result.score_interval, result.exploitability) == (None, 1)

    sampled = ishitori.compare(lambda moves, rng: rng.choice(moves))
    low, high = sampled.score_interval
    assert low <= sampled.score <= high < 0.05
