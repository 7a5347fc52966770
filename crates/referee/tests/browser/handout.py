"""What the handout's page tells a student. Node must also find the package axe-core."""

import unittest

from accessibility import SCHEMES, VIOLATIONS, axe_script
from checker import CLASSIC, ONE_HEAP, PARITY, RIGHT, CheckerTest, package, run
from playwright.sync_api import expect
from support import in_one_browser


class Handout(CheckerTest):
    def test_the_tests_have_the_versions_that_students_get(self):
        flags = run("referee", "handout", "--help")
        self.assertIn(f"/v{package('pyodide')[1]}/", flags)
        self.assertIn(f"@{package('ace-builds')[1]}/", flags)

    def test_an_everyday_error_has_its_line_and_its_points(self):
        self.hand_out(ONE_HEAP)
        self.visit()
        for body, error in [
            ("retrun 1", "SyntaxError"),
            ("return stones && 1", "SyntaxError"),
            ("if stone > 3:\n        return 3", "NameError"),
            ("for take in stones:\n        return take", "TypeError"),
            ("while eval('1 +'):\n        pass", "SyntaxError"),
        ]:
            said = self.check(f"def choose(stones):\n    {body}\n")
            for phrase in ["0 of 40 points", error, "line 2 of bot.py"]:
                self.assertIn(phrase, said)

    def test_a_slow_move_is_named_and_leaves_no_total(self):
        self.hand_out(f"move_time = '1500ms'\n{ONE_HEAP}")
        self.visit()
        wait = "for (const end = Date.now() + 1600; n === 19 && Date.now() < end; );"
        said = self.check(
            f"function choose([n]) {{ {wait} return (n - 1) % 4 || 1; }}", "javascript"
        )
        self.assertRegex(
            said, r"cannot tell your points At 19 your bot took .* over the limit"
        )

    def test_python_is_downloaded_once_and_again_only_after_a_failure(self):
        self.hand_out(ONE_HEAP + PARITY)
        self.visit()
        self.addCleanup(setattr, self.pyodide, "trouble", None)
        for self.pyodide.trouble, reason in [
            ("refuses", "503"),
            ("stalls", "nothing arrived"),
        ]:
            self.assertRegex(
                self.press(),
                f"could not be loaded.*{reason}.*Check that you are online",
            )
        self.pyodide.trouble = None
        self.pyodide.requests.clear()
        self.assertIn("one heap: 40 of 40", self.check(RIGHT))
        self.assertEqual(self.pyodide.requests, ["/pyodide.asm.wasm"])

    @in_one_browser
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

        self.page.fill("[name=code]", often)
        self.page.get_by_role("button", name="Check my bot").click()
        first = (
            "At 21, your bot gave no answer within 500ms. It may be in an endless loop."
        )
        expect(self.page.locator(".verdict")).to_contain_text(first, timeout=60_000)
        self.click("Stop")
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
            (
                "python",
                "import asyncio\nasync def think():\n    return 1\ndef choose(stones):\n    return asyncio.run(think())",
                "asyncio",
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
            "the real grading may give other points",
            self.check("let n = 0; const choose = () => 1 + (n++ % 3);", "javascript"),
        )

    @in_one_browser
    def test_hints_are_respected(self):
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

    def test_a_file_is_opened_only_if_the_page_can_check_it(self):
        self.hand_out(ONE_HEAP)
        page = self.visit()
        self.assertIn("cannot run a notebook", self.open_file("lab.ipynb", b"{}"))
        latin = f"GREETING = 'Viel Glück'\n{RIGHT}".encode("cp1252")
        self.assertIn("Save it as UTF-8", self.open_file("old.py", latin))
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
        expect(page.locator("[name=choice]")).to_have_value("bot.js")
        self.assertIn("40 of 40", self.press())

    def test_axe_finds_nothing_and_it_fits_a_phone(self):
        self.hand_out(CLASSIC + PARITY, "--language=js", has_editor=True)
        for scheme, screen in [*SCHEMES, ("light", {"width": 320, "height": 600})]:
            page = self.visit(screen, color_scheme=scheme)
            code = b"console.log('a'); // b\nfunction choose(heaps, { moves }) { return moves[3].slice(); }"
            self.open_file("bot.js", code)
            self.assertIn("line 2 of bot.js", self.press())
            page.add_script_tag(path=axe_script())
            self.assertEqual(page.evaluate(VIOLATIONS), [])
            self.assertLessEqual(
                page.evaluate("document.documentElement.scrollWidth"), screen["width"]
            )


if __name__ == "__main__":
    unittest.main()
