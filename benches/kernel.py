"""Times each lesson's cells on the real kernel. `cargo bench` runs this.

Name lessons by their numbers to time only those.
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from nbformat import NotebookNode
from timing import EMPTY, NOTEBOOKS, Kernel, code_cells, started

READING_SECONDS = 20
TURNS = 5

# Each measure's results, with where each was taken.
results: dict[str, list[tuple[float, str]]] = defaultdict(list)


def empty_cell(when: str, lesson: str, kernel: Kernel) -> float:
    seconds = median(kernel.seconds(EMPTY) for _ in range(TURNS))
    results[f"an empty cell {when}, in seconds"].append((seconds, lesson))
    return seconds


def edited_experiments(cells: list[NotebookNode], kernel: Kernel) -> Iterator[tuple[float, float]]:
    """The time of each, and of an empty cell. As a student would, it runs a cell before editing it."""
    for cell in cells:
        if "experiment" in cell.tags:
            empties = [kernel.seconds(EMPTY) for _ in range(4)]
            edits = (f"|| {{ std::hint::black_box({n});" for n in range(4))
            times = [kernel.seconds(cell.source.replace("|| {", edit, 1)) for edit in edits]
            yield median(times[1:]), median(empties[1:])


def measure(notebook: Path) -> None:
    lesson, cells, opened = notebook.name[:2], code_cells(notebook), time.monotonic()
    with started() as kernel:
        results["seconds until the kernel is ready"].append((time.monotonic() - opened, lesson))
        time.sleep(max(0, opened + READING_SECONDS - time.monotonic()))
        times = [kernel.seconds(cell.source) for cell in cells[:2]]
        empty = empty_cell("after two cells", lesson, kernel)
        results["the first two cells / an empty cell"].append((sum(times) / empty, lesson))

        times += [kernel.seconds(cell.source) for cell in cells[2:]]
        results["a lesson's slowest cell, in seconds"].append((max(times), lesson))
        empty_cell("after the lesson", lesson, kernel)

        for edited, empty in edited_experiments(cells, kernel):
            results["an edited experiment, in seconds"].append((edited, lesson))
            results["an edited experiment / an empty cell"].append((edited / empty, lesson))
        for cell in cells:
            if "The ladder at" in cell.source:
                larger = re.sub(r"repeats\) = .*", "repeats) = (14, 3);", cell.source)
                kernel.seconds(larger.replace("experiment(", "experiment_for(120.0, "))
                print(kernel.last.outputs[0].data["text/plain"], "\n")


def main() -> None:
    for notebook in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        if notebook.name[:2] in sys.argv or not sys.argv[1:]:
            measure(notebook)
    for name, found in results.items():
        print(f"{name}: the median of {len(found)} is {median(value for value, _ in found):.2f}")
        print("   ", ", ".join(f"{value:.2f} ({place})" for value, place in sorted(found)))


if __name__ == "__main__":
    main()
