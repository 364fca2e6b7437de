"""A kernel whose cells are timed, for the other benchmarks."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardwork.notebook import lessons
from boardwork.notebook.kernel import client_for, failure, tidy
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

COURSE = Path(os.environ["BOARDWORK_COURSE"])
NOTEBOOKS = COURSE / "notebooks"
# The kernel skips a cell with no code at all, so this is the least that it compiles and runs.
EMPTY = "();"


class Kernel:
    def __init__(self) -> None:
        self.client = client_for(new_notebook(), NOTEBOOKS)
        self.last: NotebookNode = new_code_cell()

    def seconds(self, source: str) -> float:
        self.last = new_code_cell(source)
        self.client.nb.cells = [self.last]
        start = time.perf_counter()
        self.client.execute_cell(self.last, 0)
        seconds = time.perf_counter() - start
        tidy(self.last, 1)
        assert failure(self.last) is None, failure(self.last)
        return seconds


@contextmanager
def started() -> Iterator[Kernel]:
    kernel = Kernel()
    with kernel.client.setup_kernel():
        yield kernel


def code_cells(notebook: Path) -> list[NotebookNode]:
    return [cell for cell in lessons.read(notebook).cells if cell.cell_type == "code"]
