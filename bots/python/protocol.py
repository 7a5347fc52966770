"""A bot that speaks the line protocol itself, as a program in any language can."""

import json
import random
import sys
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]


def choose(rules: Json, turn: Json, rng: random.Random) -> tuple[int, int]:
    """Return (heap, take), with heaps counted from 0.

    In the parity game, turn has "stones", "mine" and "theirs"; in the others, "heaps".
    Draw random numbers from rng, and print debugging to sys.stderr.
    """
    return rng.choice(legal_moves(rules, turn))


def legal_moves(rules: Json, turn: Json) -> list[tuple[int, int]]:
    heaps = [turn["stones"]] if rules["game"] == "parity" else turn["heaps"]
    spare = sum(heaps) - 1 if rules.get("last_stone") == "loses" else sum(heaps)
    moves = []
    for heap, stones in enumerate(heaps):
        for take in allowed_takes(rules, stones):
            if take <= stones and take <= spare:
                moves.append((heap, take))
    return moves


def allowed_takes(rules: Json, stones: int) -> Sequence[int]:
    if rules["max_take"] == "half":
        return range(1, max(stones // 2, 1) + 1)
    return rules.get("takes") or range(1, (rules["max_take"] or stones) + 1)


def main() -> None:
    rules = json.loads(sys.stdin.readline())
    is_known = rules["game"] in ("nim", "subtraction", "parity")
    print(json.dumps({"ready": is_known}), flush=True)
    rng = random.Random()
    for line in sys.stdin:
        turn = json.loads(line)
        rng.seed(turn["seed"])
        heap, take = choose(rules, turn, rng)
        print(f'{{"id": {turn["id"]}, "heap": {heap}, "take": {take}}}', flush=True)


if __name__ == "__main__":
    main()
