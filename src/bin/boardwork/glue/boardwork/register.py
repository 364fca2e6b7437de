"""Offer the kernel and the shipped lessons' trust to a Jupyter that the command didn't start."""

import shutil
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from boardwork import lessons
from boardwork.trust import trust_shipped

SPECIFICATION = Path("kernels", "rust", "kernel.json")


def register(glue: Path, notebooks: Path) -> None:
    theirs = Path(jupyter_data_dir(), SPECIFICATION)
    if theirs.exists() and b"BOARDWORK_HOME" not in theirs.read_bytes():
        raise lessons.Problem(
            f"You have a kernel named rust in {theirs.parent}, which was left as it is. "
            "To have the course's instead, remove that folder and run this again."
        )
    theirs.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(glue / SPECIFICATION, theirs)
    trust_shipped(notebooks)
    print(f"Your own Jupyter and VS Code now find the kernel in {theirs.parent}.", file=sys.stderr)


if __name__ == "__main__":
    with lessons.plain_exit():
        register(*map(Path, sys.argv[1:]))
