"""Copy the notebooks for students: no solutions, answers, teacher's notes or outputs."""

import shutil
import sys
from pathlib import Path

import lessons
import nbformat
from nbformat import NotebookNode

WITHHELD = {"solution", "answer", "teacher"}


def for_students(notebook: NotebookNode) -> NotebookNode:
    notebook.cells = [cell for cell in notebook.cells if not lessons.tags(cell) & WITHHELD]
    # Nearly every figure answers the question above it, so no output is kept.
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def write_handout(source: Path, target: Path) -> None:
    target.mkdir()
    for file in lessons.files_in(source):
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".ipynb":
            nbformat.write(for_students(lessons.read(source / file)), target / file)
        else:
            shutil.copyfile(source / file, target / file)


if __name__ == "__main__":
    write_handout(Path(sys.argv[1]), Path(sys.argv[2]) / "notebooks")
