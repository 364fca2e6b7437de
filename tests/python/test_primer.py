"""On the real kernel, the primer's errors have the quoted headlines, and its solutions pass."""

import re
import unittest
from itertools import pairwise

from boardwork.notebook import lessons
from boardwork.notebook.kernel import COLOURS, client_for, failure
from boardwork.run.first_cell import FIRST_CELL
from boardwork.run.notebooks import plain_lines
from nbformat.v4 import new_code_cell, new_notebook
from support import CHECK, ROOT

CELLS = lessons.read(ROOT / "notebooks/rust-primer.ipynb").cells
SWITCHED_OFF = re.compile(r"(?m)^( *)// ")


def fenced(language, cell):
    (block,) = re.findall(rf"(?s)```{language}\n(.*?)\n```", cell.source)
    return block


def tagged(tag):
    return [cell for cell in CELLS if tag in cell.tags]


def clinic():
    """Each entry's headline, from the text above its cell, and its code."""
    start = next(i for i, cell in enumerate(CELLS) if cell.source.startswith("## Ten errors"))
    pairs = pairwise(CELLS[start:])
    return [(fenced("text", text), code.source) for text, code in pairs if code.cell_type == "code"]


def headlines(cell):
    """The first line of each error. A warning from an earlier cell would show as one too."""
    errors = (output for output in cell.outputs if output.output_type == "error")
    return [COLOURS.sub("", error.traceback[0]).replace("\n", " ") for error in errors]


class Primer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = client_for(new_notebook(), ROOT / "notebooks")
        cls.enterClassContext(cls.client.setup_kernel())
        cls.executed(FIRST_CELL)
        # The reader gets to the clinic with the variables and functions of every cell above it.
        for cell in [cell for cell in CELLS if cell.cell_type == "code"][1:]:
            problem = failure(cls.executed(cell.source))
            assert problem is None, problem

    @classmethod
    def executed(cls, source):
        cls.client.nb.cells = [cell := new_code_cell(source)]
        cls.client.execute_cell(cell, 0)
        return cell

    def test_each_line_switched_on_gives_the_quoted_headline(self):
        self.assertEqual(len(clinic()), 10)
        for headline, source in clinic():
            with self.subTest(source):
                broken, switched = SWITCHED_OFF.subn(r"\1", source)
                self.assertEqual(switched, 1)
                self.assertEqual(headlines(self.executed(broken)), [headline])

    def test_each_solution_passes_its_check(self):
        for exercise, solution in zip(tagged("exercise"), tagged("solution"), strict=True):
            with self.subTest(exercise.source):
                _, check = exercise.source.split(CHECK)
                solved = self.executed(f"{fenced('rust', solution)}\n{check}")
                self.assertIsNone(failure(solved))
                self.assertRegex("\n".join(plain_lines(solved)), r"^Passed\.")
