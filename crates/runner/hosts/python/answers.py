"""Reading what a function returns as a move or as a fault."""

from __future__ import annotations

import numbers
import reprlib
from collections.abc import Mapping

from .aliases import Any, Json

LARGEST = 2**31 - 1


def whole(value: Any) -> int | None:
    """`value` as an int, or None if it is not a whole number or is too large for a move."""
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number: Any = value
        if abs(number) <= LARGEST and number == int(number):
            return int(number)
    return None


def is_list(answer: Any) -> bool:
    return isinstance(answer, (tuple, list)) or getattr(answer, "ndim", None) == 1


def whole_numbers(answer: Any, count: int) -> list[int] | None:
    """An answer as exactly `count` integers, or None. A single number needs no list."""
    parts = answer if is_list(answer) else [answer]
    if len(parts) != count:
        return None
    found = [number for number in map(whole, parts) if number is not None]
    return found if len(found) == count else None


def move_that_leaves(leave: Any, heaps: list[int]) -> list[int] | None:
    """The take from one heap that turns `heaps` into `leave`, if there is one."""
    after = whole_numbers(leave, len(heaps)) or heaps
    changed = [at for at, held in enumerate(heaps) if after[at] != held]
    if len(changed) != 1 or not 0 <= after[changed[0]] < heaps[changed[0]]:
        return None
    return [changed[0], heaps[changed[0]] - after[changed[0]]]


def is_leave(answer: Any) -> bool:
    return isinstance(answer, Mapping) and "leave" in answer


def read_move(answer: Any, heaps: list[int]) -> list[int] | None:
    """The heap and the take that an answer means. The referee checks whether they are legal."""
    if type(answer) is tuple and len(answer) == 2:
        # The keys of a distribution are nearly always this, and there are many of them.
        heap, take = answer
        if type(heap) is int and type(take) is int and 0 <= heap | take <= LARGEST:
            return [heap, take]
    if is_leave(answer):
        return move_that_leaves(answer["leave"], heaps)
    return whole_numbers(
        answer if is_list(answer) or len(heaps) > 1 else (0, answer), 2
    )


def fault_of_answer(answer: Any, heaps: list[int]) -> Json:
    """The fault for a return value that is not a move."""
    if is_leave(answer):
        detail = f"it would leave {reprlib.repr(answer['leave'])}, a position that no one move reaches"
        return {"topic": "unreachable", "detail": detail}
    expected = "(heap, take)" if len(heaps) > 1 else "a number of stones"
    detail = f"it returned {reprlib.repr(answer)}, where {expected} was expected"
    topic = "position" if move_that_leaves(answer, heaps) else "answer"
    return {"topic": topic, "detail": detail}
