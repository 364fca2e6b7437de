"""What the relay does to a cell."""

import os
import random
import re
import unittest
from unittest.mock import patch

from boardwork.kernel import crate
from boardwork.kernel.edits import History, identity
from boardwork.notebook import lessons, rust
from support import CHECK, ROOT, scratch

CELL = f"fn helper() {{}}\nfn answer() {{ helper() }}\n\n{CHECK}\ncheck::it(answer)"


class Edits(unittest.TestCase):
    def test_only_the_cell_that_defined_a_function_can_lose_it(self):
        history, without = History(), CELL.replace("fn helper() {}", "")
        history.note_success(CELL, "one")
        self.assertIn("helper", rust.declared(history.prepared(without, "one")))
        self.assertEqual(history.prepared(without, "two"), without)
        history.note_success("fn helper() {}", "three")
        self.assertEqual(history.prepared(without, "one"), without)

    def test_only_unwatched_functions_beside_a_check_are_counted(self):
        sent = History().prepared(f"#[watch]\n{CELL}", "one", is_counted=True)
        self.assertEqual(sent, f"#[watch]\n{CELL}".replace("fn answer", rust.COUNTED + "fn answer"))
        helper = "fn pick(any: &mut check::Any) {}"
        self.assertEqual(History().prepared(helper, "two", is_counted=True), helper)

    def test_the_shared_build_stands_in_for_a_crate_only_while_it_is_the_same(self):
        folder = self.enterContext(scratch())
        for copy in ("shared", "mine"):
            (folder / copy / "src").mkdir(parents=True)
            (folder / copy / "src/lib.rs").write_text("// The crate.")
        self.enterContext(patch.dict(os.environ))
        self.enterContext(patch.object(crate, "SHARED", str(folder / "shared")))
        line = f':dep boardwork = {{ path = "{folder / "mine"}" }}'
        self.assertEqual(crate.loaded(line), line.replace("mine", "shared"))
        (folder / "mine/src/lib.rs").write_text("// An edited crate.")
        for unchanged in (line, ':dep boardwork = "0.1"', line.replace("mine", "missing")):
            self.assertEqual(crate.loaded(unchanged), unchanged)

    def test_no_text_stops_the_relay(self):
        pieces = [
            *"{}()[];,!#:*&<>'\"\n将",
            "fn f",
            "impl A",
            "use a::",
            "thread_local!",
            "static S",
        ]
        pieces += [
            "macro_rules! m",
            "check::it(f)",
            "pub ",
            "self",
            "//",
            "/*",
            " for ",
            ":clear\n",
        ]
        history, rng = History(), random.Random(2)
        for _ in range(5000):
            code = " ".join(rng.choices(pieces, k=rng.randrange(12)))
            cell = identity(code, rng.choice([None, "one", "two"]))
            self.assertGreaterEqual(len(history.prepared(code, cell, True)), len(code))
            history.note_success(code, cell)

    def test_the_lessons_pass_unchanged_and_no_damage_moves_a_line(self):
        history, rng = History(), random.Random(1)
        for lesson in lessons.read_all(ROOT / "notebooks").values():
            for code in (cell.source for cell in lesson.cells if cell.is_code):
                self.assertEqual(
                    re.sub(r"fn cell_\w+\(\) {} ", "", history.prepared(code, code)), code
                )
                for _ in range(40 if CHECK in code else 1):
                    start, stop = sorted(rng.choices(range(len(code) + 1), k=2))
                    typed = rng.choice(
                        ["", "\n", "将", "\ud800", "}", '"', "\nf(1)\n", "\n:vars\n"]
                    )
                    damaged = code[:start] + typed + code[rng.choice([start, stop]) :]
                    sent = history.prepared(damaged, damaged)
                    self.assertEqual(sent.count("\n"), damaged.count("\n"))
