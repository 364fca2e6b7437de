"""Run a lesson's first cell and draw something, in the current folder."""

import sys
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from boardwork.notebook.kernel import execute
from boardwork.notebook.lessons import lesson_of

FIRST_CELL = """\
:dep boardwork = { path = "..", default-features = false }
use boardwork::prelude::*;"""


def main() -> None:
    cells = [new_code_cell(FIRST_CELL), new_code_cell("draw::queens(4, &[1, 3, 0, 2])")]
    sys.exit(execute(lesson_of(new_notebook(cells=cells)), Path.cwd()))
