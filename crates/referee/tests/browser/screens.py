"""Every kind of page, from a small phone to a large screen."""

import unittest

import pages
from support import PHONE, PageTest, only_in_chromium

WIDTHS = [320, 360, 480, 640, 641, 700, 768, 850, 1024, 1280, 1920]
OPEN_ALL = "document.querySelectorAll('details').forEach((view) => (view.open = true))"
# The matches of a pattern, in the text of some elements, that lie on more than one line.
BROKEN = """([selector, pattern]) => {
    const broken = new Set();
    for (const element of document.querySelectorAll(selector)) {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker.nextNode()); ) {
            for (const match of node.data.matchAll(new RegExp(pattern, "gu"))) {
                const range = new Range();
                range.setStart(node, match.index);
                range.setEnd(node, match.index + match[0].length);
                if (range.getClientRects().length > 1) broken.add(match[0]);
            }
        }
    }
    return [...broken];
}"""
# A word that is not part of a longer name, such as a file's.
WORD = r"(?<!\S)\p{L}{2,14}(?!\S)"
POSITION = r"\d+(-\d+)+"


class Screens(PageTest):
    def test_no_page_scrolls_sideways_and_no_name_or_position_breaks(self):
        for kind in pages.KINDS:
            page = self.open(pages.of_kind(kind))
            page.evaluate(OPEN_ALL)
            for width in WIDTHS:
                with self.subTest(kind, width=width):
                    page.set_viewport_size({"width": width, "height": 800})
                    self.assertLessEqual(
                        page.evaluate("document.documentElement.scrollWidth"), width
                    )
                    self.assertEqual(
                        page.evaluate(BROKEN, ["table, summary, dt", WORD]), []
                    )
                    self.assertEqual(
                        page.evaluate(BROKEN, ["p, li, dd, td", POSITION]), []
                    )

    def test_the_map_fills_the_width_of_a_phone(self):
        page = self.open(pages.of_kind("comparison"), PHONE)
        self.assertGreaterEqual(
            page.locator(".grids button").first.bounding_box()["width"], 34
        )
        strip = page.locator(".grids .strip").first
        self.assertGreater(strip.bounding_box()["width"], 0.85 * PHONE["width"])
        self.assertEqual(strip.evaluate("box => box.scrollWidth - box.clientWidth"), 0)

    def test_code_is_shown_as_code_and_not_between_backticks(self):
        kinds_with_code = set()
        for kind in pages.KINDS:
            with self.subTest(kind):
                page = self.open(pages.of_kind(kind))
                page.evaluate(OPEN_ALL)
                text = page.locator("body").inner_text().replace(pages.TICKED_NAME, "")
                self.assertEqual(
                    [line for line in text.splitlines() if "`" in line], []
                )
                if page.locator("code").count() > 0:
                    kinds_with_code.add(kind)
        self.assertLessEqual(
            {"events", "folder", "teacher", "feedback"}, kinds_with_code
        )

    @only_in_chromium
    def test_without_scripts_every_move_shows_and_no_control(self):
        page = self.open(pages.of_kind("comparison"), java_script_enabled=False)
        self.assertEqual(
            page.locator(".frame:visible").count(), page.locator(".frame").count()
        )
        self.assertEqual(page.locator("button:not(.grids *):visible").count(), 0)


if __name__ == "__main__":
    unittest.main()
