"""Finding files, and writing them safely."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Collection
from pathlib import Path


class Problem(Exception):
    """Something that the user can put right, in a sentence that names the file."""


def digest(contents: str | bytes) -> str:
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    return hashlib.sha256(data).hexdigest()[:16]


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


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def is_hidden(file: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in file.parts)


def files_in(folder: Path) -> list[Path]:
    """Every file, relative to the folder, apart from hidden ones such as checkpoints."""
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(file for file in files if not is_hidden(file))


def notebooks_in(folder: Path) -> list[Path]:
    return [file for file in files_in(folder) if is_notebook(file)]


def choose(names: Collection[str], notebooks: list[Path]) -> list[Path]:
    """The notebooks with these numbers, names or paths. With no names, all of them."""
    chosen = []
    for name in map(str.strip, names):
        found = [
            file
            for file in notebooks
            if name in (file.name, file.stem)
            or Path(name) == file
            or file.as_posix().startswith(f"{name:0>2}-")
        ]
        if not name or not found:
            known = ", ".join(file.stem for file in notebooks)
            raise Problem(f"There is no lesson `{name}`. The lessons are: {known}.")
        chosen += found
    return list(dict.fromkeys(chosen or notebooks))
