"""Pages printed to PDF, without backgrounds."""

import re
import subprocess
import unittest
from collections import Counter

import pages
from support import PageTest, flat

# The width of A4 within the page's margins, in CSS pixels.
SHEET = {"width": 680, "height": 1000}
STICKS_OUT = """() => [...document.querySelectorAll("main *")]
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
    .map((element) => element.outerHTML.slice(0, 80))"""


def without_spaces(text):
    return re.sub(r"\s", "", text)


class Paper(PageTest):
    def test_every_move_of_every_game_is_printed(self):
        for kind in ["comparison", "parity", "events", "replay", "feedback", "class"]:
            with self.subTest(kind):
                page = self.open(pages.of_kind(kind))
                captions = Counter(
                    map(without_spaces, page.locator(".frame p").all_text_contents())
                )
                self.assertGreater(len(captions), 2)
                printed = without_spaces(self.print_text(page, "-raw"))
                missing = [
                    text
                    for text, times in captions.items()
                    if printed.count(text) < times
                ]
                self.assertEqual(missing, [])

    def test_every_cell_of_a_large_cross_table_is_printed(self):
        page = self.open(pages.of_kind("large"))
        rows = [flat(row) for row in page.locator(".heat tbody tr").all_inner_texts()]
        self.assertEqual(len(rows), 41)
        text = flat(self.print_text(page, "-raw"))
        printed = {}
        for number, name, figures in re.findall(
            r"\((\d+)\) (\w+ \w+)((?: -| \d+\.\d)+)", text
        ):
            printed.setdefault(number, [name]).append(figures.strip())
        self.assertEqual([" ".join(parts) for parts in printed.values()], rows)

    def test_nothing_is_wider_than_the_sheet_and_no_control_is_printed(self):
        wide_map = pages.printed("compare greedy --heaps 3,99")
        for path in [*map(pages.of_kind, pages.KINDS), wide_map]:
            with self.subTest(path):
                page = self.open(path, SHEET)
                page.emulate_media(media="print")
                self.assertEqual(page.evaluate(STICKS_OUT), [])
                controls = "input:visible, select:visible, button:not(.grids *):visible"
                self.assertEqual(page.locator(controls).count(), 0)

    def test_a_search_says_on_paper_that_it_left_bots_out(self):
        page = self.open(pages.of_kind("large"))
        page.get_by_label("Find a bot").fill("ann lee")
        self.assertIn("1 of 41 bots matches “ann lee”.", flat(self.print_text(page)))

    def ink(self, page):
        """How many pixels of the printed page are not white."""
        page.pdf(path="ink.pdf", format="A4")
        command = ["pdftoppm", "-gray", "-r", "60", "ink.pdf"]
        pixels = subprocess.run(command, capture_output=True, check=True).stdout
        return len(pixels) - pixels.count(255)

    def test_stones_bars_and_the_key_leave_ink_even_from_a_dark_screen(self):
        for kind, drawings in [
            ("comparison", [".frame i:not(.taken)", ".key .right", ".grids .right"]),
            ("class", [".bar"]),
        ]:
            page = self.open(pages.of_kind(kind), color_scheme="dark")
            for drawing in drawings:
                with self.subTest(drawing):
                    before = self.ink(page)
                    page.add_style_tag(content=f"{drawing} {{ visibility: hidden }}")
                    self.assertLess(self.ink(page), before - 20)
            page.emulate_media(media="print")
            colour = page.evaluate("getComputedStyle(document.body).color")
            self.assertLess(max(map(int, re.findall(r"\d+", colour))), 60)


if __name__ == "__main__":
    unittest.main()
