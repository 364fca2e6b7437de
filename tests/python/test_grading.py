"""What test_term.py leaves out and needs a kernel: awkward code, the release, nbgrader's recipe."""

import csv
import os
import shutil
import signal
import subprocess
import unittest
from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell
from support import BOARDWORK, CHECK, ROOT, boardwork, scratch
from test_term import FACING, ONE, solutions, tagged

FOUR = "04-permutations.ipynb"
PAIRS = "fn legal_pairs(files: usize, ranks: usize) -> Vec<(usize, usize)> "
WITHOUT = """fn without(word: &str, position: usize) -> String {
    word.chars().take(position).chain(word.chars().skip(position + 1)).collect()
}"""


def released(lesson):
    """The lesson as it was when each check had a cell of its own."""
    command = ["git", "show", f"8ec4b45:notebooks/{lesson}"]
    return nbformat.reads(subprocess.check_output(command, cwd=ROOT).decode(), 4)


def answered(notebook, *answers):
    """Puts each answer in place of its exercise's text, check and all."""
    for cell, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
        cell.source = answer
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Grading(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(scratch())
        self.right = solutions(ONE)

    def test_only_right_answers_earn_marks_and_an_interruption_loses_none(self):
        right = self.right
        lenient = f'{FACING}{{ true }}\n{CHECK}\ncheck::cases("n", [1], |_| Ok(()))'
        helped = (
            FACING + '{ eprintln!("hm"); let legal_pairs = file(black); legal_pairs == file(red) }'
        )
        helper = "use std::ops::Rem;\nfn file(point: usize) -> usize { point.rem(3) }"
        # The exercises are worth 1 and 2. The last of each student's is a cell at the top.
        students = {
            "edits-checks": ([lenient, right[1] + CHECK], "", "2"),
            "endless": ([FACING + "{ loop {} }", right[1]], "loop { std::thread::park(); };", "2"),
            "helped": ([helped, "use std::colections::X;\n" + PAIRS + "{ oops }"], helper, "1"),
            "overflows": ([FACING + "{ !face_each_other(red, black + 1) }", right[1]], "", "2"),
            "stale": ([FACING + "{ blak }", right[1]], right[0], "2"),
        }
        handed_in, out = self.folder / "in", self.folder / "out"
        for name, (answers, extra, _) in students.items():
            notebook = answered(nbformat.read(ROOT / "notebooks" / ONE, 4), *answers)
            notebook.cells.insert(0, new_code_cell(extra))
            save(notebook, handed_in / name / ONE)
        notebook = answered(released(FOUR), WITHOUT, *solutions(FOUR)[1:])
        notebook.cells.remove(tagged(notebook, "check")[-1])
        save(notebook, handed_in / "with-the-release" / FOUR)

        if os.name != "nt":
            command = [BOARDWORK, "grade", handed_in, out]
            # A shell's background job would pass on that it ignores Ctrl-C.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as first:
                next(line for line in first.stderr if line.startswith("[1/6]"))
                first.send_signal(signal.SIGINT)
                self.assertIn("Run the same command", first.stderr.read())
            self.assertEqual(first.returncode, 130)
            self.assertEqual([path.name for path in out.iterdir()], ["unfinished-marking"])
            self.assertTrue(list(out.glob("*/*.json")))
        boardwork("grade", handed_in, out)

        marks = {row["student"]: row["subtotal"] for row in rows_of(out / "marks.csv")}
        expected = {name: points for name, (*_, points) in students.items()}
        self.assertEqual(marks, {**expected, "with-the-release": "4"})
        with self.assertRaisesRegex(AssertionError, "already exists"):
            boardwork("grade", handed_in, out)

    def test_nbgraders_own_recipe_survives_a_copied_cell(self):
        boardwork("handout", self.folder / "handout", "--lessons", "01")
        grading = self.folder / "grading"
        sources = {"new": nbformat.read(self.folder / "handout/notebooks" / ONE, 4)}
        sources["old"] = released(ONE)
        for week, notebook in sources.items():
            # The other cells would take most of the time, and earn nothing.
            first = next(cell for cell in notebook.cells if cell.cell_type == "code")
            notebook.cells = [first, *(c for c in notebook.cells if "nbgrader" in c.metadata)]
            save(notebook, grading / "source" / week / ONE)
            answered(notebook, FACING + "{ true }", self.right[1])
            notebook.cells += [
                new_code_cell(cell.source, metadata=deepcopy(cell.metadata))
                for cell in notebook.cells[-2:]
            ]
            save(notebook, grading / "submitted/ada" / week / ONE)
        shutil.rmtree(self.folder / "handout")

        root = f"--CourseDirectory.root={grading}"
        for week in sources:
            boardwork("nbgrader", "generate_assignment", week, root)
            boardwork("nbgrader", "autograde", week, root)
        boardwork("nbgrader", "export", "--to", grading / "marks.csv", root)

        marks = [(row["score"], row["max_score"]) for row in rows_of(grading / "marks.csv")]
        self.assertEqual(marks, [("2.0", "3.0")] * 2)
        release = nbformat.read(grading / "release/new" / ONE, 4)
        self.assertFalse([cell for cell in release.cells if cell.source.startswith("check::")])
