"""Bring the hub's handout into a student's home, and leave them a note of what was done."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from boardwork.handout import update
from boardwork.hub.crate import HomeStorage
from boardwork.notebook.files import Problem, notebooks_in, write_bytes

FOLDER = "boardwork"
NOTE = "what-changed.txt"


class TooSlow(Exception):
    """Not a `TimeoutError`, which would be taken for the fault of one file."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise TooSlow(f"It took more than {seconds:g} seconds.")

    before = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def changes(served: Path, home: Path) -> Iterator[str]:
    home.chmod(0o700)
    source, folder, storage = served / "notebooks", home / FOLDER, HomeStorage(served, home)
    yield from update.bring_notebooks(update.read_lessons(source), source, folder, storage=storage)
    for file in notebooks_in(folder):
        with suppress(Problem):
            if file.parts[0] != "backups" and storage.repair(folder / file):
                yield f"Pointed the `:dep` line of {file} at the course's crate, {served}."


def leave_note(said: list[str], path: Path) -> None:
    earlier = path.read_bytes() if path.is_file() else b""
    entry = "\n".join([time.strftime("%Y-%m-%d %H:%M %Z"), *said, "\n"])
    write_bytes(entry.encode(errors="replace") + earlier, path)


def give(served: Path, home: Path, seconds: float = 120) -> str:
    """Returns the page to open. No failure is raised, since it mustn't keep a student out."""
    folder = home / FOLDER
    said: list[str] = []
    has_news = False
    try:
        with time_limit(seconds):
            is_returning = folder.exists()
            said.extend(changes(served, home))
            has_news = is_returning and bool(said)
    except Exception as error:
        print(f"The update of {folder} stopped. {error}", file=sys.stderr)
        said.append(f"The update stopped part way, and your work is kept. {error}")
        said.append("It is tried again when you log out and in. If it still stops, tell a teacher.")
        has_news = True
    with suppress(Problem, OSError):
        if said:
            leave_note(said, folder / NOTE)
        first = notebooks_in(served / "notebooks")
        for page in [NOTE] * has_news + [file.as_posix() for file in first]:
            if (folder / page).is_file():
                return f"/lab/tree/{quote(page)}"
    return "/lab"
