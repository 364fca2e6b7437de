"""Putting a site in the place of an earlier one, and touching nothing else in the folder.

Each export lists its files with their checksums. A file is ours to replace or remove only while it
matches that list.
"""

import hashlib
import json
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from boardwork.notebook.files import Problem

FILE_LIST = ".boardwork-export.json"
DRAFT = ".boardwork-draft-"


@contextmanager
def replacing(site: Path) -> Iterator[Path]:
    """Gives a draft to fill. Unless all goes well, the site stays as it was.

    A draft may hold solutions, and is left behind if the command is killed. So it lies in a private
    temporary folder, and not where a web server may see it.
    """
    with tempfile.TemporaryDirectory(prefix="boardwork-") as draft:
        yield Path(draft)
        put_in_place(Path(draft), site)


def put_in_place(finished: Path, site: Path) -> None:
    files = sorted(path for path in finished.rglob("*") if path.is_file())
    fresh = {path.relative_to(finished).as_posix(): checksum(path) for path in files}
    leaving, arriving = changes(site, listed(site), fresh)
    # What is left takes a moment, and has to be done whole or undone.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    site.mkdir(parents=True, exist_ok=True)
    for leftover in site.glob(DRAFT + "*"):
        shutil.rmtree(leftover)
    # A file can only be moved within one disk, so the new ones are first copied there.
    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=site) as holder:
        draft, aside = shutil.copytree(finished, Path(holder, "new")), Path(holder, "old")
        (draft / FILE_LIST).write_text(json.dumps({"files": fresh}, indent=1), encoding="utf-8")
        with ExitStack() as undo:
            for name in leaving:
                move(site / name, aside / name, undo)
            for name in arriving:
                move(draft / name, site / name, undo)
            (draft / FILE_LIST).replace(site / FILE_LIST)
            undo.pop_all()
    for name in leaving:
        for folder in Path(name).parents[:-1]:
            with suppress(OSError):  # It isn't empty.
                (site / folder).rmdir()


def listed(site: Path) -> dict[str, str]:
    try:
        files = json.loads((site / FILE_LIST).read_bytes())["files"]
        return {name: digest for name, digest in files.items() if is_within(site, name)}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Problem(f"{site / FILE_LIST} is damaged. Export to a new folder.") from None


def is_within(site: Path, name: str) -> bool:
    return (site / name).resolve().is_relative_to(site.resolve())


def checksum(path: Path) -> str:
    # Git changes line endings on Windows, and that is no edit.
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def changes(
    site: Path, earlier: dict[str, str], fresh: dict[str, str]
) -> tuple[list[str], list[str]]:
    """The files to take out, and those to put in."""
    leaving, arriving, in_the_way = [], [], []
    for name in sorted(earlier | fresh):
        path, was, wanted = site / name, earlier.get(name), fresh.get(name)
        found = checksum(path) if path.is_file() else "other"
        if not is_within(site, name):
            in_the_way.append(name)
        elif not path.exists() and not path.is_symlink():
            arriving += [name] if wanted else []
        elif found == was != wanted:
            leaving.append(name)
            arriving += [name] if wanted else []
        # An edit can stay if the export has nothing new to say in that file.
        elif wanted not in (found, was):
            in_the_way.append(name)
    if in_the_way:
        raise Problem(
            "You have edited or added these files, and the export would replace or remove them. "
            f"Move them out of {site}, and export again:\n  " + "\n  ".join(in_the_way)
        )
    return leaving, arriving


def move(source: Path, target: Path, undo: ExitStack) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)
    undo.callback(target.rename, source)
