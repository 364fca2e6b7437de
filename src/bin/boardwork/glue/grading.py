"""What nbgrader needs in order to run a submission on evcxr."""

import os
from typing import Any

import lessons
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute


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
