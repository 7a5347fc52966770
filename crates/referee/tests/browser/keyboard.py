"""A comparison's page, by keyboard alone."""

import unittest

import pages
from playwright.sync_api import expect
from support import PHONE, PageTest

IS_UNCOVERED = """element => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + height - 2) === element;
}"""


def focused(page):
    return page.locator(":focus")


def name_of_focused(page):
    return focused(page).get_attribute("aria-label") or focused(page).inner_text()


class Keyboard(PageTest):
    def press(self, page, key, name):
        page.keyboard.press(key)
        self.assertEqual(name_of_focused(page), name)

    def test_the_map_the_stones_and_the_strip_are_one_tab_stop_each(self):
        page = self.open(pages.of_kind("comparison"))
        for name in [
            "1-4-6: wrong",
            "Play from here",
            "You move first",
            "It moves first",
            "Undo",
            "Hint",
            "Take 1 from A",
            "Previous move",
            "Next move",
            "Watch",
            "Play this line against it",
            "0",
        ]:
            self.press(page, "Tab", name)
        self.press(page, "ArrowRight", "1")

    def test_keys_move_through_the_map_and_it_remembers_the_cell(self):
        page = self.open(pages.of_kind("comparison"))
        page.keyboard.press("Tab")
        for key, name in [
            ("ArrowRight", "1-4-7: wrong"),
            ("ArrowUp", "1-3-7: right"),
            ("ArrowLeft", "1-3-6: right"),
            ("ArrowDown", "1-4-6: wrong"),
            ("PageDown", "2-0-0: right"),
            ("Home", "0-0-2: right"),
            ("End", "3-5-7: right"),
        ]:
            self.press(page, key, name)
            expect(page.locator("#cell")).to_contain_text(f"At {name.split(':')[0]}:")
        self.press(page, "Tab", "Play from here")
        self.press(page, "Shift+Tab", "3-5-7: right")

    def test_the_panel_never_covers_the_focused_cell(self):
        page = self.open(pages.of_kind("comparison"), PHONE)
        page.keyboard.press("Tab")
        page.keyboard.press("Home")
        for _ in range(23):
            page.keyboard.press("ArrowDown")
            self.assertTrue(focused(page).evaluate(IS_UNCOVERED), name_of_focused(page))
        self.assertTrue(name_of_focused(page).startswith("3-5-2"))

    def test_the_panel_never_covers_a_clicked_cell(self):
        page = self.open(pages.of_kind("comparison"), PHONE)
        cell = page.get_by_label("2-4-7:")
        cell.evaluate(
            "cell => scrollBy(0, cell.getBoundingClientRect().bottom - innerHeight + 4)"
        )
        box = cell.bounding_box()
        page.mouse.click(box["x"] + 5, box["y"] + 5)
        expect(page.locator("#cell")).to_contain_text("At 2-4-7:")
        self.assertTrue(cell.evaluate(IS_UNCOVERED))

    def test_the_focus_stays_on_the_board_to_the_end_of_a_game(self):
        page = self.open(pages.printed("compare first.py"))
        page.get_by_label("3-5-7:").focus()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Tab")
        self.press(page, "Enter", "Take 1 from A")
        self.press(page, "ArrowDown", "Take 1 from B")
        self.press(page, "ArrowDown", "Take 1 from C")
        self.press(page, "ArrowRight", "Take 2 from C")
        self.press(page, "Enter", "Take 1 from C")
        while page.locator(".board button").count() > 0:
            page.keyboard.press("Space")
            expect(page.locator(".board:focus-within")).to_be_in_viewport()
        self.press(page, "Shift+Tab", "Hint")

    def test_a_wide_table_can_be_scrolled(self):
        page = self.open(pages.of_kind("large"))
        expect(page.locator(".scroll:has(.heat)")).to_have_attribute("tabindex", "0")
        expect(page.locator(".scroll[tabindex]")).to_have_count(1)


if __name__ == "__main__":
    unittest.main()
