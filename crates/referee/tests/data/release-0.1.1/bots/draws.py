import random

from weights import WEIGHTS

own = random.Random()


def choose(moves):
    first, second = random.choice(moves), own.choice(moves)
    return random.choices([first, second], WEIGHTS)[0]
