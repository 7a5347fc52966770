"""The handout's page gives the points of `grade`."""

import unittest
from pathlib import Path

import tomllib
from checker import HALF, ONE_HEAP, PARITY, RIGHT, CheckerTest
from support import IS_FIREFOX, in_one_browser

TABLE = tomllib.loads((Path(__file__).parent / "../bots/table.toml").read_text("utf-8"))
SMALL = "[[event]]\nname = 'small'\nheaps = [1, 3, 4]\npoints = 60\n"
PYTHON_BOTS = {
    "wrong": "def choose(heaps):\n    return heaps.index(max(heaps)), 1\n",
    "random": "import random\ndef choose(heaps, moves):\n    return random.choice(moves)\n",
    "seeded": "def choose(moves, rng, seed, options):\n    return moves[(seed + rng.randrange(options['k'])) % len(moves)]\n",
    "last move": "def choose(moves, last_move):\n    return last_move if last_move in moves else moves[-1]\n",
    "raising": "def choose(heaps, moves):\n    return moves[3]\n",
    "illegal": "def choose(heaps):\n    return {'leave': [0] * len(heaps)} if heaps[0] % 2 else (-1, 2)\n",
    "game on import": "def choose(moves):\n    return moves[0]\nwhile True:\n    input()\n",
    "no function": "def other(heaps):\n    pass\n",
}
JAVASCRIPT_BOTS = {
    "wrong": "function choose(heaps) { return [heaps.indexOf(Math.max(...heaps)), 1]; }",
    "random": "const choose = (heaps, { moves }) => moves[Math.floor(Math.random() * moves.length)];"
    "function chooseParity(stones) { return 1 + Math.floor(Math.random() * Math.min(stones, 4)); }",
    "module": "export async function choose(heaps, { moves, seed, options }) { return moves[(seed + options.k) % moves.length]; }",
    "last move": "module.exports = (heaps, { moves, lastMove }) => moves[(lastMove?.[1] ?? 0) % moves.length];",
    "throwing": "function choose(heaps, { moves }) { return moves[3].slice(); }",
    "number": "function choose(n) { return (n - 1) % 4 || 1; }",
    "reads input": "const choose = (heaps, { moves }) => moves.at(-1); process.stdin.on('data', () => {});",
    "broken": "function choose(heaps) { return [0, 1; }",
}

# A reference solution that has two moves at some positions, and forfeits at one.
REFERENCE = """import random
def choose(stones):
    return None if stones == 6 else (stones - 1) % 4 or random.choice([1, 1, 2])
"""
# Each has the game of ONE_HEAP.
MEASURES = [
    "",
    "openings = [[13], [20]]",
    "measure = 'accuracy'\nfull_at = 0.99",
    "measure = 'win_rate'",
    "measure = 'win_rate'\nagainst = 'perfect'\nfull_at = 0.5",
    "measure = 'win_rate'\nagainst = '../reference.py'",
    "measure = 'agreement'",
    "measure = 'agreement'\nagainst = '../reference.py'",
]


def parts(measures):
    named = (ONE_HEAP.replace("one heap", f"part {number}") for number in range(99))
    return "".join(f"{part}{keys}\n" for part, keys in zip(named, measures))


def slip(case, language):
    return TABLE["slip_frame"][language].replace("CONDITION", case[language])


def for_python(cases):
    """Starting Python is most of these tests' time, so Firefox gets only the last case."""
    return list(cases)[-1:] if IS_FIREFOX else cases


class Points(CheckerTest):
    def setUp(self):
        super().setUp()
        Path("reference.py").write_text(REFERENCE)

    def test_each_answer_of_the_table(self):
        self.hand_out(
            "[assignment]\nmeasure = 'accuracy'\noptions = { depth = 4 }\n" + SMALL
        )
        self.visit()
        for language, cases in [
            ("javascript", TABLE["answer"]),
            ("python", for_python(TABLE["answer"])),
        ]:
            for case in cases:
                with self.subTest(case["what"], language=language):
                    code = TABLE["frame"][language].replace("BODY", case[language])
                    self.assert_as_graded(code, language)

    def test_each_slip_of_the_table_under_every_measure(self):
        self.hand_out("seed = 5\n" + parts(MEASURES))
        self.visit()
        all_points = set()
        for case in TABLE["slip"]:
            with self.subTest(case["what"]):
                all_points.add(
                    self.assert_as_graded(slip(case, "javascript"), "javascript")[1]
                )
        self.assertEqual(len(all_points), len(TABLE["slip"]))

    def test_each_slip_of_the_table_in_python(self):
        self.hand_out("seed = 5\n" + parts(MEASURES[:1]))
        self.visit()
        # The last slip needs 16 processes.
        for case in for_python(TABLE["slip"][:-1]):
            with self.subTest(case["what"]):
                self.assertTrue(0 < self.assert_as_graded(slip(case, "python"))[1] < 40)

    @in_one_browser
    def test_other_numbers_of_samples(self):
        for samples in (1, 5, 20):
            self.hand_out(
                f"[assignment]\nsamples = {samples}\n" + parts(MEASURES[:4:3])
            )
            self.visit()
            for case in TABLE["slip"][2:6]:
                with self.subTest(case["what"], samples=samples):
                    self.assert_as_graded(slip(case, "javascript"), "javascript")

    @in_one_browser
    def test_a_hang_that_comes_with_few_seeds(self):
        self.hand_out("move_time = '200ms'\n" + parts(MEASURES[2:3]))
        self.visit()
        code = """function choose([n]) {
          if (n === 6 && Math.random() < 0.15) for (;;);
          return [0, (n - 1) % 4 || 1];
        }"""
        self.assertTrue(38 < self.assert_as_graded(code, "javascript")[1] < 40)

    def test_a_hidden_part_is_left_out(self):
        secret = (
            "[[event]]\nname = 'secret'\nheaps = [4711]\npoints = 10\nhidden = true\n"
        )
        self.hand_out(ONE_HEAP + secret)
        self.visit()
        self.assertNotIn("4711", (self.folder / "out/check.html").read_text("utf-8"))
        said = self.check(slip(TABLE["slip"][0], "javascript"), "javascript")
        self.assertIn("of 40 points, not counting 10 in hidden parts", said)
        self.graded(slip(TABLE["slip"][0], "javascript"), "bot.js")
        shown = self.grade_of(self.folder / "bot.js")["parts"][0]["points"]
        self.assertAlmostEqual(float(self.points_shown()), shown)

    def test_each_part_is_played_by_its_own_file(self):
        self.hand_out(
            parts(["entry = 'lab/a.js'", "entry = 'lab/b.js'"]), "--language=js"
        )
        page = self.visit()
        self.assertEqual(
            page.locator("option").all_inner_texts(), ["lab/a.js", "lab/b.js"]
        )
        page.fill("[name=code]", "const choose = ([n]) => (n - 1) % 4 || 1;")
        said = self.press()
        self.assertIn("part 0: 40 of 40 points", said)
        self.assertRegex(said, r"part 1: 0[.0-9]* of 40 points")
        self.assertIn("Hand in lab/a.js and lab/b.js.", said)

    def test_an_opponent_who_always_wins_is_named(self):
        self.hand_out(ONE_HEAP)
        self.visit()
        beaten = "An opponent who knows your bot wins every game."
        for condition, is_beaten in [("n === 7", True), ("false", False)]:
            code = f"const choose = ([n]) => [0, {condition} ? 1 : (n - 1) % 4 || 1];"
            self.assertEqual(beaten in self.check(code, "javascript"), is_beaten)

    @in_one_browser
    def test_weak_and_broken_bots_in_several_games(self):
        top = "seed = 5\n[assignment]\noptions = { k = 7 }\nfault_penalty = 0.2\n"
        # These bots are too weak for scores that would tell them apart.
        top += "measure = 'accuracy'\n"
        for language, bots, parts in [
            ("python", PYTHON_BOTS, PARITY + SMALL),
            ("javascript", JAVASCRIPT_BOTS, SMALL + PARITY + HALF + ONE_HEAP),
        ]:
            self.hand_out(top + parts)
            self.visit()
            all_points = set()
            for kind, code in bots.items():
                with self.subTest(kind, language=language):
                    all_points.add(self.assert_as_graded(code, language)[1])
            self.assertGreaterEqual(len(all_points), len(bots) - 2)

    @in_one_browser
    def test_a_function_is_called_as_grade_calls_it(self):
        for function, language, code in [
            ("f", "python", "def f(m, n):\n    return (n - 1) % (m + 1) or 1"),
            (
                "f",
                "python",
                "def f(n, turn=1):\n    return {str(k): (k - turn) % 4 or 1 for k in range(22)}.get(str(n), 1)",
            ),
            (
                "f(max_take, stones)",
                "python",
                "def f(stones, max_take):\n    return (max_take - 1) % (stones + 1) or 1",
            ),
            ("f", "javascript", "const f = (m, n) => (n - 1) % (m + 1) || 1;"),
            (
                "f(moves, heaps)",
                "javascript",
                "const f = (a, [n]) => a[((n - 1) % 4 || 1) - 1];",
            ),
        ]:
            with self.subTest(code):
                self.hand_out(f"[assignment]\nfunction = '{function}'\n{ONE_HEAP}")
                self.visit()
                self.assertEqual(
                    self.assert_as_graded(code, language)[1],
                    self.graded(RIGHT, "bot.py"),
                )

    @in_one_browser
    def test_a_named_function_and_an_adapter(self):
        self.hand_out(f"[assignment]\nfunction = 'computer_move'\n{ONE_HEAP}")
        self.visit(is_hosted=True)
        self.assertIn("def computer_move(", self.page.input_value("[name=code]"))
        named = "def computer_move(n, m):\n    return (n - 1) % (m + 1) or 1\n"
        said, points = self.assert_as_graded(named)
        self.assertEqual(points, 40)
        self.assertIn("Your bot makes no mistake", said)

        for language, name, adapter, code in [
            (
                "python",
                "adapter.py",
                "import submission\ndef choose(stones):\n    return {'leave': submission.after(stones)}",
                "def after(n):\n    return n - 2",
            ),
            (
                "javascript",
                "adapter.js",
                "function choose(heaps) { return { leave: submission.after(heaps[0]) }; }",
                "function after(n) { return n - 2; }",
            ),
        ]:
            Path(name).write_text(adapter)
            self.hand_out(f"[assignment]\nadapter = '../{name}'\n{ONE_HEAP}")
            self.visit()
            self.assertGreater(self.assert_as_graded(code, language)[1], 0)


if __name__ == "__main__":
    unittest.main()
