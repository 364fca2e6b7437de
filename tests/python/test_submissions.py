"""Recognising submissions, finding their answers, and writing the results, without a compiler."""

import csv
import io
import unittest
from copy import deepcopy

import secrets_course
from boardwork.grading import answers, marking, pages, scheme, spreadsheet, submissions
from boardwork.grading.verdicts import Verdict, unmarked
from boardwork.notebook import lessons, rust
from boardwork.notebook.files import write_bytes
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support import ROOT, scratch
from test_grading import answered, released
from test_term import FACING, ONE, tagged

COURSE = scheme.read(ROOT / "notebooks", [])[0]
LESSONS = {lesson.file.name[:2]: lesson for lesson in COURSE}
RIGHT, WRONG, BROKEN = (f"{FACING}{{ {word} }}" for word in ("RIGHT", "WRONG", "BROKEN"))


def pretend(program):
    """Stands in for the compiler."""
    text = "\n".join(program.files("real").values())
    if "BROKEN" in text:
        return Verdict("error", text)
    if "RIGHT" in text:
        return Verdict("passed")
    return Verdict("unfinished" if "todo!" in text else "wrong", text)


def fresh(*answers, lesson="01", above=(), below=()):
    notebook = answered(deepcopy(LESSONS[lesson].notebook), *answers)
    notebook.cells = [*map(new_code_cell, above), *notebook.cells, *map(new_code_cell, below)]
    return notebook


class Case(unittest.TestCase):
    def mark(self, files, counted=("01",), run=pretend, student="ada"):
        folder = self.enterContext(scratch())
        (folder / student).mkdir()
        for name, contents in files.items():
            if isinstance(contents, bytes):
                write_bytes(contents, folder / student / name)
            else:
                lessons.write(contents, folder / student / name)
        [submission], _ = submissions.read(folder, COURSE)
        return marking.mark(submission, [LESSONS[number] for number in counted], run)

    def kind(self, notebook):
        return self.mark({ONE: notebook}).marks[0].verdict.kind


def was_released(lesson):
    return lesson.file.name[:2] not in ("11", "12", "13", "14")


class Files(Case):
    def test_every_lesson_is_known_by_its_cells_now_and_in_the_release(self):
        telling = submissions.telling_signs(COURSE)
        for lesson in (lesson for lesson in COURSE if lesson.exercises):
            earlier = [released(lesson.file.name)] if was_released(lesson) else []
            for notebook in (lesson.notebook, *earlier):
                copy = submissions.Copy(LESSONS["00"].file, lessons.lesson_of(notebook))
                self.assertEqual(submissions.recognise(copy, telling), [lesson])

    def test_each_exercise_of_the_release_has_the_signatures_that_its_check_expects(self):
        for lesson in (lesson for lesson in COURSE if lesson.exercises and was_released(lesson)):
            notebook = lessons.lesson_of(released(lesson.file.name))
            for exercise in (each for each in lesson.exercises if each.name != "four-letters"):
                [answer] = answers.find(exercise, notebook)
                ours = {name: f.signature for name, f in rust.functions(exercise.starter).items()}
                theirs = {f.name: f.signature for f in answer.definitions if f.name in ours}
                self.assertEqual(theirs, ours)

    def test_the_best_copy_counts_wherever_it_is(self):
        result = self.mark(
            {ONE: fresh(), "week 1/a (1).IPYNB": fresh(RIGHT), "z.ipynb": fresh(WRONG)}
        )
        self.assertEqual(result.total, 1)
        self.assertIn("Of 3 copies", result.papers[0].notes[0])

    def test_backups_and_checkpoints_never_count(self):
        earlier = {"backups/a.1.ipynb": fresh(RIGHT), f".ipynb_checkpoints/{ONE}": fresh(RIGHT)}
        self.assertEqual(self.mark({ONE: fresh(WRONG), **earlier}).total, 0)
        self.assertIsNone(self.mark({ONE: b"{", **earlier}).total)

    def test_what_cannot_be_marked_has_a_reason_and_no_total(self):
        other = new_notebook(cells=[new_code_cell("print(1)")])
        for files, reason in [
            ({}, "Not handed in"),
            ({ONE: b""}, "isn't a notebook that can be read"),
            ({ONE: other}, "isn't recognisable"),
            ({"work.zip": b"PK"}, "is an archive"),
        ]:
            result = self.mark(files)
            self.assertEqual((result.total, result.subtotal), (None, None))
            self.assertIn(reason, result.problems[0])
        result = self.mark({ONE: fresh(RIGHT)}, counted=("01", "02"))
        self.assertEqual((result.total, result.subtotal), (None, 1))

    def test_a_fault_of_the_compiler_or_the_check_is_not_the_students(self):
        for verdict in (unmarked("No linker."), Verdict("error"), Verdict("passed")):
            result = self.mark({ONE: fresh(RIGHT)}, run=lambda *_, verdict=verdict: verdict)
            self.assertIsNone(result.subtotal)
        result = self.mark({ONE: fresh(RIGHT)}, run=lambda *_: 1 / 0)
        self.assertIn("ZeroDivisionError", result.problems[0])


class Cells(Case):
    def test_the_exercises_cell_counts_or_else_the_last_finished_attempt(self):
        starter = LESSONS["01"].exercises[0].starter
        self.assertEqual(self.kind(fresh(WRONG, below=[RIGHT])), "passed")
        self.assertEqual(self.kind(fresh(RIGHT, below=[starter])), "passed")
        self.assertEqual(self.kind(fresh(RIGHT, below=[WRONG, BROKEN])), "passed")
        self.assertEqual(self.kind(fresh(WRONG, below=[RIGHT, BROKEN])), "wrong")
        self.assertEqual(self.kind(fresh(above=[RIGHT])), "passed")
        self.assertEqual(self.kind(fresh(BROKEN, above=[RIGHT])), "error")
        self.assertEqual(self.kind(fresh(BROKEN[:-1], above=[RIGHT])), "error")
        self.assertEqual(self.kind(fresh(FACING + "BROKEN", above=[RIGHT])), "error")

    def test_a_cell_may_be_moved_made_markdown_or_deleted(self):
        notebook = fresh(RIGHT)
        notebook.cells.reverse()
        self.assertEqual(self.kind(notebook), "passed")
        cell = tagged(notebook, "exercise")[-1]
        notebook.cells.remove(cell)
        notebook.cells.append(new_markdown_cell(f"```rust\n{RIGHT}\n```"))
        self.assertEqual(self.kind(notebook), "missing")
        notebook.cells.append(new_markdown_cell(RIGHT, metadata=cell.metadata))
        self.assertEqual(self.kind(notebook), "passed")

    def test_only_what_the_answer_needs_is_run(self):
        notebook = fresh(
            FACING + "{ Mine.go(); (0..limit()).unused(); WRONG }\nstatement();",
            above=["fn limit() { old }", "fn limit() { new }", "fn unused() {}", "struct Mine;"],
            below=["impl Mine { fn go(&self) {} }", "fn limit() { later }"],
        )
        program = self.mark({ONE: notebook}).marks[0].verdict.text
        for wanted in ["{ new }", "struct Mine", "fn go", "check::exercise::facing"]:
            self.assertIn(wanted, program)
        for unwanted in ["old", "later", "fn unused", "statement", "legal_pairs"]:
            self.assertNotIn(unwanted, program)

    def test_a_deleted_helper_of_the_lesson_is_put_back(self):
        notebook = fresh(lesson="10")
        notebook.cells = tagged(notebook, "exercise")
        program = self.mark({"a.ipynb": notebook}, ["10"]).marks[0].verdict.text
        self.assertIn("impl Board", program)

    def test_an_exercise_that_a_format_1_notebook_lacks_is_left_unmarked(self):
        result = self.mark({"a.ipynb": released("04-permutations.ipynb")}, ["04"])
        kinds = [mark.verdict.kind for mark in result.marks]
        self.assertEqual(kinds, ["unchecked", "unfinished", "unfinished"])

    def test_an_error_that_may_not_be_the_students_is_left_unmarked(self):
        self.assertEqual(self.kind(fresh(BROKEN, above=[':dep rand = "0.9"'])), "unchecked")
        notebook = fresh(BROKEN)
        tagged(notebook, "exercise")[0].metadata.boardwork.starter = "fn face_each_other(a: u8) {}"
        self.assertEqual(self.kind(notebook), "unchecked")

    def test_brackets_in_literals_and_comments_are_not_code(self):
        source = """#[watch(label = "{")] pub fn a<'x>(s: &'x str) -> [u8; 2] { '}'; r#"}"{"#; } // {
            let f: fn(u8) = |_| (); /* fn no() { */ const B: T = T { x: 1 };
            use a::{b, c};"""
        found = [(item.kind, item.name) for item in rust.items(source)]
        self.assertEqual(found, [("fn", "a"), ("const", "B"), ("use", "a")])

    def test_a_use_is_split_into_its_names(self):
        [use] = rust.items("pub use a::{self, b::{c as d, *}, /* e, */ F as _};")
        found = {item.name: item.text for item in rust.imports(use)}
        expected = {"a": "a", "d": "a::b::c as d", "a::b::*": "a::b::*", "a::F as _": "a::F as _"}
        self.assertEqual(found, {name: f"use {path};" for name, path in expected.items()})


class Outputs(Case):
    def test_names_stay_text(self):
        result = self.mark({ONE: fresh(RIGHT)})
        plain = ["张伟", "May", "20231234", 'O"Neil, Jo', "a-b"]
        for name in [*plain, "=1+1", "@a", "-a", "007", "1e5", "3-4", "Mar1", "1" * 18]:
            result.submission.student = name
            data = spreadsheet.contents([result])
            [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
            self.assertEqual(row["student"], name if name in plain else f"'{name}")
            self.assertEqual(data.startswith(b"\xef\xbb\xbf"), not name.isascii())

    def test_a_students_html_is_inert(self):
        html = '<script>go()</script><img src="x.png" onerror="go()"><a href="x">'
        forged = Verdict("wrong", html=html, mistake=html, input=html)
        files = {ONE: fresh(f"{WRONG} // {html}")}
        result = self.mark(files, run=lambda *_: forged, student="a & #b")
        out = self.enterContext(scratch())
        pages.write([result], [html], out)
        for page in (out / "report.html", out / "feedback/a & #b.html"):
            self.assertNotRegex(
                page.read_text("utf-8"), r'<script|<img [^>]*(src|onerror)|<a href="x'
            )
        self.assertIn("feedback/a%20%26%20%23b.html", (out / "report.html").read_text("utf-8"))

    def test_no_secret_of_the_teachers_reaches_a_page(self):
        folder = self.enterContext(scratch())
        secrets_course.plant(folder / "notebooks")
        course, [lesson], _ = scheme.read(folder / "notebooks", ["90"])
        self.assertEqual(len(lesson.exercises), 5)
        notebook = deepcopy(lesson.notebook)
        lessons.write(notebook, folder / "in/untouched/a.ipynb")
        # Their answer asks for every function, and the whole program is shown as its verdict.
        notebook.cells = [new_code_cell("fn untagged() { whole(); halves(); commented(); BROKEN }")]
        lessons.write(notebook, folder / "in/prying/90-planted.ipynb")
        students, _ = submissions.read(folder / "in", course)
        pages.write([marking.mark(s, [lesson], pretend) for s in students], [], folder / "out")
        self.assertIn("fn halves", (folder / "out/feedback/prying.html").read_text("utf-8"))
        self.assertEqual(secrets_course.leaks(folder / "out"), [])
