"""A bot that speaks the line protocol itself, as a program in any language can."""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]


def choose(rules: Json, turn: Json, rng: random.Random) -> tuple[int, int]:
    """Return (heap, take), with heaps counted from 0.

    In Nim, turn has "heaps"; in the parity game, "stones", "mine" and "theirs".
    Draw all chance from rng, and print debugging to sys.stderr.
    """
    return rng.choice(legal_moves(rules, turn))


def legal_moves(rules: Json, turn: Json) -> list[tuple[int, int]]:
    heaps = turn["heaps"] if rules["game"] == "nim" else [turn["stones"]]
    most = sum(heaps) - 1 if rules.get("last_stone") == "loses" else sum(heaps)
    most = min(most, rules["max_take"] or most)
    return [
        (heap, take)
        for heap, stones in enumerate(heaps)
        for take in range(1, min(stones, most) + 1)
    ]


def main() -> None:
    rules = json.loads(sys.stdin.readline())
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        turn = json.loads(line)
        heap, take = choose(rules, turn, random.Random(turn["seed"]))
        print(json.dumps({"id": turn["id"], "heap": heap, "take": take}), flush=True)


if __name__ == "__main__":
    main()
