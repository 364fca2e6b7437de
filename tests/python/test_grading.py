"""The command's side of marking: downloads, interruptions, stored formats, nbgrader's recipe."""

import csv
import os
import shutil
import signal
import subprocess
import unittest
from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from support import BOARDWORK, CHECK, ROOT, boardwork, scratch
from test_downloads import pack, row_of
from test_term import FACING, ONE, TWO, solutions, tagged

FOUR = "04-permutations.ipynb"
PAIRS = "fn legal_pairs(files: usize, ranks: usize) -> Vec<(usize, usize)> "
WITHOUT = """fn without(word: &str, position: usize) -> String {
    word.chars().take(position).chain(word.chars().skip(position + 1)).collect()
}"""


def released(lesson, commit="8ec4b45"):
    """In format 1, each check has a cell of its own."""
    command = ["git", "show", f"{commit}:notebooks/{lesson}"]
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
        save(notebook, handed_in / "with-format-1" / FOUR)
        notebook = answered(released(FOUR, "5899aa1"), *solutions(FOUR))
        save(notebook, handed_in / "with-format-2" / FOUR)
        notebook = answered(released(FOUR, "0faf432"), *solutions(FOUR))
        save(notebook, handed_in / "with-format-3" / FOUR)

        if os.name != "nt":
            command = [BOARDWORK, "grade", handed_in, out]
            # A shell's background job would pass on that it ignores Ctrl-C.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True) as first:
                next(line for line in first.stderr if line.startswith("[1/8]"))
                first.send_signal(signal.SIGINT)
                self.assertIn("Run the same command", first.stderr.read())
            self.assertEqual(first.returncode, 130)
            self.assertEqual([path.name for path in out.iterdir()], ["unfinished-marking"])
            self.assertTrue(list(out.glob("*/*.json")))
        boardwork("grade", handed_in, out)

        marks = {row["student"]: row["subtotal"] for row in rows_of(out / "marks.csv")}
        expected = {name: points for name, (*_, points) in students.items()}
        self.assertEqual(
            marks, expected | {f"with-format-{n}": p for n, p in zip("123", "455", strict=True)}
        )
        with self.assertRaisesRegex(AssertionError, "already exists"):
            boardwork("grade", handed_in, out)

    def test_no_total_depends_on_what_another_student_hands_in(self):
        def totals(name, *flags):
            boardwork("grade", self.folder / "in", out := self.folder / name, *flags)
            return {r["student"]: (r["total"], r["out_of"]) for r in rows_of(out / "marks.csv")}

        one, two = (nbformat.read(ROOT / "notebooks" / name, 4) for name in (ONE, TWO))
        for name in ("ada", "bob"):
            save(answered(one, *self.right), self.folder / "in" / name / ONE)
        save(two, self.folder / "in/bob" / TWO)
        save(new_notebook(cells=[new_code_cell("1 + 1")]), self.folder / "in/bob/Untitled.ipynb")
        alone = totals("alone")
        self.assertEqual(alone, {"ada": ("3", "3"), "bob": ("3", "3")})
        self.assertNotIn('not-marked"', (self.folder / "alone/report.html").read_text("utf-8"))
        save(answered(two, *solutions(TWO)), self.folder / "in/cy" / TWO)
        self.assertEqual(totals("together"), alone | {"cy": ("4", "4")})
        named = totals("named", "--lessons", "01,02")
        self.assertEqual(named, {"ada": ("", "7"), "bob": ("3", "7"), "cy": ("", "7")})

        (sheet := self.folder / "list.csv").write_text("Name,Mark (out of 10)\nAda,\nCy,\n")
        with self.assertRaisesRegex(AssertionError, "different lessons.*--lessons"):
            totals("scaled", "--sheet", sheet, "--column", "Mark")
        self.assertFalse((self.folder / "scaled").exists())

    def test_a_class_gets_the_same_marks_however_it_is_packed(self):
        wrong = FACING + "{ true }"
        work = {"Ada Lovelace": self.right, "张伟": [wrong, self.right[1]], "Bo": self.right[:1]}
        students = []
        for number, (name, answers) in enumerate(work.items(), start=101):
            notebook = answered(nbformat.read(ROOT / "notebooks" / ONE, 4), *answers)
            students.append((name, str(number), {ONE: nbformat.writes(notebook).encode()}))
        # test_downloads.py reads the rest, without marking them.
        layouts = ["folders unpacked", "canvas down", "moodle windows", "blackboard zipped"]
        for layout in [*layouts, "canvas inside"]:
            handed_in = pack(layout, students, folder := self.folder / layout)
            boardwork("grade", handed_in, folder / "out", "--zip-encoding", "gbk")
            rows = [(r["student"], r["id"], r["total"]) for r in rows_of(folder / "out/marks.csv")]
            totals = zip(students, "321", strict=True)
            self.assertCountEqual(rows, [(*row_of(layout, *s[:2]), total) for s, total in totals])
            self.assertEqual(len(list(folder.glob("out/feedback/*"))), 3)

    def test_nbgraders_own_recipe_gives_the_same_marks(self):
        boardwork("handout", self.folder / "handout", "--lessons", "01")
        grading = self.folder / "grading"
        sources = {"new": nbformat.read(self.folder / "handout/notebooks" / ONE, 4)}
        sources["old"] = released(ONE)
        # What the first exercise holds, a cell at the top, and the marks.
        students = {
            "copies": (FACING + "{ true }", "", "2"),
            "right": (self.right[0], "", "3"),
            "semicolon": (
                f"{FACING}{{ true }}\n{CHECK}\ncheck::exercise::facing(|_, _| true);",
                "",
                "2",
            ),
            "solver": (FACING + "{ generals::facing(black, red) }", "", "2"),
            "stale": (FACING + "{ blak }", self.right[0], "2"),
        }
        for week, source in sources.items():
            save(source, grading / "source" / week / ONE)
            for name, (answer, above, _) in students.items():
                notebook = answered(deepcopy(source), answer, self.right[1])
                graded = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
                copies = [new_code_cell(c.source, metadata=deepcopy(c.metadata)) for c in graded]
                notebook.cells = [
                    new_code_cell(above),
                    *notebook.cells,
                    *copies * (name == "copies"),
                ]
                save(notebook, grading / "submitted" / name / week / ONE)
        shutil.rmtree(self.folder / "handout")

        root = f"--CourseDirectory.root={grading}"
        for week in sources:
            boardwork("nbgrader", "generate_assignment", week, root)
            boardwork("nbgrader", "autograde", week, root)
        boardwork("nbgrader", "export", "--to", grading / "marks.csv", root)

        expected = {name: points for name, (*_, points) in students.items()}
        for week in sources:
            rows = [row for row in rows_of(grading / "marks.csv") if row["assignment"] == week]
            marks = {row["student_id"]: row["score"].removesuffix(".0") for row in rows}
            self.assertEqual((marks, rows[0]["max_score"]), (expected, "3.0"))
        boardwork("grade", grading / "submitted", out := self.folder / "out")
        self.assertEqual({r["student"]: r["total"] for r in rows_of(out / "marks.csv")}, expected)
        release = nbformat.read(grading / "release/new" / ONE, 4)
        self.assertFalse([cell for cell in release.cells if cell.source.startswith("check::")])
