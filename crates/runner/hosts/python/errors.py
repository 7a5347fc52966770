"""Formats a bot's exceptions for its author, and reports why a bot cannot play."""

from __future__ import annotations

import os

from .aliases import Any, Json

LONGEST_TRACEBACK = 8000
LONGEST_SUMMARY = 300
# The folders of the host and of the standard library.
FOREIGN_FOLDERS = tuple(os.path.dirname(it) + os.sep for it in (__file__, os.__file__))
FOREIGN_FRAMES = (*FOREIGN_FOLDERS, "<string>", "<frozen ")


class CannotPlay(Exception):
    """The bot cannot start. The referee's asking/advice.rs describes the fields of `fault`."""

    def __init__(self, detail: str, topic: str = "start", **others: object) -> None:
        self.fault = {"detail": detail, "topic": topic, **others}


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


def fault_of(
    error: BaseException, lead: str, topic: str, skipped: str | None = None
) -> Json:
    """The report of an exception, whose detail begins with `lead`."""
    fault = {"topic": topic, "detail": f"{lead} {summary(error)}", "skipped": skipped}
    return {**fault, "stderr": trace(error), "line": own_line(error)}
