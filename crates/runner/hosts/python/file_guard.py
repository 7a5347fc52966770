"""Keeps a notebook from changing files outside the scratch folder in which it runs.

The scratch folder holds a copy of the notebook's folder, with links in place of large files. This
module guards against accidents, and is not a sandbox.
"""

from __future__ import annotations

import errno
import os
import sys

from .aliases import Any

# For each audit event that changes files, which of its arguments are their paths.
CHANGED_PATHS = {
    "open": [0],
    "os.chmod": [0],
    "os.link": [0, 1],
    "os.mkdir": [0],
    "os.remove": [0],
    "os.rename": [0, 1],
    "os.rmdir": [0],
    "os.symlink": [1],
    "os.truncate": [0],
    "shutil.rmtree": [0],
    "sqlite3.connect": [0],
}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
REFUSAL = "a notebook may write only within its own folder"


def guard_files(scratch: str) -> None:
    scratch = os.path.join(os.path.realpath(scratch), "")
    # Libraries keep their caches and settings in these.
    hidden_in_home = os.path.join(os.path.realpath(os.path.expanduser("~")), ".")
    caches = tuple(
        hidden_in_home + name for name in ("cache", "config", "keras", "matplotlib")
    )

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in CHANGED_PATHS or event == "open" and not arguments[2] & WRITING:
            return
        for path in (arguments[at] for at in CHANGED_PATHS[event]):
            if isinstance(path, int) or path == os.devnull:
                continue
            name = os.path.abspath(os.fsdecode(path))
            if name.startswith(scratch):
                # Removing, renaming or creating a link does not change its target.
                is_removal = event in ("os.remove", "os.rename", "os.symlink")
                name = os.path.dirname(name) if is_removal else name
                replace_links(scratch, name)
            allowed = (scratch, "/dev/", *caches)
            if not (
                name.startswith("/dev/")
                or os.path.join(os.path.realpath(name), "").startswith(allowed)
            ):
                raise OSError(errno.EROFS, REFUSAL, path)

    sys.addaudithook(audit)


def replace_links(scratch: str, path: str) -> None:
    """Copy-on-write: replaces each link along `path` with a file copy or a folder of links."""
    import shutil

    if len(path) < len(scratch):
        return
    replace_links(scratch, os.path.dirname(path))
    target = os.path.realpath(path)
    if target.startswith(scratch):
        # On Windows, large files are hard-linked instead.
        if os.path.isfile(path) and os.stat(path).st_nlink > 1:
            os.replace(shutil.copyfile(path, f"{path}~"), path)
        return
    os.unlink(path)
    if os.path.isdir(target):
        os.mkdir(path)
        for name in os.listdir(target):
            os.symlink(os.path.join(target, name), os.path.join(path, name))
    elif os.path.isfile(target):
        shutil.copyfile(target, path)
