"""Formats a bot's exceptions for its author, and reports why a bot cannot play."""

from __future__ import annotations

import os
from typing import Any

LONGEST_TRACEBACK = 8000
LONGEST_SUMMARY = 300
# Where the host's own code is, whether in files or only in memory.
HOST = os.path.dirname((lambda: None).__code__.co_filename)
# The file name prefixes of frames that are not the bot's.
FOREIGN_FRAMES = (HOST, "<string>", "<frozen ", os.path.dirname(os.__file__) + os.sep)


class CannotPlay(Exception):
    """The bot cannot start. `detail` is a clause about it, and `hint` says what to do.

    For students, `student_hint` replaces a `hint` that only whoever runs the referee can follow.
    """

    def __init__(
        self, detail: str, hint: str | None = None, student_hint: str | None = None
    ) -> None:
        super().__init__(detail)
        self.greeting: dict[str, Any] = {
            "error": detail,
            "hint": hint,
            "student_hint": student_hint,
        }


def summary(error: BaseException) -> str:
    """An exception in one line."""
    import traceback

    lines = traceback.format_exception_only(type(error), error)
    # A syntax error has indented lines above its own, and any error may have notes below.
    message = next((line for line in lines if not line.startswith(" ")), lines[-1])
    return message.strip()[:LONGEST_SUMMARY]


def trace(error: BaseException) -> str:
    """An exception's traceback, with the bot's frames alone."""
    import traceback

    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [it for it in link.stack if is_own(it.filename)]
        link = link.__cause__ or link.__context__
    text = "".join(report.format()).rstrip()
    if len(text) <= LONGEST_TRACEBACK:
        return text
    half = LONGEST_TRACEBACK // 2
    return f"{text[:half]}\n[...]\n{text[-half:]}"


def is_own(file: str) -> bool:
    return not (file.startswith(FOREIGN_FRAMES) or "-packages" + os.sep in file)


def own_line(error: BaseException) -> dict[str, Any] | None:
    """The innermost line of the bot's own code in an exception's traceback."""
    import linecache
    import traceback

    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, number) for frame, number in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    for file, number in reversed(places):
        if number and is_own(file) and not file.startswith("<"):
            try:
                code = linecache.getline(file, number).strip()[:LONGEST_SUMMARY]
            except ValueError:
                code = ""
            return {"file": os.path.basename(file), "number": number, "code": code}
    return None


def is_missing_name(error: BaseException) -> bool:
    """Whether code has used a global name that does not exist, in its own module or another."""
    is_of_module = isinstance(error, AttributeError) and str(error).startswith(
        "module "
    )
    return is_of_module or isinstance(error, NameError)


def advice_on_import(error: BaseException) -> str:
    """What the author can do about an exception that loading a file has raised."""
    if isinstance(error, IndentationError):
        return "indent the lines of a block alike, with spaces only"
    if isinstance(error, SyntaxError) and "parentheses in call to" in str(error):
        return "that line is Python 2: write it for Python 3, as in `print(x)`"
    if isinstance(error, SyntaxError):
        return "look for a missing colon, bracket or quote, in that line or the one before it"
    if isinstance(error, ModuleNotFoundError):
        return (
            f"`{error.name}` is neither among the bot's files nor installed here: check its "
            "spelling, hand its file in with the bot, or do without it"
        )
    if isinstance(error, ImportError):
        return "check the spelling of what it imports, and that the module defines it"
    if isinstance(error, NameError):
        return "check the spelling of that name, and that it is defined above that line"
    return (
        "all that is outside a function runs when the file is loaded: fix that line, or "
        'move it under `if __name__ == "__main__":`'
    )


def failure(
    what: str,
    error: BaseException,
    hint: str | None = None,
    student_hint: str | None = None,
) -> CannotPlay:
    """Why the bot cannot start, when `what` has raised an exception."""
    refusal = CannotPlay(f"{what}: {summary(error)}", hint, student_hint)
    refusal.greeting.update(stderr=trace(error), line=own_line(error))
    return refusal
