import random


def choose(moves):
    return random.choice(moves)
