"""axe-core on every kind of page. Node must find that package, as by NODE_PATH."""

import subprocess
import unittest

import pages
from support import DESK, IS_FIREFOX, PHONE, PageTest

VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}\\n${nodes[0].failureSummary}`);
}"""
# These have thousands of cells, which take long to check. Smaller pages have the same markup.
LARGE_KINDS = ["large", "cut"]
# Playwright cannot make Debian's Firefox prefer dark colours.
SCHEMES = [("light", DESK)] + ([] if IS_FIREFOX else [("dark", DESK), ("light", PHONE)])


def axe_script():
    command = ["node", "-p", "require.resolve('axe-core/axe.min.js')"]
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.strip()


def use(page):
    """Brings out what only shows in use."""
    page.evaluate(
        "document.querySelectorAll('details').forEach((view) => (view.open = true))"
    )
    for selector in [
        ".marks .blunder",
        "[data-start=bot]",
        "[data-hint]",
        ".grids button",
    ]:
        page.evaluate("selector => document.querySelector(selector)?.click()", selector)


class Accessibility(PageTest):
    def test_axe_finds_nothing_in_light_or_dark(self):
        script = axe_script()
        for kind in (kind for kind in pages.KINDS if kind not in LARGE_KINDS):
            for scheme, screen in SCHEMES:
                with self.subTest(kind, scheme=scheme, width=screen["width"]):
                    page = self.open(pages.of_kind(kind), screen, color_scheme=scheme)
                    use(page)
                    page.add_script_tag(path=script)
                    self.assertEqual(page.evaluate(VIOLATIONS), [])
                    paper = page.evaluate(
                        "getComputedStyle(document.body).backgroundColor"
                    )
                    red = int(paper.removeprefix("rgb(").split(",")[0])
                    self.assertEqual(red < 128, scheme == "dark")

    def test_axe_does_find_a_flaw(self):
        page = self.open(pages.of_kind("folder"))
        page.add_style_tag(content="p { color: #ddd }")
        page.add_script_tag(path=axe_script())
        self.assertIn("color-contrast", " ".join(page.evaluate(VIOLATIONS)))


if __name__ == "__main__":
    unittest.main()
