"""Calling a function at each question of a batch."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .answers import LARGEST, Json, fault_of_answer, fault_of_exception, read_move
from .binding import Binding
from .chance import Chance
from .questions import Batch

WORD = 0xFFFFFFFF


class Outbox(NamedTuple):
    """Where the answers to a batch go. Its words are lists, or views of shared memory."""

    # A heap and a take for each question.
    moves: Any
    # For each question, whether the move drew chance. None if nobody asks.
    draws: Any
    # One word, which counts the answers so far.
    answered: Any
    # Hears of an answer that is no move, with the index of its question.
    report: Callable[[int, Json], object]
    # Tells an exception that must end the batch from one that is the bot's fault.
    is_fatal: Callable[[BaseException], bool]


def answer_batch(
    batch: Batch, count: int, binding: Binding, chance: Chance, outbox: Outbox
) -> None:
    """This loop is most of what a quick function costs, so it calls as little as it can."""
    moves, draws, answered, report, is_fatal = outbox
    call = binding.call
    words = batch.words
    length = binding.layout.length
    has_one_heap = binding.layout.heap_count == 1
    detectors = chance.draw_detectors
    index = 0
    slot = 0
    chance.seed = lambda: words[index * length] | words[index * length + 1] << 32
    for index, arguments in zip(range(count), binding.arguments(batch)):
        if chance.is_stale:
            chance.reset()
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
            elif move := read_move(answer, batch.heaps_at(index)):
                # A negative number wraps round, and so is illegal.
                moves[slot], moves[slot + 1] = (number & WORD for number in move)
            else:
                report(index, fault_of_answer(answer, batch.heaps_at(index)))
        except BaseException as error:
            if is_fatal(error):
                raise
            report(index, fault_of_exception(error, binding.is_half_loaded))
        if draws is not None and (chance.has_drawn or detectors):
            draws[index] = chance.move_has_drawn()
        answered[0] = index + 1
        slot += 2
