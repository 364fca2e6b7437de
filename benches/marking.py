"""Times `grade` on 100 different submissions of lesson 06. `cargo bench` runs this.

It is set against a kernel that only compiles and runs the same answers, each with its check.
Name other checkouts, in which the command is built, to time their `grade` in the same run.
"""

import csv
import os
import subprocess
import sys
import time
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil  # type: ignore[import-untyped]
from boardwork.notebook import lessons, rust
from timing import NOTEBOOKS, code_cells, started

LESSON = NOTEBOOKS / "06-backtracking.ipynb"
STUDENTS = 100


def write_class(folder: Path) -> list[str]:
    """No two answers are alike, and every fourth student has no undo. Gives their cells."""
    lesson, cells = lessons.read(LESSON), []
    for student in range(1, STUDENTS + 1):
        notebook = deepcopy(lesson)
        for exercise in notebook.exercises:
            code = str(exercise.solution).replace(
                "let mut found", f"let _ = {student}; let mut found"
            )
            code = code if student % 4 else code.replace(".pop()", ".len()")
            exercise.cell.source = f"{code}\n\n{exercise.cell.parts[1]}"
            cells.append(exercise.cell.source)
        lessons.write(notebook, folder / f"{student}" / LESSON.name)
    return cells


def grade(command: str, course: Path, handed_in: Path, out: Path) -> tuple[float, int]:
    """The seconds, and the most megabytes that it and all that it started were seen to hold."""
    start, most = time.perf_counter(), 0
    with psutil.Popen(
        [command, "grade", handed_in, out], cwd=course, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            try:
                most = max(most, sum(p.memory_info().rss for p in [run, *run.children(True)]))
            except psutil.Error:
                continue
            time.sleep(0.1)
    with (out / "marks.csv").open() as file:
        assert all(
            row["total"] == ("4" if int(row["student"]) % 4 else "0")
            for row in csv.DictReader(file)
        )
    return time.perf_counter() - start, most // 1_000_000


def main() -> None:
    with TemporaryDirectory() as name:
        folder, command = Path(name), os.environ["BOARDWORK"]
        cells = write_class(folder / "in")
        lessons.write(lessons.read(folder / "in/1" / LESSON.name), folder / "one/1" / LESSON.name)
        others = [(f"{path}/target/debug/boardwork", Path(path)) for path in sys.argv[1:]]
        for number, each in enumerate([*others, (command, NOTEBOOKS.parent)]):
            # The first marking builds the crate.
            grade(*each, folder / "one", folder / f"first-{number}")
            seconds, megabytes = grade(*each, folder / "in", folder / f"out-{number}")
            print(f"{each[1]}: {STUDENTS} submissions in {seconds:.1f} s and {megabytes} MB")
    with started() as kernel:
        kernel.seconds(code_cells(LESSON)[0].source)
        in_a_kernel = sum(kernel.seconds(rust.nested(cell)) for cell in cells)
    print(f"{in_a_kernel / seconds:.1f}x as fast as a kernel's {in_a_kernel:.0f} s")


if __name__ == "__main__":
    main()
