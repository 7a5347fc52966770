"""Plays GAMES random games of misère 3-5-7 in OpenSpiel, and prints the seconds."""

import sys
import time

import pyspiel  # type: ignore[import-not-found]

game = pyspiel.load_game("nim", {"pile_sizes": "3;5;7", "is_misere": True})
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
began = time.perf_counter()
for seed in range(int(sys.argv[1])):
    pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
print(time.perf_counter() - began)
