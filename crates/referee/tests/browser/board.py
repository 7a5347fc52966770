"""The map of positions, and the board on which the reader plays."""

import re
import unittest

import pages
from playwright.sync_api import expect
from support import PageTest, only_in_chromium

# In each, the first player can win. With each: the legal takes from each heap at the start.
RULES = {
    "--heaps 3,5,7": [[1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6, 7]],
    "--heaps 6": [[1, 2, 3, 4, 5]],
    "--game parity --stones 11": [[1, 2, 3, 4]],
    "--heaps 13 --takes 1,3,4 --last-stone wins": [[1, 3, 4]],
    "--heaps 13 --takes 1,3,4": [[1, 3, 4]],
    "--heaps 2,5,7 --takes 1,3,4 --last-stone wins": [[1], [1, 3, 4], [1, 3, 4]],
    "--heaps 2,5,6 --takes 1,3,4": [[1], [1, 3, 4], [1, 3, 4]],
    "--heaps 7,9 --takes 2,3 --last-stone wins": [[2, 3], [2, 3]],
    "--heaps 12 --max-take half": [[1, 2, 3, 4, 5, 6]],
    "--heaps 1,4,7 --max-take half --last-stone wins": [[1], [1, 2], [1, 2, 3]],
}


def heaps(page):
    return [int(name.split()[-1]) for name in page.locator(".heap b").all_inner_texts()]


def status(page):
    return page.locator(".status")


def moves_made(page):
    return page.locator("#play li")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def play_out(page, choose_stone):
    """Makes the reader's moves until none is offered."""
    while page.locator(".board button").count() > 0:
        choose_stone().click()


class Board(PageTest):
    def test_it_offers_the_legal_moves_and_its_hints_win_under_any_rules(self):
        for rules, legal in RULES.items():
            with self.subTest(rules):
                page = self.open(pages.printed(f"compare perfect {rules}"))
                offered = [
                    heap.locator("button") for heap in page.locator(".heap").all()
                ]
                self.assertEqual(
                    [list(map(int, o.all_inner_texts())) for o in offered], legal
                )

                def hinted(page=page):
                    click(page, "Hint")
                    return page.locator(".advised").first

                play_out(page, hinted)
                expect(status(page)).to_contain_text("You win!")

                click(page, "It moves first")
                play_out(page, lambda page=page: page.locator(".board button").last)
                expect(status(page)).to_contain_text("It wins.")
                has_stones = sum(heaps(page)) > 0
                self.assertEqual(
                    "No legal move is left" in status(page).inner_text(), has_stones
                )

    def test_one_key_plays_the_line_that_beats_it(self):
        bots = ["pattern", "from_one.py", "gives_up.py", "greedy --heaps 15,15,15"]
        for arguments in [*bots, *(f"random {rules}" for rules in RULES)]:
            with self.subTest(arguments):
                page = self.open(pages.printed(f"compare {arguments}"))
                click(page, "Play this line against it")
                while "To follow the line" in status(page).inner_text():
                    expect(page.locator(".advised")).to_be_focused()
                    page.keyboard.press("Enter")
                expect(status(page)).to_contain_text("You win!")
                expect(status(page)).to_be_in_viewport()
                expect(moves_made(page)).to_have_count(
                    page.locator(".frame").count() - 1
                )

    def test_the_reader_may_leave_the_line(self):
        page = self.open(pages.of_kind("comparison"))
        click(page, "Play this line against it")
        page.locator(".board button:not(.advised)").first.click()
        expect(status(page)).to_contain_text("Your move")

    def test_what_it_took_is_marked_and_can_be_undone(self):
        page = self.open(pages.printed("compare greedy"))
        undo = page.get_by_role("button", name="Undo")
        expect(undo).to_be_disabled()
        click(page, "Take 1 from A")
        self.assertEqual(heaps(page), [2, 5, 0])
        expect(status(page)).to_contain_text("It took 7 from C.")
        expect(page.locator(".heap").nth(2).locator(".taken")).to_have_count(7)
        undo.click()
        self.assertEqual(heaps(page), [3, 5, 7])
        expect(page.locator(".board .taken")).to_have_count(0)
        expect(moves_made(page)).to_have_count(0)
        expect(undo).to_be_focused()

    @only_in_chromium
    def test_a_double_click_and_a_held_key_make_one_move(self):
        page = self.open(pages.printed("compare first.py"))
        page.get_by_label("Take 1 from C").dblclick()
        expect(moves_made(page)).to_have_count(2)
        for _ in range(3):
            page.keyboard.down("Enter")
        expect(moves_made(page)).to_have_count(4)

    def test_a_hint_says_so_if_nothing_wins(self):
        page = self.open(pages.printed("compare perfect --heaps 2,4,6"))
        click(page, "Hint")
        expect(status(page)).to_contain_text("no move wins")
        expect(page.locator(".advised")).to_have_count(0)

    def test_a_large_take_is_chosen_from_a_list(self):
        page = self.open(pages.printed("compare perfect --heaps 300"))
        expect(page.locator(".stone")).to_have_count(40)
        page.get_by_label("A larger take").select_option("299")
        click(page, "Take 299")
        expect(status(page)).to_contain_text("You win!")

    def test_a_game_that_cannot_begin_at_the_start_says_so_and_comes_to_an_end(self):
        page = self.open(pages.of_kind("cut"))
        why = "15-15-15, is too large for this page. So games here begin at 8-8-8"
        expect(page.locator("#play")).to_contain_text(f"The start, {why}.")
        click(page, "You move first")
        self.assertEqual(heaps(page), [8, 8, 8])
        play_out(page, lambda: page.locator(".board button").first)
        expect(status(page)).to_contain_text(re.compile("You win!|It wins."))

    def test_a_position_that_was_not_asked_about_loses_the_game(self):
        page = self.open(pages.of_kind("partial"))
        click(page, "You move first")
        click(page, "Take 7 from C")
        expect(status(page)).to_contain_text("It was not asked about this position")
        expect(status(page)).to_contain_text("You win!")

    def test_fewer_hints_leave_no_board_and_no_map(self):
        for hints, count in [("all", 1), ("positions", 0), ("none", 0)]:
            page = self.open(pages.printed(f"compare first.py --hints {hints}"))
            for part in ["#map", "#play", ".game", "script[type='application/json']"]:
                expect(page.locator(part)).to_have_count(count)


class Map(PageTest):
    def test_a_cell_tells_what_it_does_and_starts_a_game(self):
        page = self.open(pages.of_kind("comparison"))
        expect(page.locator(".grids button")).to_have_count(188)
        page.get_by_label("1-4-7: wrong").click()
        expect(page.locator("#cell")).to_contain_text(
            "It takes 3 from C. What wins is 2"
        )
        click(page, "Play from here")
        self.assertEqual(heaps(page), [1, 4, 4])

    def test_no_game_starts_where_it_was_not_asked(self):
        page = self.open(pages.of_kind("partial"))
        page.get_by_label("0-0-2: unknown").click()
        expect(page.locator("#cell")).to_contain_text("not asked")
        expect(page.get_by_text("Play from here")).to_be_hidden()

    def test_every_cell_with_a_fault_has_its_reason(self):
        for heaps_flag, cells in [("3,5,7", 188), ("15,15,15", 2426)]:
            page = self.open(pages.printed(f"compare from_one.py --heaps {heaps_flag}"))
            texts = page.locator(".grids template").evaluate_all(
                "all => all.map(template => template.content.textContent)"
            )
            reason = "It forfeits (illegal): it answered heap 1"
            self.assertEqual(sum(reason in text for text in texts), cells)

    def test_a_forfeit_in_play_gives_its_reason(self):
        page = self.open(pages.of_kind("faulty"))
        click(page, "It moves first")
        expect(status(page)).to_contain_text(
            "It forfeits (illegal): it answered heap 10, take 1"
        )
        expect(status(page)).to_contain_text("You win!")

    def test_a_cell_that_forfeits_only_sometimes_says_how_often(self):
        page = self.open(
            pages.printed("compare flaky.py --heaps 2,2 --samples 400 --seed 1")
        )
        page.get_by_label("2-2: fault").click()
        text = page.locator("#cell").inner_text()
        share = re.search(
            r"It forfeits in ([\d.]+)% of its answers \(exception\)", text
        )
        self.assertAlmostEqual(float(share[1]), 25, delta=7)
        self.assertRegex(text, r"<img src=x> slipped.*Otherwise it takes 1 from A")


if __name__ == "__main__":
    unittest.main()
