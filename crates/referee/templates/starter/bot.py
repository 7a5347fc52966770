def choose(heaps: list[int], moves: list[tuple[int, int]]) -> tuple[int, int]:
    """Return your move as (heap, take), with heaps counted from 0.

    `heaps` holds the number of stones in each heap, and `moves` holds every legal move.
    """
    # This is legal, but seldom good. Replace it with your own idea.
    return moves[0]


def choose_parity(stones: int, mine: int, theirs: int, max_take: int) -> int:
    """Return how many of the `stones` you take, from 1 to `max_take`.

    You hold `mine` stones so far, and the other player holds `theirs`.
    """
    # This is legal, but seldom good. Replace it with your own idea.
    return 1
