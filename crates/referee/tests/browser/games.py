"""Games to step through."""

import re
import unittest

import pages
from playwright.sync_api import expect
from support import PageTest

LONG_GAME = (
    "--bot perfect --bot greedy --heaps 2000 --max-take 2 --last-stone wins --games 2"
)


def shown_frame(game):
    return game.locator(".frame:visible")


class Stepping(PageTest):
    def test_the_controls_stay_in_place_while_the_stones_go(self):
        page = self.open(pages.of_kind("comparison"))
        game = page.locator(".game")
        forward = game.get_by_label("Next move")
        expect(shown_frame(game).locator("i")).to_have_count(3 + 5 + 7)
        forward.click()
        place = forward.bounding_box()
        expect(shown_frame(game).locator("i.taken")).to_have_count(1)
        page.keyboard.press("End")
        expect(shown_frame(game).locator("i:not(.taken)")).to_have_count(1)
        self.assertEqual(forward.bounding_box(), place)

    def test_the_line_marks_only_the_losing_move_and_goes_on_to_the_win(self):
        # To be led to its slip, `pattern` must first be given a won position.
        game = self.open(pages.printed("compare pattern --heaps 2,4,7")).locator(
            ".game"
        )
        expect(game.locator(".frame", has_text="gives pattern a chance")).to_have_count(
            1
        )
        expect(game.locator(".frame.blunder")).to_have_count(1)
        game.locator("button.blunder").click()
        expect(shown_frame(game)).to_contain_text(
            re.compile("pattern takes .* would have won")
        )
        expect(game.locator(".frame").last).to_contain_text("its opponent wins.")

    def test_one_button_plays_a_game_to_its_end(self):
        page = self.open(pages.of_kind("comparison"))
        page.clock.install()
        game = page.locator(".game")
        game.get_by_role("button", name="Watch").click()
        expect(game.get_by_role("button", name="Pause")).to_be_visible()
        page.clock.run_for(60_000)
        expect(shown_frame(game)).to_contain_text("its opponent wins.")
        expect(game.get_by_role("button", name="Watch")).to_be_visible()

    def test_a_cut_game_shows_its_deciding_move_and_its_end(self):
        page = self.open(pages.replayed(LONG_GAME.replace("2000", "1999"), "--blunder"))
        game = page.locator(".game")
        expect(game).to_contain_text("greedy threw the game away at move 1.")
        expect(game).to_contain_text(
            "Of its 1,332 moves, only 1 to 150 and 1,283 to 1,332 are"
        )
        expect(
            game.locator(".frame", has_text="skips to after move 1,282")
        ).to_have_count(1)
        game.get_by_label("Next move").press("End")
        expect(shown_frame(game).locator("dd b")).to_have_text("0")
        expect(shown_frame(game)).to_contain_text("perfect wins.")

    def test_the_strip_of_moves_follows_the_board(self):
        page = self.open(pages.replayed(LONG_GAME, "--limit 1"))
        forward = page.get_by_label("Next move")
        for key in ["End", "Home"]:
            forward.press(key)
            expect(page.locator('.marks [aria-current="true"]')).to_be_in_viewport(
                ratio=1
            )
        expect(page.locator(".marks button").last).not_to_be_in_viewport()

    def test_a_game_that_ends_with_stones_left_says_why(self):
        rules = "--heaps 9,9 --takes 2,3 --last-stone wins"
        page = self.open(
            pages.replayed(f"--bot random --bot greedy {rules} --games 20", "--all")
        )
        endings = set()
        for game in page.locator(".game").all():
            last = game.locator(".frame").last
            has_stones = last.locator("i:not(.taken)").count() > 0
            self.assertEqual("No legal move is left" in last.text_content(), has_stones)
            endings.add(has_stones)
        self.assertEqual(endings, {True, False})


class LostGames(PageTest):
    def lost_game(self, bot):
        run = "run --bot a=perfect --bot b=perfect --bot random --bot gives_up.py --seed 1"
        page = self.open(pages.printed(f"{run} --games 20"))
        return page.locator(f'details[data-bot="{bot}"] .game')

    def test_a_bot_is_shown_its_own_error(self):
        game = self.lost_game("random")
        expect(game).to_contain_text("random threw the game away at move")
        expect(game.locator(".frame.blunder")).to_have_text(
            re.compile(": random takes")
        )

    def test_a_bot_without_error_is_told_that_the_opening_was_lost(self):
        game = self.lost_game("a")
        expect(game).to_contain_text(
            "a made no mistake: the opening was lost for it already"
        )
        expect(game.locator(".blunder")).to_have_count(0)


if __name__ == "__main__":
    unittest.main()
