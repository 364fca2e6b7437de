"""Reading and writing lessons, for the other modules."""

import hashlib
import json
import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

PLURALS = {"answers", "checks", "exercises", "experiments", "hints", "solutions", "teachers"}


class Problem(Exception):
    """Something that the user can put right, in a sentence that names the file."""


@contextmanager
def plain_exit() -> Iterator[None]:
    """Around a module's main: a sentence in place of a traceback, and silence after Ctrl-C."""
    try:
        yield
    except (Problem, OSError) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def digest(contents: str | bytes) -> str:
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    return hashlib.sha256(data).hexdigest()[:16]


def read(path: Path) -> NotebookNode:
    """A valid notebook of format 4.5 or later, so each cell has an id of its own."""
    try:
        # Given bytes, `json` allows for a byte-order mark and UTF-16.
        data = json.loads(path.read_bytes())
        if not isinstance(data, dict) or "nbformat" not in data:
            raise ValueError("it has no `nbformat` field")
        if data["nbformat"] != 4:
            data = nbformat.reads(json.dumps(data), as_version=4)
        notebook: NotebookNode = nbformat.v4.to_notebook_json(data)
        mend(notebook)
        if error := next(nbformat.validator.iter_validate(notebook), None):
            raise error
    except OSError as error:
        raise Problem(f"{path} can't be read: {error.strerror}.") from error
    except (ValueError, LookupError, AttributeError, TypeError, nbformat.ValidationError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise Problem(f"{path} isn't a notebook that can be read: {reason}") from error
    return notebook


def mend(notebook: NotebookNode) -> None:
    """Accept what Jupyter itself would open: editors drop and repeat ids, and write CRLF."""
    notebook.update(nbformat=4, nbformat_minor=max(int(notebook.get("nbformat_minor", 0)), 5))
    if kernel := section(notebook, "kernelspec"):
        kernel.setdefault("display_name", kernel.get("name"))
    taken: set[str] = set()
    for cell in notebook.cells:
        cell.source = cell.source.replace("\r\n", "\n")
        # A made-up id comes from the text, so that each reading gives the same one.
        name = str(cell.get("id", ""))
        while name in taken or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name):
            name = digest(name + cell.source)
        cell.id = name
        taken.add(name)
        if isinstance(cell.metadata.get("tags"), list):
            cell.metadata.tags = list(dict.fromkeys(cell.metadata.tags))
        if cell.cell_type == "code":
            cell.setdefault("outputs", [])
            cell.setdefault("execution_count", None)


def write(notebook: NotebookNode, path: Path) -> None:
    write_bytes((nbformat.writes(notebook) + "\n").encode(errors="replace"), path)


def write_bytes(contents: bytes, path: Path) -> None:
    """Afterwards the file is as it was, or whole. A link to it stays a link."""
    target = path.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"{path} can't be written, and is as it was: {error.strerror}.") from error


def tags(cell: NotebookNode) -> set[str]:
    """In lower case and the singular, however they were typed."""
    typed = (tag.strip().lower() for tag in cell.metadata.get("tags", []))
    return {tag[:-1] if tag in PLURALS else tag for tag in typed}


def section(node: NotebookNode, name: str) -> dict[str, Any]:
    """One tool's part of the metadata of a cell or a notebook, to read."""
    found = node.metadata.get(name)
    return found if isinstance(found, dict) else {}


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def files_in(folder: Path) -> list[Path]:
    """Every file, relative to the folder, apart from hidden ones such as checkpoints."""
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(file for file in files if not is_hidden(file))


def is_hidden(file: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in file.parts)


def place(index: int, cell: NotebookNode) -> str:
    """How a message names a cell."""
    lines = (line for line in cell.source.splitlines() if line.strip() and line[:2] != "#[")
    return f"cell {index + 1} ({next(lines, '')[:50]})"


def with_crate_at(source: str, course: str) -> str:
    """A cell's source, with its `:dep boardwork` line pointing at the given course."""
    # evcxr doesn't undo escapes, and would take a network share's doubled ones for a relative path.
    path = json.dumps(Path(course).as_posix(), ensure_ascii=False)
    line = f":dep boardwork = {{ path = {path}, default-features = false }}"
    return re.sub(r"(?m)^\s*:dep\s+boardwork\b.*$", lambda _: line, source)
