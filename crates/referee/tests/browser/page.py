"""Checks a report in Chromium: page.py FILE. The tests in cli/formats.rs run it."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright


def lightness(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return sum(int(part) for part in colour[4:-1].split(",")) / 3


def check_content(page):
    expect(page.locator("img")).to_have_count(0)
    names = page.locator(".standings").first.locator("tbody th").all_inner_texts()
    assert "</script><img src=x onerror=alert(1)>" in names, names
    expect(page.locator(".bar span").first).to_be_visible()
    expect(page.locator(".heat .won").first).to_be_visible()
    expect(page.get_by_text("Commonest mistakes").first).to_be_visible()


def check_stepping(page):
    game = page.locator(".game").first
    frame = game.locator(".frame:visible")
    expect(frame.locator("i")).to_have_count(3 + 5 + 7)
    while not game.evaluate("game => game === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(frame.locator("i.taken").first).to_be_visible()
    page.keyboard.press("End")
    expect(frame.locator("strong")).to_contain_text("wins")
    game.locator("button.blunder").first.click()
    expect(frame).to_contain_text("would have won")


def check_screens(page):
    assert lightness(page) > 200
    page.emulate_media(color_scheme="dark")
    assert lightness(page) < 50
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def main():
    url = Path(sys.argv[1]).resolve().as_uri()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Chromium is not on the PATH"
    with sync_playwright() as playwright:
        # Chromium has no sandbox for root.
        browser = playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_context(offline=True, color_scheme="light").new_page()
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.on("dialog", lambda dialog: (events.append(dialog), dialog.dismiss()))
        page.goto(url)
        check_content(page)
        check_stepping(page)
        check_screens(page)
        assert events == [url], events


main()
