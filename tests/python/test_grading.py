"""The recipe in docs/grading.md, with real nbgrader."""

import csv
import shutil
import subprocess
import unittest

import nbformat
from support import CHECK, ROOT, boardwork, scratch

LESSON = "01-two-generals.ipynb"
FACING = "fn face_each_other(black: usize, red: usize) -> bool "
PAIRS = "fn legal_pairs(files: usize, ranks: usize) -> Vec<(usize, usize)> "


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def released(lesson):
    """The lesson as it was when each check had a cell of its own."""
    command = ["git", "show", f"8ec4b45:notebooks/{lesson}"]
    return nbformat.reads(subprocess.check_output(command, cwd=ROOT).decode(), 4)


def answered(notebook, answers):
    """Puts each answer in place of its starter. One that ends in a check replaces the check too."""
    # The figures would take most of the time, and earn nothing.
    notebook.cells = [c for c in notebook.cells if "draw::" not in c.source or "fn " in c.source]
    for cell, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
        check = "" if CHECK in answer else "".join(cell.source.partition(CHECK)[1:])
        cell.source = f"{answer}\n{check}"
    return notebook


class Grading(unittest.TestCase):
    def setUp(self):
        solutions = tagged(nbformat.read(ROOT / "notebooks" / LESSON, 4), "solution")
        self.right = [cell.source.split("```")[1].removeprefix("rust") for cell in solutions]

    def test_only_right_answers_earn_marks_and_the_batch_goes_on(self):
        right = self.right
        lenient = f'{FACING}{{ true }}\n{CHECK}\ncheck::cases("n", [1], |_| Ok(()))'
        # The exercises are worth 1 and 2. Students are marked in alphabetical order.
        students = {
            "edits-checks": ([lenient, right[1] + CHECK], 2),
            "endless": ([FACING + "{ loop {} }", PAIRS + "{ loop {} }"], 0),
            "hangs": ([FACING + "{ todo!() }\nloop { std::thread::park(); };", right[1]], 2),
            "misspelt": ([FACING + "{ blak }", right[1]], 2),
            "right": (right, 3),
            "untouched": ([], 0),
            "wrong": ([FACING + "{ black == red }", PAIRS + "{ vec![] }"], 0),
        }
        folder = self.enterContext(scratch())
        course, grading = folder / "course", folder / "course/grading"
        boardwork("new", course)
        boardwork("handout", "../handout", cwd=course)
        handout = folder / "handout/notebooks" / LESSON
        for week in ("week1", "old"):
            (grading / "source" / week).mkdir(parents=True)
        shutil.copy(handout, grading / "source/week1")
        nbformat.write(released(LESSON), grading / "source/old" / LESSON)

        submissions = {
            (name, "week1"): (answered(nbformat.read(handout, 4), answers), score)
            for name, (answers, score) in students.items()
        }
        for week in ("week1", "old"):
            half_right = answered(released(LESSON), [FACING + "{ true }", right[1]])
            submissions["with-the-release", week] = (half_right, 2)
        for (name, week), (notebook, _) in submissions.items():
            (grading / "submitted" / name / week).mkdir(parents=True)
            nbformat.write(notebook, grading / "submitted" / name / week / LESSON)
        for week in ("week1", "old"):
            boardwork("nbgrader", "generate_assignment", week, cwd=course)
            boardwork("nbgrader", "autograde", week, cwd=course)
        boardwork("nbgrader", "export", "--to", "marks.csv", cwd=course)

        with (grading / "marks.csv").open() as file:
            marks = {
                (row["student_id"], row["assignment"]): (
                    float(row["score"]),
                    float(row["max_score"]),
                )
                for row in csv.DictReader(file)
            }
        for submission, (_, score) in submissions.items():
            self.assertEqual(marks[submission], (score, 3), submission)
        release = nbformat.read(grading / "release/week1" / LESSON, 4)
        self.assertFalse([cell for cell in release.cells if cell.source.startswith("check::")])
