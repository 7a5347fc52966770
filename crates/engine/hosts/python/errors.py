"""A bot's exceptions as its author should see them, and reasons why it cannot play."""

from __future__ import annotations

import traceback

LONGEST_TRACEBACK = 8000
LONGEST_SUMMARY = 300
# How the file names of frames begin that are not the bot's.
FOREIGN_FRAMES = ("<ishitori>", "<string>", "<frozen importlib")


class CannotPlay(Exception):
    """The bot cannot start. `detail` is a clause about it, and `hint` says what to do."""

    def __init__(self, detail: str, hint: str | None = None, stderr: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.hint = hint
        self.stderr = stderr


class NoFunction(CannotPlay):
    """The file has no function of the wanted name."""


class Declined(CannotPlay):
    """The function does not play these rules, though it may play others."""


def summary(error: BaseException) -> str:
    """An exception in one line."""
    lines = traceback.format_exception_only(type(error), error)
    # A syntax error has indented lines above its own, and any error may have notes below.
    own_line = next((line for line in lines if not line.startswith(" ")), lines[-1])
    return own_line.strip()[:LONGEST_SUMMARY]


def trace(error: BaseException) -> str:
    """An exception's traceback, with the bot's frames alone."""
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [
            frame
            for frame in link.stack
            if not frame.filename.startswith(FOREIGN_FRAMES)
        ]
        link = link.__cause__ or link.__context__
    text = "".join(report.format()).rstrip()
    if len(text) <= LONGEST_TRACEBACK:
        return text
    half = LONGEST_TRACEBACK // 2
    return f"{text[:half]}\n[...]\n{text[-half:]}"


def failure(what: str, error: BaseException, hint: str | None = None) -> CannotPlay:
    """Why the bot cannot start, when `what` has raised an exception."""
    return CannotPlay(f"{what}: {summary(error)}", hint, trace(error))
