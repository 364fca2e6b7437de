"""Checksums of what a student was given, by which `update` tells their work from the teacher's."""

import json
from pathlib import Path
from typing import NamedTuple

from boardwork.notebook.cells import Cell, parts
from boardwork.notebook.exercises import released
from boardwork.notebook.files import digest, write_bytes
from boardwork.notebook.lessons import Lesson

RECORD = ".boardwork-given.json"


class Marks(NamedTuple):
    code: str
    check: str
    # Formats 1 and 2 didn't record it.
    cell_type: str = ""

    def fit(self, cell: Cell) -> bool:
        return self[:2] == marks(cell)[:2]


class Record(NamedTuple):
    """Of a folder's files, other than notebooks."""

    files: dict[str, str]
    made: float = 0
    # Checksums of the names of the lessons that a handout leaves out.
    left_out: list[str] = []


def mark(text: str) -> str:
    return digest(text) if text else "-"


def marks(cell: Cell) -> Marks:
    code, check = cell.parts
    return Marks(mark(code), mark(check), cell.cell_type)


def file_mark(contents: bytes) -> str:
    # Git on Windows may change line ends, which is nobody's edit.
    return digest(contents.replace(b"\r\n", b"\n"))


def file_marks(folder: Path, files: list[Path]) -> dict[str, str]:
    return {file.as_posix(): file_mark((folder / file).read_bytes()) for file in files}


def stamp(lesson: Lesson, file: Path) -> None:
    """The record lives in the notebook, so it stays true of whichever version is saved last."""
    lesson.metadata["boardwork"] = {
        "edition": digest(json.dumps(lesson.cells, sort_keys=True)),
        "given": [" ".join([cell.id, *marks(cell)]) for cell in lesson.cells],
        "name": file.as_posix(),
    }


def is_stamped(lesson: Lesson) -> bool:
    return "edition" in lesson.section("boardwork")


def cells(lesson: Lesson) -> dict[str, Marks]:
    """The marks of the cells that this notebook came with, by id and in order."""
    lines = map(str.split, lesson.section("boardwork").get("given") or format_1(lesson))
    found = {words[0]: Marks(*words[1:4]) for words in lines if words[2:]}
    for cell in (cell for cell in lesson.cells if cell.id in found):
        # Format 2 took a check without the usual comment for a part of the code.
        if (starter := cell.recorded_starter) and found[cell.id] == (
            mark(starter.rstrip()),
            "-",
            "",
        ):
            found[cell.id] = Marks(*map(mark, parts(starter)))
    return found


def format_1(lesson: Lesson) -> list[str]:
    """It kept no record, so a lesson of that format is known by its cells."""
    present = {marks(cell).code for cell in lesson.cells}

    def shared(lines: list[str]) -> int:
        return sum(line.split()[1] in present for line in lines)

    best: list[str] = max(released()["cells"].values(), key=shared)
    return best if shared(best) > 2 else []


def is_worked_in(lesson: Lesson) -> bool:
    # Running the last cell adds an empty one, which isn't work.
    now = [marks(cell) for cell in lesson.cells if cell.source.strip()]
    was = [old for old in cells(lesson).values() if old.code != "-"]
    if not is_stamped(lesson):
        # Format 1's checksums include those of the teacher's cells, which a handout lacked.
        was = [old for old in was if any(map(old.fit, lesson.cells))]
    pairs = zip(was, now, strict=True)
    return len(was) != len(now) or any(old not in (new, Marks(*new[:2])) for old, new in pairs)


def read_record(folder: Path) -> Record:
    """Without one, whatever differs counts as an edit."""
    try:
        found = json.loads((folder / RECORD).read_bytes())
        return Record(dict(found["files"]), float(found["made"]), list(found.get("left_out", [])))
    except (OSError, ValueError, LookupError, TypeError):
        return Record({})


def write_record(folder: Path, record: Record) -> None:
    if record != read_record(folder):
        write_bytes(
            json.dumps(record._asdict(), indent=1, sort_keys=True).encode(), folder / RECORD
        )
