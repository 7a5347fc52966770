from collections.abc import Sequence
from typing import final

__all__ = [
    "MAX_SEED",
    "MAX_STONES",
    "MOVE_TIME_MS",
    "VERSION",
    "Examination",
    "KnownPolicy",
    "Player",
    "Rules",
    "tournament",
]

VERSION: str
MAX_SEED: int
MAX_STONES: int
MOVE_TIME_MS: int

@final
class Rules:
    def __new__(
        cls,
        game: str,
        start: Sequence[int],
        goal: str,
        max_take: int | str | None,
        takes: Sequence[int] | None,
    ) -> Rules: ...
    def words(self) -> str: ...
    def json(self) -> str: ...
    def start(self) -> list[int]: ...
    def positions(self) -> list[tuple[int, ...]]: ...
    def moves(self, numbers: Sequence[int]) -> list[tuple[int, int]]: ...
    def winning_moves(self, numbers: Sequence[int]) -> list[tuple[int, int]]: ...
    def play(self, numbers: Sequence[int], heap: int, take: int) -> list[int]: ...
    def is_won(self, numbers: Sequence[int]) -> bool: ...
    def is_over(self, numbers: Sequence[int]) -> bool: ...

@final
class Player:
    @staticmethod
    def builtin(word: str, name: str | None) -> Player: ...
    @staticmethod
    def function(
        rules: Rules,
        caller: object,
        name: str,
        signature: str,
        declared: str | None,
        file: str | None,
        notes: Sequence[str],
    ) -> Player: ...
    def choose(
        self,
        rules: Rules,
        numbers: Sequence[int],
        seed: int,
        last_move: tuple[int, int] | None,
    ) -> tuple[int, int] | str: ...
    def moves(self, rules: Rules, numbers: Sequence[int]) -> list[tuple[int, int]]: ...
    def refusal(self, rules: Rules) -> str | None: ...

@final
class Examination:
    def __new__(
        cls, rules: Rules, player: Player, seed: int, samples: int | None
    ) -> Examination: ...
    def figures(self) -> tuple[float | None, int, int]: ...
    def exact_exploitability(self) -> float | None: ...
    def write(self, form: str) -> str: ...

@final
class KnownPolicy:
    def __new__(
        cls,
        rules: Rules,
        player: Player,
        all_openings: bool,
        seed: int,
        samples: int | None,
    ) -> KnownPolicy: ...
    def forfeits(self) -> bool: ...
    def best_response(self) -> list[tuple[int, int]]: ...
    def win_rate(self, opponent: KnownPolicy, all_openings: bool) -> float: ...

def tournament(
    rules: Rules,
    bots: Sequence[KnownPolicy],
    skipped: Sequence[tuple[str, str]],
    all_openings: bool,
    seed: int,
    samples: int | None,
) -> tuple[str, str, str, str]: ...
