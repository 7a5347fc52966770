"""Results, which print as the command's text output and display as its HTML page in notebooks."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from . import _core

Row = dict[str, Any]

FORMS = ("text", "verbose text", "html", "json", "whole json")
MOST_PLAYED = 100
FRAME_STYLE = "width: 100%; height: 40em; border: 1px solid gray; resize: vertical"


class Result:
    """A result that is available in several output formats."""

    def __init__(self, forms: dict[str, str]) -> None:
        self._forms = forms

    def _form(self, form: str) -> str:
        return self._forms[form]

    def to_dict(self) -> dict[str, Any]:
        """What the command gives with `--format json`."""
        fields: dict[str, Any] = json.loads(self._form("json"))
        return fields

    def to_html(self) -> str:
        """The page that the command gives with `--format html`."""
        return self._form("html")

    def to_text(self, *, verbose: bool = False) -> str:
        """What the command prints, perhaps with `--verbose`."""
        return self._form("verbose text" if verbose else "text")

    def __repr__(self) -> str:
        return self.to_text().removesuffix("\n")

    def _repr_html_(self) -> str:
        # In a frame, the page's styles and scripts stay apart from the notebook's.
        page = html.escape(self.to_html())
        return (
            f'<iframe title="Ishitori" style="{FRAME_STYLE}" srcdoc="{page}"></iframe>'
        )


class Comparison(Result, Mapping[str, Any]):
    """A bot against best play, as it played when `compare` was called.

    It is also a mapping with the fields of `to_dict`, so a list of comparisons makes a table in
    pandas. Findings and pages are worked out when they are first asked for.
    """

    def __init__(self, examination: _core.Examination) -> None:
        super().__init__({})
        self._examination = examination

    def _form(self, form: str) -> str:
        if form not in self._forms:
            self._forms[form] = self._examination.write(form)
        return self._forms[form]

    @cached_property
    def _figures(self) -> tuple[float | None, int, int]:
        return self._examination.figures()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def accuracy(self) -> float | None:
        """The mean probability of a winning move at won positions. None if there are none."""
        return self._figures[0]

    @property
    def score(self) -> float:
        """The mean of the two `score_parts`, from 0 to 1."""
        score: float = self["score"]
        return score

    @property
    def score_parts(self) -> dict[str, float | None]:
        """Under "games", the probability of beating `perfect` from the winning seat, which a spot
        check lacks. Under "moves", the accuracy, rescaled so that `random` is 0 and perfect is
        1."""
        return dict(self["score_parts"])

    @property
    def score_interval(self) -> tuple[float, float] | None:
        """The 95% interval of a score that involves sampling."""
        ends = self["score_interval"]
        return None if ends is None else (ends[0], ends[1])

    @cached_property
    def exploitability(self) -> float | None:
        """0 if no opponent can beat the bot from a won start, and 1 if some opponent always can."""
        exact = self._examination.exact_exploitability()
        return self["exploitability"] if exact is None else exact

    @property
    def is_perfect(self) -> bool:
        """Whether the bot made no mistake and had no fault."""
        return self._figures[1:] == (0, 0)

    @property
    def findings(self) -> list[Row]:
        """The kinds of position at which the bot makes mistakes, most mistakes first."""
        return [with_tuples(row) for row in self["findings"]]

    @cached_property
    def mistakes(self) -> list[Row]:
        """Every won position at which the bot throws the win away."""
        return self._all("mistakes")

    @cached_property
    def faults(self) -> list[Row]:
        """Every position where the bot gives no legal move. A traceback is under "stderr"."""
        return self._all("faults")

    def _all(self, key: str) -> list[Row]:
        return [with_tuples(row) for row in json.loads(self._form("whole json"))[key]]

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "_forms": {form: self._form(form) for form in FORMS},
            "_figures": self._figures,
            "exploitability": self.exploitability,
        }


class Tournament(Result):
    """A round robin, with computed win rates. Iterating over it yields its standings."""

    @property
    def standings(self) -> list[Row]:
        """A row for each bot, the best first."""
        rows: list[Row] = self.to_dict()["events"][0]["standings"]
        return rows

    def __iter__(self) -> Iterator[Row]:
        return iter(self.standings)


def with_tuples(row: Row) -> Row:
    """A JSON row with its positions and moves converted to tuples, as `Game` uses them."""
    for_key: dict[str, Callable[[Any], Any]] = {
        "position": position_of,
        "example": position_of,
        "last_move": move_of,
        "winning": lambda moves: [move_of(move) for move in moves],
        "played": lambda ranges: [
            move for each in ranges for move in first_moves(each)
        ],
    }
    return {
        key: for_key[key](value) if key in for_key else value
        for key, value in row.items()
    }


def position_of(fields: Any) -> Any:
    return tuple(
        fields.get("heaps") or [fields[key] for key in ("stones", "mine", "theirs")]
    )


def move_of(fields: Any) -> Any:
    return fields.get("heap", 0), fields["take"]


def first_moves(takes: Any) -> Any:
    """The moves of a range. A built-in's range on a large heap is cut short."""
    every = range(takes["min_take"], takes["max_take"] + 1)
    return ((takes["heap"], take) for take in every[:MOST_PLAYED])
