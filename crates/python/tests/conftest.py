"""The tests run against the installed wheel."""

import importlib
import json
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, from which modules can be imported."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    return tmp_path


@pytest.fixture
def load(folder):
    """Saves a bot as bot.py, and gives its module."""

    def load(source):
        (folder / "bot.py").write_text(source, encoding="utf-8")
        importlib.invalidate_caches()
        return importlib.import_module("bot")

    yield load
    sys.modules.pop("bot", None)


@pytest.fixture
def command(folder):
    """Runs the command, and gives what it prints: as text, or as JSON if that is asked for."""

    def run(words):
        arguments = [shutil.which("referee"), *words.split()]
        printed = subprocess.run(
            arguments, capture_output=True, encoding="utf-8", check=True
        ).stdout
        return json.loads(printed) if words.endswith("json") else printed

    return run
