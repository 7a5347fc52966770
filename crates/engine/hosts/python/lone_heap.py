"""Observes whether a function wants a game's one heap as a list or as a number."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from typing import Any

LIST_METHODS = "getitem setitem iter len contains reversed"
NUMBER_OPERATORS = (
    "eq ne lt le gt ge add radd sub rsub mod rmod floordiv truediv and xor"
)


class WatchedList(list[int]):
    """Notes how it is used, even if the function catches the error that comes of that."""

    is_read = False
    is_counted_with = False


def watch_reading(name: str) -> None:
    def method(heaps: WatchedList, *arguments: Any) -> Any:
        heaps.is_read = True
        return getattr(list, name)(heaps, *arguments)

    setattr(WatchedList, name, method)


def watch_counting(name: str) -> None:
    def operator(heaps: WatchedList, other: Any) -> Any:
        heaps.is_counted_with |= isinstance(other, numbers.Number)
        plain = getattr(list, name, None)
        return plain(heaps, other) if plain else NotImplemented

    setattr(WatchedList, name, operator)


for each in LIST_METHODS.split():
    watch_reading(f"__{each}__")
for each in NUMBER_OPERATORS.split():
    watch_counting(f"__{each}__")
# Messages then speak of a list, as its author would expect.
WatchedList.__name__ = "list"


class LoneHeap:
    """Calls a function with a list until it is seen to want a number, or to want the list."""

    def __init__(
        self, function: Callable[..., Any], reset_chance: Callable[[], None]
    ) -> None:
        self.function = function
        self.reset_chance = reset_chance
        self.way = self.watching

    def call(self, stones: int, *others: Any) -> Any:
        return self.way(stones, others)

    def watching(self, stones: int, others: tuple[Any, ...]) -> Any:
        heaps = WatchedList([stones])
        list_error = None
        try:
            answer = self.function(heaps, *others)
        except Exception as error:
            is_about_the_list = isinstance(
                error, (TypeError, AttributeError)
            ) and "list" in str(error)
            if not is_about_the_list and (heaps.is_read or not heaps.is_counted_with):
                raise
            list_error = error
        else:
            if heaps.is_read:
                self.way = self.as_list
            if heaps.is_read or not heaps.is_counted_with:
                return answer
        self.reset_chance()
        try:
            answer = self.function(stones, *others)
        except TypeError:
            # It can use neither, or it has compared the list with a number by mistake.
            if list_error is None:
                return answer
            if heaps.is_read:
                raise list_error from None
            raise
        self.way = self.as_number
        return answer

    def as_list(self, stones: int, others: tuple[Any, ...]) -> Any:
        return self.function([stones], *others)

    def as_number(self, stones: int, others: tuple[Any, ...]) -> Any:
        try:
            return self.function(stones, *others)
        except TypeError:
            # Its earlier moves may have come by a path on which it never reads the list.
            pass
        self.reset_chance()
        self.way = self.watching
        return self.watching(stones, others)
