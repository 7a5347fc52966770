"""A tournament's page: its overview, its search and the views of its bots."""

import re
import unittest

import pages
from playwright.sync_api import expect
from support import PHONE, PageTest


class Tournament(PageTest):
    def test_a_phone_shows_the_search_and_every_winner_on_its_first_screen(self):
        page = self.open(pages.of_kind("events"), PHONE)
        expect(page.get_by_label("Find a bot")).to_be_in_viewport(ratio=1)
        outcomes = page.locator(".overview dd")
        expect(outcomes).to_have_text([re.compile(r"has \d")] * 3)
        expect(outcomes.last).to_be_in_viewport(ratio=1)
        page.get_by_role("link", name="<h1>").click()
        expect(page.get_by_role("heading", name="<h1>")).to_be_in_viewport()

    def test_the_search_narrows_the_standings_whatever_the_spaces_and_accents(self):
        page = self.open(pages.of_kind("large"), PHONE)
        box = page.get_by_label("Find a bot")
        rows = page.locator(".standings tbody tr:visible")
        for wanted in ["chloelee", " Chloé   Lee ", "chloe_lee"]:
            box.fill(wanted)
            expect(rows.get_by_role("link")).to_have_text(["Chloé Lee"])
            expect(rows).to_be_in_viewport()
            expect(page.locator("details:visible .game")).to_be_visible()
        box.fill("ann ")
        expect(page.get_by_role("status")).to_have_text("6 of 41 bots match “ann”.")
        expect(rows).to_have_count(6)
        box.fill("nobody")
        expect(page.get_by_role("status")).to_have_text("No bot matches “nobody”.")
        box.fill("")
        expect(rows).to_have_count(41)
        expect(page.locator("details[open]")).to_have_count(0)

    def test_a_contest_opens_with_its_overall_table(self):
        page = self.open(pages.of_kind("contest"), PHONE)
        rows = page.locator(".standings").first.locator("tbody tr")
        expect(rows.get_by_role("link")).to_have_text(["Søren", "Ann", "Anna"])
        expect(rows.get_by_text("declined: parity")).to_be_in_viewport()

    def test_the_search_opens_an_exact_name_and_finds_a_skipped_bot(self):
        page = self.open(pages.of_kind("contest"))
        box = page.get_by_label("Find a bot")
        box.fill("ann")
        expect(page.get_by_role("status")).to_have_text("2 of 4 bots match “ann”.")
        expect(page.get_by_text("It was skipped:")).to_be_visible()
        expect(page.locator('details[data-bot="Anna"][open]')).to_have_count(0)
        box.fill("soren")
        expect(page.get_by_role("status")).to_have_text("1 of 4 bots matches “soren”.")

    def test_a_link_in_the_standings_works_every_time(self):
        page = self.open(pages.of_kind("large"))
        view = page.locator('details[data-bot="Fatima Lee"]')
        for _ in range(2):
            page.get_by_role("link", name="Fatima Lee").click()
            expect(view.locator(".game")).to_be_in_viewport()
            expect(view.locator("summary")).to_be_focused()
            view.locator("summary").click()
            expect(view.locator(".game")).to_be_hidden()
        page.reload()
        expect(view.locator(".game")).to_be_visible()

    def test_the_view_of_a_failing_bot_gives_its_error(self):
        page = self.open(pages.of_kind("events"))
        for bot, error in [
            ("gives_up", "returned None"),
            ("dies", "exited with status 3"),
            ("broken", "has no function choose"),
        ]:
            page.get_by_label("Find a bot").fill(bot)
            view = page.locator("details:visible").first
            expect(view.get_by_text(error).first).to_be_visible()

    def test_the_interval_can_be_read_without_a_pointer(self):
        page = self.open(pages.of_kind("large"), PHONE)
        row = page.locator(".standings tbody tr").first
        expect(row.get_by_text(re.compile(r"^[\d.]+–[\d.]+$"))).to_be_visible()

    def test_nothing_stands_before_a_sampled_rate(self):
        page = self.open(pages.of_kind("sampled"))
        row = page.locator(".heat tbody tr", has_text="chancy").first
        self.assertRegex(row.inner_text(), r"\s[\d.]+\*")
        expect(page.get_by_text("with an interval is sampled")).to_be_visible()

    def test_names_stay_text(self):
        page = self.open(pages.of_kind("events"))
        expect(page.locator("img")).to_have_count(0)
        event = page.locator("section").first
        expect(event.locator(".outcome")).to_contain_text(pages.TICKED_NAME)
        event.get_by_role("link", name=pages.HOSTILE_NAME).click()
        expect(
            page.locator(":target").get_by_text("Commonest mistakes")
        ).to_be_visible()


if __name__ == "__main__":
    unittest.main()
