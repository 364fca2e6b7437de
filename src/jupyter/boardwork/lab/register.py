"""Offer the kernel and the shipped lessons' trust to a Jupyter that the command didn't start."""

import shutil
import sys
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from boardwork.lab import trust
from boardwork.notebook.files import Problem

SPECIFICATION = Path("kernels", "rust", "kernel.json")


def main(unpacked: str, notebooks: str) -> None:
    theirs = Path(jupyter_data_dir(), SPECIFICATION)
    if theirs.exists() and b"BOARDWORK_HOME" not in theirs.read_bytes():
        raise Problem(
            f"You have a kernel named rust in {theirs.parent}, which was left as it is. "
            "To have the course's instead, remove that folder and run this again."
        )
    theirs.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(unpacked / SPECIFICATION, theirs)
    trust.main(notebooks)
    print(f"Your own Jupyter and VS Code now find the kernel in {theirs.parent}.", file=sys.stderr)
