"""The recipe in docs/grading.md, with real nbgrader."""

import csv
import shutil
import unittest

import nbformat
from support import ROOT, boardwork, scratch

LESSON = "01-two-generals.ipynb"
FACING = "fn face_each_other(black: usize, red: usize) -> bool "
PAIRS = "fn legal_pairs(files: usize, ranks: usize) -> Vec<(usize, usize)> "


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


class Grading(unittest.TestCase):
    def test_only_right_answers_earn_marks_and_the_batch_goes_on(self):
        solutions = tagged(nbformat.read(ROOT / "notebooks" / LESSON, 4), "solution")
        right = [cell.source.split("```")[1].removeprefix("rust") for cell in solutions]
        # The exercises are worth 1 and 2. Students are marked in alphabetical order.
        students = {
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
        (grading / "source/week1").mkdir(parents=True)
        shutil.copy(folder / "handout/notebooks" / LESSON, grading / "source/week1")
        boardwork("nbgrader", "generate_assignment", "week1", cwd=course)

        for name, (answers, _) in students.items():
            notebook = nbformat.read(folder / "handout/notebooks" / LESSON, 4)
            for cell, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
                cell.source = answer
            (grading / "submitted" / name / "week1").mkdir(parents=True)
            nbformat.write(notebook, grading / "submitted" / name / "week1" / LESSON)
        boardwork("nbgrader", "autograde", "week1", cwd=course)
        boardwork("nbgrader", "export", "--to", "marks.csv", cwd=course)

        with (grading / "marks.csv").open() as file:
            marks = {
                row["student_id"]: (float(row["score"]), float(row["max_score"]))
                for row in csv.DictReader(file)
            }
        self.assertEqual(marks, {name: (score, 3) for name, (_, score) in students.items()})
