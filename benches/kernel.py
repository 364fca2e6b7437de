"""Times each lesson's cells on the real kernel, beside the release's. `cargo bench` runs this.

Name lessons by their numbers to time only those.
"""

import io
import os
import re
import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median

from boardwork.notebook import lessons
from nbformat import NotebookNode
from timing import COURSE, EMPTY, NOTEBOOKS, Kernel, code_cells, started

RELEASE = "8ec4b45"
RELEASED = COURSE / "target" / f"course-{RELEASE}"
READING_SECONDS = 20
TURNS = 5

# Each measure's results, with where each was taken.
results: dict[str, list[tuple[float, str]]] = defaultdict(list)


def released_kernel() -> AbstractContextManager[Kernel]:
    """Plain evcxr with a build folder that is kept, as the release ran it, on the release's crate."""
    if not RELEASED.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=COURSE)
        tarfile.open(fileobj=io.BytesIO(archive)).extractall(RELEASED, filter="data")
    builds = Path(os.environ["BOARDWORK_HOME"]) / "release-builds"
    settings = RELEASED / "src/bin/boardwork/glue/evcxr" if builds.exists() else builds
    libraries = subprocess.check_output(["rustc", "--print", "target-libdir"], text=True).strip()
    return started(
        RELEASED / "notebooks",
        JUPYTER_PATH=os.environ["JUPYTER_PATH"] + "/stock",
        EVCXR_TMPDIR=str(builds),
        EVCXR_CONFIG_DIR=str(settings),
        LD_LIBRARY_PATH=libraries,
    )


def empty_cell(when: str, lesson: str, today: Kernel, release: Kernel | None) -> list[float]:
    """Its time in each kernel, taken by turns."""
    kernels = [today, release] if release else [today]
    turns = [[kernel.seconds(EMPTY) for kernel in kernels] for _ in range(TURNS)]
    now, *before = map(median, zip(*turns, strict=True))
    results[f"an empty cell {when}, in seconds"].append((now, lesson))
    results[f"an empty cell {when} / the release's"] += [(now / then, lesson) for then in before]
    return [now, *before]


def edited_experiments(cells: list[NotebookNode], kernel: Kernel) -> Iterator[tuple[float, float]]:
    """The time of each, and of an empty cell. As a student would, it runs a cell before editing it."""
    for cell in cells:
        if "experiment" in lessons.tags(cell):
            empties = [kernel.seconds(EMPTY) for _ in range(4)]
            edits = (f"|| {{ std::hint::black_box({n});" for n in range(4))
            times = [kernel.seconds(cell.source.replace("|| {", edit, 1)) for edit in edits]
            yield median(times[1:]), median(empties[1:])


def measure(notebook: Path) -> None:
    lesson, cells, opened = notebook.name[:2], code_cells(notebook), time.monotonic()
    twin = RELEASED / "notebooks" / notebook.name
    with started() as today:
        results["seconds until the kernel is ready"].append((time.monotonic() - opened, lesson))
        with released_kernel() as released:
            release = released if twin.exists() else None
            old_cells = code_cells(twin) if release else []
            time.sleep(max(0, opened + READING_SECONDS - time.monotonic()))
            times = [today.seconds(cell.source) for cell in cells[:2]]
            for cell in old_cells[:2]:
                released.seconds(cell.source)
            empty, *_ = empty_cell("after two cells", lesson, today, release)
            results["the first two cells / an empty cell"].append((sum(times) / empty, lesson))

            times += [today.seconds(cell.source) for cell in cells[2:]]
            results["a lesson's slowest cell, in seconds"].append((max(times), lesson))
            for cell in old_cells[2:]:
                released.seconds(cell.source)
            _, *before = empty_cell("after the lesson", lesson, today, release)

        for edited, empty in edited_experiments(cells, today):
            results["an edited experiment, in seconds"].append((edited, lesson))
            results["an edited experiment / an empty cell"].append((edited / empty, lesson))
            results["an edited experiment / the release's empty cell"] += [
                (edited / then, lesson) for then in before
            ]
        for cell in cells:
            if "The ladder at" in cell.source:
                larger = re.sub(r"repeats\) = .*", "repeats) = (14, 3);", cell.source)
                today.seconds(larger.replace("experiment(", "experiment_for(120.0, "))
                print(today.last.outputs[0].data["text/plain"], "\n")


def main() -> None:
    for notebook in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        if notebook.name[:2] in sys.argv or not sys.argv[1:]:
            measure(notebook)
    for name, found in results.items():
        print(f"{name}: the median of {len(found)} is {median(value for value, _ in found):.2f}")
        print("   ", ", ".join(f"{value:.2f} ({place})" for value, place in sorted(found)))


if __name__ == "__main__":
    main()
