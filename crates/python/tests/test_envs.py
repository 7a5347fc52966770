"""The environments, against their libraries' own checks and against exact win rates."""

import pickle
import random
import subprocess
import sys

import pytest

import ishitori
from ishitori import Nim, Parity

gymnasium = pytest.importorskip("gymnasium")
envs = pytest.importorskip("ishitori.envs", exc_type=ImportError)
checker = pytest.importorskip("gymnasium.utils.env_checker")
zoo_tests = pytest.importorskip("pettingzoo.test")

GAMES = [
    Nim(),
    Nim([2]),
    Nim([2, 3, 4], "wins"),
    Nim([6, 9], last_stone="wins", takes=[2, 3]),
    Nim([5, 8], "wins", "half"),
    Parity(),
    Parity(9, 3, "odd"),
]


def any_move(moves):
    return random.choice(moves)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("opponent", ["random", "exploit:greedy", any_move])
def test_gymnasium_accepts_the_environment(game, opponent):
    checker.check_env(envs.gymnasium_env(game, opponent))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.parametrize("openings", ["start", "all"])
def test_pettingzoo_accepts_the_environment(game, openings):
    zoo_tests.api_test(envs.pettingzoo_env(game, openings=openings))
    zoo_tests.seed_test(lambda: envs.pettingzoo_env(game, openings=openings))


@pytest.mark.parametrize("game", [GAMES[0], GAMES[3], GAMES[5]], ids=str)
def test_rewards_come_at_the_exact_win_rate(game):
    opponent = ishitori.bot("greedy", game)
    env = gymnasium.make("ishitori/Stones-v0", game=game, opponent=opponent)
    env.reset(seed=1)
    env.action_space.seed(1)
    wins = 0
    for _ in range(1000):
        (observation, info), is_over = env.reset(), False
        while not is_over:
            legal = [game.actions[at] for at in info["action_mask"].nonzero()[0]]
            assert legal == game.moves(observation)
            action = env.action_space.sample(info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
        wins += reward == 1
    expected = ishitori.win_rate("random", "greedy", game)
    assert wins / 1000 == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_best_play_in_pettingzoo_wins_for_the_right_agent(game):
    env = envs.pettingzoo_env(game)
    env.reset()
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        totals[agent] += reward
        position = seen["observation"]
        moves = game.winning_moves(position) or game.moves(position)
        env.step(None if is_over else game.actions.index(moves[0]))
    first = 1 if game.winning_moves(game.start) else -1
    assert totals == {"player_0": first, "player_1": -first}


def test_an_illegal_action_loses_and_a_finished_game_takes_none():
    env = envs.gymnasium_env(Nim([3, 5]), "perfect", seat="first", render_mode="ansi")
    env = pickle.loads(pickle.dumps(env))
    env.reset()
    assert env.render().split() == ["heap", "0", "3", "ooo", "heap", "1", "5", "ooooo"]
    env.step(0)
    _, reward, is_over, _, info = env.step(2)
    assert (reward, is_over, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_opponent_sees_the_last_move_and_loses_by_a_fault():
    def copy(last_move):
        return last_move

    env = envs.gymnasium_env(Nim([9], max_take=4), copy, seat="first")
    env.reset()
    assert list(env.step(1)[0]) == [5]
    with pytest.warns(UserWarning, match="the opponent forfeits"):
        assert env.step(2)[1:3] == (1, True)
    with pytest.raises(ValueError, match="does not play"):
        envs.gymnasium_env(Parity(), "pattern")


def test_importing_the_module_imports_no_other_package():
    code = "import ishitori, sys; assert not {'numpy', 'gymnasium'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
