"""Writing, keeping and handing in code in the handout's page."""

import shutil
import unittest

from checker import ONE_HEAP, CheckerTest
from playwright.sync_api import expect
from support import flat, only_in_chromium

RIGHT = "const choose = ([n]) => (n - 1) % 4 || 1;"


class Editor(CheckerTest):
    def code(self, page=None):
        read = "ace.edit(document.querySelector('.editor')).getValue()"
        page = page or self.page
        return (
            page.evaluate(read) if self.has_editor else page.input_value("[name=code]")
        )

    def type_anew(self, text):
        self.page.get_by_role("textbox", name="Your code").focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def test_it_indents_and_the_keyboard_leaves_it_and_plays(self):
        self.hand_out(ONE_HEAP, has_editor=True)
        page = self.visit()
        page.wait_for_selector(".editor .ace_keyword")
        self.type_anew("def choose(stones):\nif stones:\npass")
        self.assertEqual(
            self.code(), "def choose(stones):\n    if stones:\n        pass"
        )
        page.keyboard.press("Home")
        page.keyboard.press("Tab")
        self.assertTrue(self.code().endswith("\n" + " " * 12 + "pass"))
        expect(page.locator(".ace_gutter-cell")).to_have_text(["1", "2", "3"])

        page.select_option("[name=choice]", "bot.js")
        self.type_anew("const choose = n => 3 - 1;")
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Take 1", exact=True).press("Enter")
        self.assertIn("You take 1. It takes 2.", flat(page.inner_text(".verdict")))

    def test_an_error_is_marked_until_the_result_is_stale(self):
        self.hand_out(ONE_HEAP, "--language=js", has_editor=True)
        page = self.visit()
        self.open_file("bot.js", b"function choose(n) {\n  return nothing;\n}")
        self.assertNotIn("has changed", self.press())
        expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("2")
        self.click("line 2 of bot.js")
        page.keyboard.type("x")
        self.assertRegex(self.code(), r"\n *x *return")
        expect(page.locator(".stale")).to_be_visible()
        expect(page.locator(".ace_gutter-cell.ace_error")).to_have_count(0)

    @only_in_chromium
    def test_the_download_earns_the_points_that_the_page_shows(self):
        self.hand_out("[assignment]\nentry = 'nim.js'\n" + ONE_HEAP, "--language=js")
        page = self.visit()
        page.fill("[name=code]", f"// 石\n{RIGHT}")
        self.assertIn("40 of 40 points", self.press())
        with page.expect_download() as saving:
            self.click("Download nim.js")
        file = self.folder / "ann" / saving.value.suggested_filename
        saving.value.save_as(file)
        self.assertEqual((file.name, self.grade_of(file)["points"]), ("nim.js", 40))

    def test_replaced_code_comes_back_even_after_a_reload(self):
        for has_editor in (True, False):
            self.hand_out(ONE_HEAP, "--language=js", has_editor=has_editor)
            page = self.visit()
            starter = self.code()
            self.type_anew("typed")
            self.open_file("one.js", b"opened")
            self.assertEqual(self.code(), "opened")
            self.click("Back to the starter")
            self.assertEqual(self.code(), starter)
            page.close()
            self.open_tab(self.folder / "out/check.html")
            for earlier in ("opened", "typed", "opened"):
                self.click("Restore earlier code")
                self.assertEqual(self.code(), earlier)

    def test_an_older_tab_does_not_overwrite_newer_work(self):
        self.hand_out(ONE_HEAP, "--language=js")
        older = self.visit()
        # This tab misses the news of the other, as one that the browser has frozen does.
        deafen = "(type) => addEventListener(type, (event) => event.stopImmediatePropagation(), true)"
        deaf = self.context.new_page()
        deaf.add_init_script(f"['storage', 'focus'].forEach({deafen})")
        deaf.goto(older.url)
        newer = self.open_tab(self.folder / "out/check.html")
        newer.fill("[name=code]", RIGHT)
        expect(older.locator("[name=code]")).to_have_value(RIGHT)
        self.assertNotEqual(self.code(deaf), RIGHT)
        deaf.locator("[name=code]").press("x")
        expect(deaf.locator("[name=code]")).to_have_value(RIGHT)
        newer.reload()
        self.assertEqual(self.code(newer), RIGHT)

    def test_code_belongs_to_the_assignment_and_not_to_the_address(self):
        self.hand_out(ONE_HEAP.replace("21", "22"), "--language=js")
        other = self.folder / "out/check.html"
        self.hand_out(ONE_HEAP, "--language=js")
        own = self.folder / "out/check.html"
        self.visit(is_hosted=True).fill("[name=code]", RIGHT)
        self.open_tab(own.rename(own.with_name("check (1).html")), is_hosted=True)
        self.assertEqual(self.code(), RIGHT)
        shutil.copy(other, own)
        self.open_tab(own, is_hosted=True)
        self.assertIn("function choose", self.code())


if __name__ == "__main__":
    unittest.main()
