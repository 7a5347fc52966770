"""Using a handout's page. Node must find the packages pyodide and ace-builds, as by NODE_PATH."""

import functools
import http.server
import json
import subprocess
import tempfile
import threading
from pathlib import Path

from support import DESK, IS_FIREFOX, PageTest, flat

PATIENCE = 90_000
ONE_HEAP = "[[event]]\nname = 'one heap'\nheaps = [21]\nmax_take = 3\npoints = 40\n"
CLASSIC = "[[event]]\nname = 'classic'\npoints = 60\n"
PARITY = "[[event]]\nname = 'parity'\nstones = 13\npoints = 12.5\nmeasure = 'score'\n"
HALF = "[[event]]\nname = 'half'\nheaps = [5, 9]\nmax_take = 'half'\npoints = 7\n"

RIGHT = "def choose(stones):\n    return (stones - 1) % 4 or 1\n"


class Server(http.server.SimpleHTTPRequestHandler):
    """Serves a folder to any origin, as Pyodide's makers do. It can refuse or stall its largest file."""

    def do_GET(self):
        self.server.requests.append(self.path)
        if self.server.trouble is None or not self.path.endswith(".wasm"):
            super().do_GET()
        elif self.server.trouble == "refuses":
            self.send_error(503)
        else:
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
            self.rfile.read()

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_arguments):
        pass


def serve(folder, test_class):
    handler = functools.partial(Server, directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    # A page that is closed drops its downloads.
    server.handle_error = lambda *_arguments: None
    server.requests, server.trouble = [], None
    server.url = f"http://127.0.0.1:{server.server_port}/"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    test_class.addClassCleanup(server.server_close)
    test_class.addClassCleanup(server.shutdown)
    return server


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def package(name):
    """The folder and the version of a package of npm's."""
    manifest = Path(
        run("node", "-p", f"require.resolve('{name}/package.json')").strip()
    )
    return manifest.parent, json.loads(manifest.read_text())["version"]


class CheckerTest(PageTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.pyodide = serve(package("pyodide")[0], cls)
        cls.ace = serve(package("ace-builds")[0] / "src-min-noconflict", cls)
        cls.host = serve(".", cls)

    def hand_out(self, assignment, *flags, has_editor=False):
        """Without the editor, the page falls back to its plain box."""
        self.folder = Path(tempfile.mkdtemp(dir="."))
        self.assignment = self.folder / "lab.toml"
        self.assignment.write_text(assignment)
        self.has_editor = has_editor
        ace = self.ace.url + ("" if has_editor else "nowhere")
        addresses = ["--pyodide", self.pyodide.url, "--ace", ace]
        out = ["--out", self.folder / "out"]
        run("referee", "handout", self.assignment, *out, *addresses, *flags)

    def visit(self, screen=DESK, is_hosted=False, **options):
        """Opens the page in a fresh browser profile."""
        self.close()
        self.context = self.browser.new_context(viewport=screen, **options)
        self.context.set_default_timeout(PATIENCE)
        own = ("file:", "data:", "blob:", "node:", "http://127.0.0.1:")
        self.context.on(
            "request",
            lambda sent: sent.url.startswith(own) or self.mishaps.append(sent.url),
        )
        return self.open_tab(self.folder / "out/check.html", is_hosted)

    def open_tab(self, file, is_hosted=False):
        path = file.resolve().relative_to(Path.cwd())
        self.page = self.context.new_page()
        # Firefox reports the errors of a bot in its worker as the page's own.
        if not IS_FIREFOX:
            self.page.on("pageerror", lambda error: self.mishaps.append(error))
        self.page.goto(
            f"{self.host.url}{path}" if is_hosted else file.resolve().as_uri()
        )
        if self.has_editor:
            self.page.locator(".editor").wait_for()
        return self.page

    def click(self, name):
        self.page.get_by_role("button", name=name).click()

    def open_file(self, name, content):
        (self.folder / name).write_bytes(content)
        self.page.set_input_files("[type=file]", (self.folder / name).resolve())
        self.page.locator(".news", has_text=name).wait_for()
        return self.page.inner_text(".news")

    def press(self):
        """Checks the code that is there, and gives all that the page then says."""
        self.click("Check my bot")
        self.page.get_by_role("button", name="Check my bot").wait_for()
        return flat(self.page.inner_text("#checker"))

    def check(self, code, language="python"):
        file = "bot.py" if language == "python" else "bot.js"
        self.page.select_option("select[name=choice]", file)
        self.page.fill("[name=code]", code)
        return self.press()

    def graded(self, code, name):
        (self.folder / name).write_text(code)
        return self.grade_of(self.folder / name)["points"]

    def grade_of(self, path):
        flags = ["--no-sandbox", "--format=json"]
        return json.loads(run("referee", "grade", path, self.assignment, *flags))[
            "bots"
        ][0]

    def points_shown(self):
        return self.page.evaluate(
            "document.querySelector('.verdict .outcome')?.dataset.points"
        )

    def assert_as_graded(self, code, language="python"):
        said = self.check(code, language)
        self.assertIsNotNone(self.points_shown(), said)
        expected = self.graded(code, "bot.py" if language == "python" else "bot.js")
        self.assertAlmostEqual(float(self.points_shown()), expected, places=9, msg=said)
        return said, expected
