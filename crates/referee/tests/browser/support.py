"""Opens pages from disk, with no network. Each test file is run by cli/browser.rs.

The variable TEST_BROWSER is "chromium", the default, or "firefox".
"""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 800}
IS_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"

only_in_chromium = unittest.skipIf(
    IS_FIREFOX, "Playwright cannot emulate this, or print, in Debian's Firefox"
)
# For slow tests of logic that does not depend on the browser.
in_one_browser = unittest.skipIf(IS_FIREFOX, "Chromium has run it")


def launch(playwright):
    names = (
        ["firefox-esr", "firefox"] if IS_FIREFOX else ["chromium", "chromium-browser"]
    )
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"{names[0]} is not on the PATH"
    if IS_FIREFOX:
        return playwright.firefox.launch(channel="moz-firefox", executable_path=program)
    # Chromium has no sandbox for root.
    return playwright.chromium.launch(
        executable_path=program, chromium_sandbox=os.geteuid() != 0
    )


def flat(text):
    return re.sub(r"\s+", " ", text).strip()


class PageTest(unittest.TestCase):
    """A test also fails if a page's script fails, opens a dialog or fetches anything."""

    @classmethod
    def setUpClass(cls):
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = launch(playwright)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.mishaps = []
        self.context = None

    def tearDown(self):
        self.close()
        self.assertEqual(self.mishaps, [])

    def close(self):
        if self.context:
            self.context.close()

    def open(self, path, screen=DESK, **options):
        """Opens a page in place of the last one."""
        self.close()
        url = Path(path).resolve().as_uri()
        self.context = self.browser.new_context(
            offline=True, viewport=screen, **options
        )
        page = self.context.new_page()
        page.on(
            "request", lambda sent: sent.url == url or self.mishaps.append(sent.url)
        )
        page.on("pageerror", lambda error: self.mishaps.append(error))
        page.on(
            "dialog", lambda dialog: (self.mishaps.append(dialog), dialog.dismiss())
        )
        page.goto(url)
        return page

    def print_text(self, page, *flags):
        """The text of the page's PDF, printed as a browser does it: without backgrounds."""
        page.pdf(path="printed.pdf", format="A4")
        command = ["pdftotext", *flags, "printed.pdf", "-"]
        return subprocess.run(
            command, capture_output=True, encoding="utf-8", check=True
        ).stdout
