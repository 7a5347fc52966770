"""Loading a bot that is a Python function, and making the greeting that tells how that went."""

from __future__ import annotations

import io
import sys
from typing import Any, NamedTuple

from .binding import Binding, option_names, run_setup
from .chance import Chance
from .errors import CannotPlay, Declined, NoFunction
from .loading import Loader
from .lookup import FOR_PARITY, USUAL, find_function, find_setup
from .numpy_chance import NumpyWatcher
from .questions import Json


class Started(NamedTuple):
    greeting: Json
    # None unless the bot is ready.
    binding: Binding | None
    chance: Chance


def prepare_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(
            line_buffering=True, encoding="utf-8", errors="backslashreplace"
        )


def start(entry: str, root: str, adapter: str, hello: Json) -> Started:
    """A loose file has no `root`, a folder with an adapter may have no `entry`."""
    rules = dict(hello)
    job = rules.pop("host")
    chance = Chance(job["start_seed"], replacements=[])
    sys.meta_path.insert(0, NumpyWatcher(chance))
    loader = Loader(entry, root)
    seen: Json = {"notes": loader.notes}
    binding = None
    try:
        binding = load(loader, adapter, job, rules, chance, seen)
        greeting: Json = {
            "ready": True,
            "wants": ["last_move"] if binding.wants_last_move else [],
        }
    except Declined as refusal:
        greeting = {
            "ready": False,
            "reason": refusal.detail,
            "hint": refusal.hint,
            "student_hint": refusal.student_hint,
        }
    except CannotPlay as refusal:
        greeting = {
            "error": refusal.detail,
            "hint": refusal.hint,
            "student_hint": refusal.student_hint,
            "stderr": refusal.stderr,
            "line": refusal.line,
        }
        seen["lacks_function"] = isinstance(refusal, NoFunction)
    seen["files"] = list(loader.modules)
    seen["may_be_program"] = job["may_be_program"] and loader.may_be_program()
    loader.trees.clear()
    return Started({**greeting, "seen": seen}, binding, chance)


def load(
    loader: Loader, adapter: str, job: Json, rules: Json, chance: Chance, seen: Json
) -> Binding:
    """Loads the bot and sets it up, and notes in `seen` what the referee should know of it."""
    module = loader.load_adapter(adapter) if adapter else loader.load_entry()
    function = find_function(
        module, "heaps" in rules, job["function"], job["may_be_usual"]
    )
    seen["function"] = function.name
    binding = Binding(function, rules, chance)
    setup = find_setup(module, function)
    loader.finish()
    binding.is_half_loaded = loader.has_stopped
    if setup:
        run_setup(setup, rules, chance)
    chance.finish_loading()
    loader.notes.extend(binding.notes)
    seen["wants_take_limits"] = binding.wants_take_limits
    seen["shows_its_chance"] = binding.shows_its_chance()
    if rules["options"]:
        # An option may be meant for the function of the other game.
        usual: list[Any] = [getattr(module, name, None) for name in (USUAL, FOR_PARITY)]
        seen["option_names"] = option_names(
            [function.call, setup, *([] if function.is_named else usual)]
        )
    return binding
