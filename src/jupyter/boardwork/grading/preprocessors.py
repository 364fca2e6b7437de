"""What nbgrader needs in order to mark an exercise, and to run a submission on evcxr."""

import os
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_solution

from boardwork.notebook import crates, rust
from boardwork.notebook.cells import Cell


def grade_id(cell: NotebookNode) -> str:
    return Cell(cell).grade_id


def check_cell(exercise: str, source: str, points: float) -> NotebookNode:
    """nbgrader marks only locked cells, so an exercise's check is copied into one."""
    grading = {"grade": True, "locked": True, "solution": False, "schema_version": 3}
    cell: NotebookNode = new_code_cell(source)
    cell.metadata.update(
        boardwork={"added": True},
        nbgrader={**grading, "grade_id": f"{exercise}-check", "points": points},
    )
    return cell


class AddCheckCells(NbGraderPreprocessor):  # type: ignore[misc]
    """In the teacher's notebook, so that the gradebook stores the checks."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        for index, cell in reversed(list(enumerate(notebook.cells))):
            points = cell.metadata.get("boardwork", {}).get("points")
            if points is None:
                continue
            check = Cell(cell).parts[1]
            if not grade_id(cell) or not check:
                raise ValueError(
                    "An exercise with points needs nbgrader's grade_id, and a check at the end of "
                    f"its cell. This one lacks one of them:\n{cell.source}"
                )
            notebook.cells.insert(index + 1, check_cell(grade_id(cell), check, points))
        return notebook, resources


class DropAddedCheckCells(NbGraderPreprocessor):  # type: ignore[misc]
    """In students' hands, a check in a cell of its own could judge code that they have replaced."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        notebook.cells = [
            cell for cell in notebook.cells if "added" not in cell.metadata.get("boardwork", {})
        ]
        return notebook, resources


class DisownCopies(NbGraderPreprocessor):  # type: ignore[misc]
    """Of the cells with one grade_id, the last that is finished keeps it.

    nbgrader's own DeduplicateIds leaves metadata that it then rejects, which stops the batch.
    """

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        cells = list(filter(grade_id, notebook.cells))
        cells.sort(key=lambda cell: "todo" not in rust.tokens(cell.source))
        owners = {grade_id(cell): cell for cell in cells}
        for cell in cells:
            if owners[grade_id(cell)] is not cell:
                del cell.metadata["nbgrader"]
        return notebook, resources


class MakeRoomForChecks(NbGraderPreprocessor):  # type: ignore[misc]
    """In a submission. nbgrader fills each new cell from the gradebook, or else ignores it."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        present = {grade_id(cell) for cell in notebook.cells}
        for index, cell in reversed(list(enumerate(notebook.cells))):
            if is_solution(cell) and f"{grade_id(cell)}-check" not in present:
                notebook.cells.insert(index + 1, check_cell(grade_id(cell), "", 0))
        return notebook, resources


class ExecuteRust(Execute):  # type: ignore[misc]
    def preprocess(self, notebook: NotebookNode, resources: Any, **options: Any) -> Any:
        # A submission is run in a folder of nbgrader's, where `..` isn't the course. This also
        # means that it is judged by the teacher's checkers, whatever the student's copy holds.
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = crates.pointed_at(cell.source, os.environ["BOARDWORK_COURSE"])
                # A check that was skipped would show no error, and so get full marks.
                cell.metadata["tags"] = sorted(Cell(cell).tags - {self.skip_cells_with_tag})
        return super().preprocess(notebook, resources, **options)

    def on_cell_executed(self, **details: Any) -> None:
        # evcxr's reply to a compile error lacks these, and nbgrader would give up on the student.
        reply = details["execute_reply"]["content"]
        reply.update({"ename": "Error", "evalue": "", "traceback": [], **reply})
        super().on_cell_executed(**details)
