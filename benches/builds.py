"""Compares building the crate with the last release, and times new copies. `cargo bench` runs this.

Each version gets its own command and tools folder. It needs Linux, and the project's git history.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

RELEASE = "0faf432"
TURNS = 3
# The folders of either version that hold a build of the crate.
BUILDS = ("builds", "build-*", "warm-template-*")
# The time of the cells' process (0), and of the processes that it has forked (-1).
PROCESSOR_SECONDS = """unsafe extern "C" { fn getrusage(who: i32, usage: &mut [i64; 18]) -> i32; }
[0, -1].map(|who| {
    let mut usage = [0; 18];
    unsafe { getrusage(who, &mut usage) };
    (usage[0] + usage[2]) as f64 + (usage[1] + usage[3]) as f64 / 1e6
}).iter().sum::<f64>()"""


@dataclass
class Version:
    """A course, the command that was built from it, and that command's tools folder."""

    course: Path
    command: Path
    tools: Path

    def run(self, *arguments: object, folder: Path | None = None) -> tuple[float, str]:
        """Runs the command, and returns the seconds that it took and what it printed."""
        variables = {
            k: v for k, v in os.environ.items() if not k.startswith(("BOARDWORK", "PYTHON"))
        }
        variables |= {"BOARDWORK_HOME": str(self.tools), "BOARDWORK_PREBUILT_KERNEL": "off"}
        words, start = [str(word) for word in (self.command, *arguments)], time.monotonic()
        said = subprocess.check_output(words, cwd=folder or self.course, env=variables, text=True)
        return time.monotonic() - start, said

    def install(self) -> None:
        """Sets up everything. The kernel is copied, since building it takes ten minutes."""
        for kernel in Path(os.environ["BOARDWORK_HOME"]).glob("evcxr-*"):
            shutil.copytree(kernel, self.tools / kernel.name)
        self.run("python", "-c", "")

    def first_build(self) -> tuple[float, float]:
        """Returns the seconds of a set-up that builds the crate, and of one that needn't."""
        for folder in [folder for pattern in BUILDS for folder in self.tools.glob(pattern)]:
            shutil.rmtree(folder)
        return self.run("setup")[0], self.run("setup")[0]

    def searches(self, notebook: Path) -> float:
        return float(self.run("python", __file__, notebook, self.course / "notebooks")[1])


def processor_seconds(notebook: Path, folder: Path) -> float:
    """Returns the time that a lesson's cells compute for, without its checks or any compiling."""
    lesson = nbformat.read(notebook, 4)
    cells = [cell for cell in lesson.cells if "exercise" not in cell.metadata.get("tags", [])]
    lesson.cells = [*cells, new_code_cell(PROCESSOR_SECONDS)]
    NotebookClient(lesson, resources={"metadata": {"path": str(folder)}}).execute()
    return float(lesson.cells[-1].outputs[0].data["text/plain"])


def compare(name: str, pairs: list[tuple[float, float]]) -> None:
    old, new = map(min, zip(*pairs, strict=True))
    print(f"{name}: {new:.3f} s / {old:.3f} s = {new / old:.2f}", flush=True)


def main() -> None:
    course = Path(os.environ["BOARDWORK_COURSE"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        old = Version(folder / "release", folder / "release/target/debug/boardwork", folder / "old")
        new = Version(course, Path(os.environ["BOARDWORK"]), folder / "new")
        subprocess.run(["git", "clone", "--quiet", course, old.course], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=old.course, check=True)
        subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=old.course, check=True)
        old.install()
        new.install()
        builds = [(old.first_build(), new.first_build()) for _ in range(TURNS)]
        compare("a set-up that builds / the release's", [(a[0], b[0]) for a, b in builds])
        compare("the build alone / the release's", [(a[0] - a[1], b[0] - b[1]) for a, b in builds])

        new.run("new", folder / "copy")
        new.run("handout", folder / "handout")
        for copy in ("copy", "handout"):
            first, second = (new.run("run", "00", folder=folder / copy)[0] for _ in range(2))
            compare(f"lesson 00 in a new {copy}, first run / second", [(second, first)])

        # Both versions run the release's lessons, so that the searches are the same.
        for notebook in sorted(old.course.glob("notebooks/[0-9]*.ipynb")):
            times = [(old.searches(notebook), new.searches(notebook)) for _ in range(TURNS)]
            compare(f"{notebook.stem}'s searches / the release's", times)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(processor_seconds(*map(Path, sys.argv[1:])))
    else:
        main()
