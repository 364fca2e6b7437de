"""The notebook and `grade` agree on every answer in the folder `answers`.

A case there is headed by its exercise, its kind and its name. A `refused` answer computes the right
results, and breaks a rule of marking. Its blocks are cells, which run in order.
"""

import os
import re
import unittest
from copy import deepcopy
from typing import NamedTuple

from boardwork.notebook import lessons, rust
from boardwork.run.first_cell import FIRST_CELL
from nbformat.v4 import new_code_cell
from support import ROOT, Kernel, boardwork, scratch
from test_answers import LESSONS
from test_grading import rows_of


class Case(NamedTuple):
    name: str
    kind: str
    lesson: str
    exercise: int
    cells: list[str]
    # Which of the cells is the exercise's own.
    own: int


def written_cases():
    for file in sorted((ROOT / "tests/python/answers").glob("*.md")):
        for text in file.read_text("utf-8").split("\n## ")[1:]:
            place, kind, name = text.partition("\n")[0].split()
            flags, cells = zip(
                *re.findall(r"(?s)```rust( exercise)?\n(.*?)\n```", text), strict=True
            )
            lesson, number = place.split(".")
            own = flags.index(" exercise")
            yield Case(f"{file.stem}-{name}", kind, lesson, int(number) - 1, list(cells), own)


CASES = [
    c for c in written_cases() if re.search(os.environ.get("BOARDWORK_TEST_ANSWERS", ""), c.name)
]


def notebook_of(case):
    notebook = deepcopy(LESSONS[case.lesson])
    cell = notebook.exercises[case.exercise].cell
    at, added = notebook.number(cell) - 1, list(map(new_code_cell, case.cells))
    cell.source, added[case.own] = case.cells[case.own], cell
    notebook.cells[at : at + 1] = added
    return notebook


def lesson_so_far(case):
    """One cell that empties the kernel, and defines all that the lesson has above the exercise."""
    lesson = LESSONS[case.lesson]
    above = lesson.cells[1 : lesson.number(lesson.exercises[case.exercise].cell) - 1]
    items = (item for cell in above if cell.is_code for item in rust.items(cell.source))
    return "\n".join([":clear", FIRST_CELL, *(item.text for item in items if item.kind != "call")])


def kind_shown(shown):
    if "Marking would give this no points" in shown:
        return "refused"
    if "✓ Passed." in shown:
        return "right"
    return "wrong" if "boardwork-verdict" in shown or shown.startswith("error") else "no verdict"


class Agreement(unittest.TestCase):
    def test_the_kernel_gives_each_its_verdict_twice(self):
        kernel = self.enterContext(Kernel())
        for case in CASES:
            with self.subTest(case.name):
                self.assertEqual(kernel.run(lesson_so_far(case), "lesson"), "")
                last = max(i for i, cell in enumerate(case.cells) if "check::" in cell)
                seen = {}
                for index, cell in enumerate(case.cells[: last + 1]):
                    runs = 2 if index == last else 1
                    seen[index] = [kernel.run(cell, f"{case.name}-{index}") for _ in range(runs)]
                # A pass in the exercise's own cell stands, whatever the student tries below it.
                own = seen.get(case.own, [""])
                shown = own if kind_shown(own[0]) == "right" else seen[last]
                self.assertEqual(set(map(kind_shown, shown)), {case.kind}, shown[-1][:1500])

    def test_an_exercises_cell_forgets_what_was_deleted_from_it(self):
        kernel, exercise = self.enterContext(Kernel()), LESSONS["03"].exercises[1]
        case = Case("", "right", "03", 1, [], 0)
        solved = f"{exercise.solution}\n\n{exercise.cell.parts[1]}"
        copy = (
            rust.functions(lesson_so_far(case))["quarters"].text.partition("{")[0] + "{ todo!() }\n"
        )
        # All are sent at once, as by Run All Cells.
        cells = [
            (copy + solved, "wrong"),
            (solved, "right"),
            ("const LIMIT: u8 = 1; fn limit() -> u8 { LIMIT }\n" + solved, "right"),
            ("static LIMIT: u8 = 1; fn limit() -> u8 { LIMIT }\n" + solved, "right"),
            ("fn limit() -> u8 { LIMIT }\n" + solved, "wrong"),
        ]
        self.assertEqual(kernel.run(lesson_so_far(case), "lesson"), "")
        requests = [kernel.send(code, "exercise") for code, _ in cells]
        self.assertEqual(
            [kind_shown(kernel.shown(each)) for each in requests], [k for _, k in cells]
        )

        # An exercise without points has no rules of marking.
        free = 'fn one() -> u8 { unsafe { 1 } }\ncheck::Exercise::new("n", [0], |_| 1).check(|_| one())'
        self.assertEqual(kind_shown(kernel.run(free, "free")), "right")

    def test_grade_gives_points_to_the_right_ones_alone(self):
        folder = self.enterContext(scratch())
        for case in CASES:
            lessons.write(notebook_of(case), folder / "in" / case.name / "work.ipynb")
        boardwork("grade", folder / "in", folder / "out")
        rows = {row["student"]: row for row in rows_of(folder / "out/marks.csv")}
        for case in CASES:
            with self.subTest(case.name):
                cell = LESSONS[case.lesson].exercises[case.exercise].cell
                [mark] = (
                    m for name, m in rows[case.name].items() if name.endswith(f"/{cell.grade_id}")
                )
                page = (folder / f"out/feedback/{case.name}.html").read_text("utf-8")
                cards = re.findall(r'(?s)<div class="card (?!unfinished).{,600}', page)
                points = cell.metadata.boardwork.points * (case.kind == "right")
                self.assertEqual(mark, str(points), cards)
