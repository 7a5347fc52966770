"""Checks a page in Chromium: page.py FILE KIND. The tests in cli/formats.rs run it."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright


def lightness(page):
    colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
    return sum(int(part) for part in colour[4:-1].split(",")) / 3


def check_report(page):
    expect(page.locator("img")).to_have_count(0)
    name = "</script><img src=x onerror=alert(1)>"
    expect(page.locator(".bar span").first).to_be_visible()
    expect(page.locator(".heat .won").first).to_be_visible()
    event = page.locator("section").first
    event.get_by_label("Find a bot").fill("onerror")
    view = event.locator("details.bot:visible")
    expect(view).to_have_count(1)
    expect(view.get_by_text("Commonest mistakes")).to_be_visible()
    event.locator(".standings").get_by_role("link", name=name).click()
    page.reload()
    check_stepping(page, page.locator(":target .game"))


def check_stepping(page, game):
    frame, forward = game.locator(".frame:visible"), game.get_by_label("Next move")
    expect(frame.locator("i")).to_have_count(3 + 5 + 7)
    forward.click()
    place = forward.bounding_box()
    expect(frame.locator("i.taken").first).to_be_visible()
    page.keyboard.press("End")
    expect(frame.locator("strong")).to_contain_text("win")
    assert forward.bounding_box() == place
    game.locator("button.blunder").first.click()
    expect(frame).to_contain_text("would have won")


def check_comparison(page):
    """Of `pattern`, which loses every game to an opponent who knows its slip."""
    expect(page.locator(".outcome")).to_contain_text("Accuracy: 98.8%")
    expect(page.locator(".grids button")).to_have_count(188)
    page.get_by_label("1-4-7: wrong").click()
    expect(page.locator("#cell")).to_contain_text("It takes 3 from C. What wins is 2")
    page.get_by_text("Play from here").click()
    page.get_by_label("Take 1 from A").click()
    while (status := page.get_by_role("status").inner_text()).startswith("Your move"):
        names = page.locator(".board b").all_inner_texts()
        small, large = sorted((int(name[2:]), name[0]) for name in names[1:])
        take = large[0] - (small[0] if small[0] > 1 else 1 - small[0])
        page.get_by_label(f"Take {take} from {large[1]}").click()
    assert status == "You win!"
    check_stepping(page, page.locator(".game"))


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
        {"report": check_report, "comparison": check_comparison}[sys.argv[2]](page)
        check_screens(page)
        assert set(events) == {url}, events


main()
