"""The handout's page. Node must find the packages pyodide and axe-core, as by NODE_PATH."""

import functools
import http.server
import json
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from accessibility import VIOLATIONS, axe_script
from playwright.sync_api import expect
from support import DESK, PHONE, PageTest, flat

PATIENCE = 300_000
ONE_HEAP = "[[event]]\nname = 'one heap'\nheaps = [21]\nmax_take = 3\npoints = 40\n"
CLASSIC = "[[event]]\nname = 'classic'\npoints = 60\n"
PARITY = "[[event]]\nname = 'parity'\nstones = 13\npoints = 12.5\n"
HALF = "[[event]]\nname = 'half'\nheaps = [5, 9]\nmax_take = 'half'\npoints = 7\n"

RIGHT = "def choose(stones):\n    return (stones - 1) % 4 or 1\n"
PYTHON_BOTS = {
    "wrong": "def choose(heaps):\n    return heaps.index(max(heaps)), 1\n",
    "random": "import random\ndef choose(heaps, moves):\n    return random.choice(moves)\n",
    "seeded": "def choose(moves, rng, seed, options):\n    return moves[(seed + rng.randrange(options['k'])) % len(moves)]\n",
    "last move": "def choose(moves, last_move):\n    return last_move if last_move in moves else moves[-1]\n",
    "raising": "def choose(heaps, moves):\n    return moves[3]\n",
    "illegal": "def choose(heaps):\n    return {'leave': [0] * len(heaps)} if heaps[0] % 2 else (-1, 2)\n",
    "game on import": "def choose(moves):\n    return moves[0]\nwhile True:\n    input()\n",
    "no function": "def other(heaps):\n    pass\n",
}
JAVASCRIPT_BOTS = {
    "wrong": "function choose(heaps) { return [heaps.indexOf(Math.max(...heaps)), 1]; }",
    "random": "const choose = (heaps, { moves }) => moves[Math.floor(Math.random() * moves.length)];"
    "function chooseParity(stones) { return 1 + Math.floor(Math.random() * Math.min(stones, 4)); }",
    "module": "export async function choose(heaps, { moves, seed, options }) { return moves[(seed + options.k) % moves.length]; }",
    "last move": "module.exports = (heaps, { moves, lastMove }) => moves[(lastMove?.[1] ?? 0) % moves.length];",
    "throwing": "function choose(heaps, { moves }) { return moves[3].slice(); }",
    "number": "function choose(n) { return (n - 1) % 4 || 1; }",
    "reads input": "const choose = (heaps, { moves }) => moves.at(-1); process.stdin.on('data', () => {});",
    "broken": "function choose(heaps) { return [0, 1; }",
}


class Server(http.server.SimpleHTTPRequestHandler):
    """Serves a folder to any origin, as Pyodide's makers do."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_arguments):
        pass


def serve(folder, test_class):
    handler = functools.partial(Server, directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    # A worker that is ended drops its downloads.
    server.handle_error = lambda *_arguments: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    test_class.addClassCleanup(server.server_close)
    test_class.addClassCleanup(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}/"


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


class Handout(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        package = run("node", "-p", "require.resolve('pyodide/package.json')").strip()
        cls.version = json.loads(Path(package).read_text())["version"]
        cls.pyodide = serve(Path(package).parent, cls)
        cls.host = serve(".", cls)

    def hand_out(self, assignment, *flags, pyodide=None):
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.assignment = self.folder / "lab.toml"
        self.assignment.write_text(assignment)
        out = ["--out", self.folder / "out", "--pyodide", pyodide or self.pyodide]
        run("referee", "handout", self.assignment, *out, *flags)

    def visit(self, screen=DESK, is_hosted=False, **options):
        """Opens the page. It may fetch nothing but itself and Pyodide."""
        self.close()
        file = self.folder / "out/check.html"
        url = (
            f"{self.host}{self.folder.name}/out/check.html"
            if is_hosted
            else file.resolve().as_uri()
        )
        self.context = self.browser.new_context(viewport=screen, **options)
        self.context.set_default_timeout(PATIENCE)
        own = (url, self.pyodide, "data:", "node:")
        self.context.on(
            "request",
            lambda sent: sent.url.startswith(own) or self.mishaps.append(sent.url),
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.mishaps.append(error))
        self.page.goto(url)
        return self.page

    def press(self):
        """Checks the code that is there, and gives all that the page then says."""
        self.page.get_by_role("button", name="Check my bot").click()
        self.page.get_by_role("button", name="Check my bot").wait_for()
        return flat(self.page.inner_text("#checker"))

    def check(self, code, language="python"):
        self.page.select_option("select[name=language]", language)
        self.page.fill("textarea", code)
        return self.press()

    def graded(self, code, name):
        (self.folder / name).write_text(code)
        words = [
            "grade",
            self.folder / name,
            self.assignment,
            "--no-sandbox",
            "--format=json",
        ]
        return json.loads(run("referee", *words))["bots"][0]["points"]

    def assert_as_graded(self, code, language="python"):
        said = self.check(code, language)
        points = self.page.evaluate(
            "document.querySelector('.verdict .outcome')?.dataset.points"
        )
        self.assertIsNotNone(points, said)
        expected = self.graded(code, "bot.py" if language == "python" else "bot.js")
        self.assertAlmostEqual(float(points), expected, places=9, msg=said)
        return said, expected

    def test_the_tests_have_the_version_that_students_get(self):
        self.assertIn(f"/v{self.version}/", run("referee", "handout", "--help"))

    def test_points_are_those_of_grade(self):
        top = "seed = 5\n[assignment]\noptions = { k = 7 }\nfault_penalty = 0.2\n"
        for language, bots, parts in [
            ("python", PYTHON_BOTS, CLASSIC + PARITY),
            ("javascript", JAVASCRIPT_BOTS, CLASSIC + PARITY + HALF + ONE_HEAP),
        ]:
            self.hand_out(top + parts)
            self.visit()
            all_points = set()
            for kind, code in bots.items():
                with self.subTest(kind, language=language):
                    all_points.add(self.assert_as_graded(code, language)[1])
            self.assertGreaterEqual(len(all_points), len(bots) - 2)

    def test_a_named_function_an_adapter_and_a_notebook(self):
        self.hand_out(f"[assignment]\nfunction = 'computer_move'\n{ONE_HEAP}")
        self.visit(is_hosted=True)
        self.assertIn("def computer_move(", self.page.input_value("textarea"))
        named = "def computer_move(n, m):\n    return (n - 1) % (m + 1) or 1\n"
        said, points = self.assert_as_graded(named)
        self.assertEqual(points, 40)
        self.assertIn("Your bot makes no mistake", said)

        cells = [{"cell_type": "code", "source": [text]} for text in ("%time 1", named)]
        notebook = {
            "name": "lab.ipynb",
            "mimeType": "text/plain",
            "buffer": json.dumps({"cells": cells}).encode(),
        }
        self.page.set_input_files("[type=file]", notebook)
        expect(self.page.locator(".news")).to_have_text("lab.ipynb is open.")
        self.assertIn("40 of 40 points", self.press())

        for language, name, adapter, code in [
            (
                "python",
                "adapter.py",
                "import submission\ndef choose(stones):\n    return {'leave': submission.after(stones)}",
                "def after(n):\n    return n - 2",
            ),
            (
                "javascript",
                "adapter.js",
                "function choose(heaps) { return { leave: submission.after(heaps[0]) }; }",
                "function after(n) { return n - 2; }",
            ),
        ]:
            Path(name).write_text(adapter)
            self.hand_out(f"[assignment]\nadapter = '../{name}'\n{ONE_HEAP}")
            self.visit()
            self.assertGreater(self.assert_as_graded(code, language)[1], 0)

    def test_an_endless_loop_ends_in_a_message(self):
        self.hand_out(f"move_time = '500ms'\nstart_time = '3s'\n{ONE_HEAP}")
        self.visit()
        once = "def choose(stones):\n    while stones == 9:\n        pass\n    return (stones - 1) % 4 or 1\n"
        said, points = self.assert_as_graded(once)
        self.assertEqual(points, 36)
        self.assertIn("At 9, your bot forfeits: it gave no answer within 500ms", said)

        often = "function choose([n]) { while (n > 6); return (n - 1) % 4 || 1; }"
        said, points = self.assert_as_graded(often, "javascript")
        self.assertIn("the check stopped", said)
        self.assertIn("did not load within 3s", self.check("for (;;);", "javascript"))

        self.page.fill("textarea", often)
        self.page.get_by_role("button", name="Check my bot").click()
        self.page.get_by_role("button", name="Stop").click()
        expect(self.page.locator(".news")).to_have_text("The check was stopped.")
        self.assertIn(
            "40 of 40",
            self.check(
                "function choose([n]) { return (n - 1) % 4 || 1; }", "javascript"
            ),
        )

    def test_a_fault_has_its_line_and_printing_stays_text(self):
        self.hand_out(ONE_HEAP)
        self.visit()
        for language, code, phrases in [
            (
                "python",
                "print('<b>石')\ndef choose(stones):\n    return 1 // (stones - 5)",
                ["<b>石", "line 3 of bot.py"],
            ),
            (
                "python",
                "def choose(stones):\n    if stones\n",
                ["SyntaxError", "line 2 of bot.py"],
            ),
            (
                "javascript",
                "console.log('<b>石');\nfunction choose(heaps) {\n  return nothing;\n}",
                ["<b>石", "line 3 of bot.js"],
            ),
            (
                "javascript",
                "console.log(new Map([[1, [NaN]]]));\nconst choose = ([n]) => Math.min(n, 3);",
                ["Map { 1 => [ NaN ] }", "Taking the last stone is illegal"],
            ),
            (
                "javascript",
                "function choose(heaps) {\n  return [0, 1;\n}",
                ["SyntaxError", "line 2 of bot.js"],
            ),
        ]:
            said = self.check(code, language)
            for phrase in phrases:
                self.assertIn(phrase, said)

    def test_what_the_page_cannot_know_it_says(self):
        self.hand_out(ONE_HEAP)
        self.visit()
        for language, code, lack in [
            (
                "python",
                "try:\n    import numpy\nexcept ImportError:\n    pass\n" + RIGHT,
                "numpy",
            ),
            ("javascript", "const fs = require('fs');\nconst choose = () => 1;", "fs"),
            (
                "javascript",
                "const choose = () => process.hrtime()[0];",
                "process.hrtime",
            ),
            (
                "javascript",
                "import fs from 'node:fs'; export const choose = () => 1;",
                "a module that it imports",
            ),
            (
                "python",
                "try:\n    open('q.json')\nexcept OSError:\n    pass\n" + RIGHT,
                "the file q.json",
            ),
            (
                "python",
                "import threading\ntry:\n    threading.Thread().start()\nexcept RuntimeError:\n    pass\n"
                + RIGHT,
                "threads or other processes",
            ),
        ]:
            said = self.check(code, language)
            self.assertIn("This page cannot tell your points", said)
            self.assertIn(f"does not have: {lack}.", said)
        endless = "import functools\n@functools.cache\ndef choose(stones):\n    return choose(stones)"
        self.assertIn("calls go too deep", self.check(endless))
        self.assertIn(
            "the order of a set",
            self.check("def choose(moves):\n    return set(moves).pop()"),
        )
        said = self.check("import copy, dataclasses, pickle\n" + RIGHT)
        self.assertIn("40 of 40", said)
        self.assertIn(
            "change from one check",
            self.check("let n = 0; const choose = () => 1 + (n++ % 3);", "javascript"),
        )

    def test_hints_are_heeded(self):
        for hints, shown, hidden in [
            (
                "all",
                ["At 3 it could win", "Taking 2 wins", "multiple of 4", "Hint"],
                [],
            ),
            ("positions", ["At 3 it could win"], ["Taking 2", "multiple of", "Hint"]),
            ("none", ["33.3%"], ["At 3", "Taking 2", "multiple of", "Hint"]),
        ]:
            self.hand_out(ONE_HEAP, "--hints", hints, "--language=js")
            self.visit()
            said = self.press()
            self.assertEqual(
                [phrase for phrase in shown + hidden if phrase in said], shown
            )

    def test_the_keyboard_checks_and_plays_and_the_code_survives(self):
        self.hand_out(ONE_HEAP, "--language=js")
        page = self.visit()
        page.fill("textarea", "const choose = () => 3 - 1;")
        page.reload()
        self.assertEqual(page.input_value("textarea"), "const choose = () => 3 - 1;")
        page.focus("textarea")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Take 1", exact=True).press("Enter")
        self.assertIn("You take 1. It takes 2.", flat(page.inner_text(".verdict")))

    def test_a_dropped_file_is_opened(self):
        self.hand_out(ONE_HEAP)
        page = self.visit()
        drop = """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        page.evaluate(drop, ["bot.docx", ""])
        expect(page.locator(".news")).to_contain_text("bot.docx was not opened")
        page.evaluate(
            drop,
            [
                "my bot.JS",
                "\ufefffunction choose([n]) {\r\n return (n - 1) % 4 || 1; }",
            ],
        )
        expect(page.locator("select[name=language]")).to_have_value("javascript")
        self.assertIn("40 of 40", self.press())

    def test_loading_shows_progress_and_a_failure_says_what_to_do(self):
        self.hand_out(ONE_HEAP)
        page = self.visit()
        page.get_by_role("button", name="Check my bot").click()
        page.get_by_role("progressbar").wait_for()
        self.hand_out(ONE_HEAP, pyodide=f"{self.pyodide}nowhere")
        self.visit()
        self.assertIn("Python could not be loaded", self.press())

    def test_axe_finds_nothing_and_it_fits_a_phone(self):
        self.hand_out(CLASSIC + PARITY, "--language=js")
        for scheme, screen in [
            ("light", DESK),
            ("dark", PHONE),
            ("light", {"width": 320, "height": 600}),
        ]:
            page = self.visit(screen, color_scheme=scheme)
            self.check("console.log(1);\n" + JAVASCRIPT_BOTS["throwing"], "javascript")
            page.add_script_tag(path=axe_script())
            self.assertEqual(page.evaluate(VIOLATIONS), [])
            self.assertLessEqual(
                page.evaluate("document.documentElement.scrollWidth"), screen["width"]
            )


if __name__ == "__main__":
    unittest.main()
