"""Calls the bot's function for each question of a batch."""

from __future__ import annotations

from collections.abc import Callable

from .aliases import Any, Json
from .answers import LARGEST, fault_of_answer, read_move
from .binding import Binding
from .distributions import (
    WORD,
    BadDistribution,
    draw,
    is_distribution,
    read_distribution,
)
from .errors import fault_of
from .questions import Batch


def answer_batch(
    batch: Batch,
    binding: Binding,
    moves: Any,
    draws: Any,
    answered: Any,
    report: Callable[[int, Json], object],
    is_fatal: Callable[[BaseException], bool],
    keep: Callable[[int, Any], bool] | None = None,
) -> None:
    """This loop dominates the cost of a fast bot, so it makes as few calls as possible.

    The buffers are lists, or views of shared memory. `moves` gets a heap and a take for each
    question, `draws` (unless it is None) whether the move used randomness, and `answered[0]` the
    count so far. An answer that is not a move goes to `report`, first with no fields, since describing
    it may be slow. A fatal exception ends the batch.
    A distribution that was computed without randomness goes to `keep`, which returns False if
    `read_distribution` must first validate and convert it. Any other is sampled from.
    """
    randomness = binding.randomness
    call = binding.call
    words = batch.words
    length = binding.layout.length
    has_one_heap = binding.layout.heap_count == 1
    detectors = randomness.draw_detectors
    index = 0
    slot = 0
    randomness.seed = lambda: words[index * length] | words[index * length + 1] << 32
    for index, arguments in zip(range(len(words) // length), binding.arguments(batch)):
        if randomness.is_stale:
            randomness.reset()
        try:
            answer = call(*arguments)
            heap = take = None
            if type(answer) is tuple and len(answer) == 2:
                heap, take = answer
            elif has_one_heap:
                heap, take = 0, answer
            if type(heap) is int and type(take) is int and 0 <= heap | take <= LARGEST:
                moves[slot] = heap
                moves[slot + 1] = take
            elif is_distribution(answer):
                if keep is None or randomness.move_has_drawn():
                    distribution = read_distribution(answer, batch.heaps_at(index))
                    moves[slot], moves[slot + 1] = draw(distribution, randomness.seed())
                    randomness.note_draw()
                elif not keep(index, answer):
                    keep(index, read_distribution(answer, batch.heaps_at(index)))
            elif move := read_move(answer, batch.heaps_at(index)):
                # A negative number wraps round, and so is illegal.
                moves[slot], moves[slot + 1] = (number & WORD for number in move)
            else:
                report(index, {})
                report(index, fault_of_answer(answer, batch.heaps_at(index)))
        except BadDistribution as bad:
            detail = f"it returned a distribution {bad}"
            report(index, {"topic": "answer", "detail": detail})
        except BaseException as error:
            if is_fatal(error):
                raise
            report(index, {})
            report(index, fault_of(error, "it raised", "exception", binding.skipped))
        if draws is not None and (randomness.has_drawn or detectors):
            draws[index] = randomness.move_has_drawn()
        answered[0] = index + 1
        slot += 2
