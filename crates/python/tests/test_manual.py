"""The manual's examples, and its notebook."""

import doctest
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[3] / "docs"


def test_the_page_on_python_is_true():
    pytest.importorskip("ishitori.envs", exc_type=ImportError)
    page = str(DOCS / "python.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert failed == 0 and tried > 5


def test_the_notebook_runs_and_its_agent_learns():
    nbclient = pytest.importorskip("nbclient")
    nbformat = pytest.importorskip("nbformat")
    notebook = nbformat.read(DOCS / "q_learning.ipynb", as_version=4)
    claims = (
        "assert curve.exploitability.iloc[0] > 0.9 and 0 < result.exploitability < 0.1"
    )
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    nbclient.execute(notebook)
    shown = [
        output.get("data", {})
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    ]
    assert any("image/png" in data for data in shown)
    assert any("<iframe" in data.get("text/html", "") for data in shown)
