"""Write the handout that the hub serves, in place of the last one."""

import os
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

from boardwork.handout import course as handout
from boardwork.handout.students import Withheld
from boardwork.notebook.files import Problem


def publish(course: Path, served: Path, names: Collection[str] = ()) -> Withheld:
    if course.resolve() == served.resolve():
        raise Problem(f"{served} is replaced at each start. Start the hub in your own course.")
    with tempfile.TemporaryDirectory(prefix=".boardwork-draft-", dir=served.parent) as holder:
        draft = Path(holder, "draft")
        withheld = handout.write(course, draft, names)
        for path in [draft, *draft.rglob("*")]:
            path.chmod(0o755 if path.is_dir() else 0o644)
        if served.exists():
            served.rename(Path(holder, "last"))
        draft.rename(served)
    return withheld


def main(program: str, course: str, served: str, *names: str) -> None:
    print(f"Students get {served}.\n{publish(Path(course), Path(served), names)}", file=sys.stderr)
    # The command carries the course that it was built from, and `cargo install --git` keeps it too.
    clones = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo", "git")
    for path in (Path(course), Path(program), clones):
        if path.exists() and path.stat().st_mode & 0o077:
            path.chmod(0o700)
            print(f"Closed {path} to other accounts, since it may hold solutions.", file=sys.stderr)
