"""Which copy of the course's crate the kernel compiles.

Cargo builds a crate again for each new path. So while a notebook's crate is the same as the shared
build's, the kernel is given the shared build's path. `BOARDWORK_CRATE` names the copy in use.
"""

import filecmp
import os
from pathlib import Path

from boardwork.notebook import crates
from boardwork.notebook.files import files_in

SHARED = os.environ.get("BOARDWORK_CRATE")


def loaded(code: str) -> str:
    """Returns the cell with the shared build in its `:dep boardwork` line, if that is the same crate."""
    if not (path := crates.PATH.search(crates.lines_in(code).get("boardwork", ""))):
        return code
    if SHARED and is_copy(Path(path[1]), Path(SHARED)):
        os.environ["BOARDWORK_CRATE"] = SHARED
        return crates.pointed_at(code, SHARED)
    os.environ["BOARDWORK_CRATE"] = os.path.abspath(path[1].replace("\0", ""))
    return code


def is_copy(course: Path, shared: Path) -> bool:
    names = list(map(str, files_in(shared)))
    return os.path.isdir(course) and filecmp.cmpfiles(course, shared, names, False)[0] == names


def has_census() -> bool:
    """Returns whether the kernel has a crate that counts calls, as marking needs. Old ones don't."""
    crate = os.environ.get("BOARDWORK_CRATE")
    return bool(crate) and os.path.isfile(f"{crate}/src/macros/census.rs")
