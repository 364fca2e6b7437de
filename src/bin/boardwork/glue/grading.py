"""What nbgrader needs in order to mark an exercise, and to run a submission on evcxr."""

import os
from typing import Any

import lessons
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.preprocessors import Execute, NbGraderPreprocessor

CHECK = "// The check. Keep it last."


def check_cell(exercise: NotebookNode) -> NotebookNode | None:
    """nbgrader marks only a locked cell, so it gets a copy of the check that ends the exercise."""
    points = exercise.metadata.get("boardwork", {}).get("points")
    if points is None:
        return None
    name = exercise.metadata.get("nbgrader", {}).get("grade_id")
    if not name or CHECK not in exercise.source:
        raise ValueError(
            f"An exercise with points needs nbgrader's grade_id, and the line `{CHECK}` above its "
            f"check. This one lacks one of them:\n{exercise.source}"
        )
    grading = {"grade": True, "locked": True, "solution": False, "schema_version": 3}
    cell: NotebookNode = new_code_cell(exercise.source.partition(CHECK)[2].strip())
    cell.metadata.update(
        tags=["check"],
        boardwork={"added": True},
        nbgrader={**grading, "grade_id": f"{name}-check", "points": points},
    )
    return cell


class AddCheckCells(NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        pairs = ((cell, check_cell(cell)) for cell in notebook.cells)
        notebook.cells = [cell for pair in pairs for cell in pair if cell]
        return notebook, resources


class DropAddedCheckCells(NbGraderPreprocessor):  # type: ignore[misc]
    """In students' hands, a check in a cell of its own could judge code that they have replaced."""

    def preprocess(self, notebook: NotebookNode, resources: Any) -> Any:
        notebook.cells = [
            cell for cell in notebook.cells if "added" not in cell.metadata.get("boardwork", {})
        ]
        return notebook, resources


class ExecuteRust(Execute):  # type: ignore[misc]
    def preprocess(self, notebook: NotebookNode, resources: Any, **options: Any) -> Any:
        # A submission is run in a folder of nbgrader's, where `..` isn't the course. This also
        # means that it is judged by the teacher's checkers, whatever the student's copy holds.
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = lessons.with_crate_at(cell.source, os.environ["BOARDWORK_COURSE"])
                # A check that was skipped would show no error, and so get full marks.
                cell.metadata["tags"] = sorted(lessons.tags(cell) - {self.skip_cells_with_tag})
        return super().preprocess(notebook, resources, **options)

    def on_cell_executed(self, **details: Any) -> None:
        # evcxr's reply to a compile error lacks these, and nbgrader would give up on the student.
        reply = details["execute_reply"]["content"]
        reply.update({"ename": "Error", "evalue": "", "traceback": [], **reply})
        super().on_cell_executed(**details)
