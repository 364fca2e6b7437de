"""Reading what students handed in, and telling from its cells which lesson each notebook is."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from boardwork.grading.scheme import Scheme
from boardwork.handout import files, given
from boardwork.notebook import lessons, rust
from boardwork.notebook.exercises import released
from boardwork.notebook.files import Problem, files_in
from boardwork.notebook.lessons import Lesson


@dataclass
class Copy:
    file: Path
    notebook: Lesson


@dataclass
class Submission:
    student: str
    copies: dict[Scheme, list[Copy]] = field(default_factory=dict)
    unusable: list[str] = field(default_factory=list)


def signs(notebook: Lesson, file: Path) -> set[str]:
    """Cells' ids are no use here, since every lesson has the same ones."""
    found = {file.name.lower()}
    for cell in notebook.cells:
        found |= {*given.marks(cell)[:2], f"id {cell.grade_id}"}
        found |= {f"fn {name}" for name in rust.functions(cell.source) if cell.is_code}
    return found - {"-", "id "}


def telling_signs(course: list[Scheme]) -> dict[str, Scheme]:
    """Whatever only one lesson has, now or in format 1."""
    owners: dict[str, list[Scheme]] = {}
    for lesson in course:
        lines = released()["cells"].get(lesson.file.name, [])
        for sign in signs(lesson.notebook, lesson.file) | {line.split()[1] for line in lines}:
            owners.setdefault(sign, []).append(lesson)
    return {sign: found[0] for sign, found in owners.items() if len(found) == 1}


def recognise(copy: Copy, telling: dict[str, Scheme]) -> list[Scheme]:
    """Its lesson, or several if they were pasted together. One sign could be chance."""
    votes = Counter(telling[sign] for sign in signs(copy.notebook, copy.file) if sign in telling)
    pasted = {telling.get(f"id {each.cell.grade_id}") for each in copy.notebook.exercises}
    ranked = [lesson for lesson, count in votes.most_common() if count > 1]
    return ranked[:1] + [lesson for lesson in ranked[1:] if lesson in pasted]


def is_backup(file: Path) -> bool:
    return "backups" in file.parts[:-1]


def read_one(folder: Path, telling: dict[str, Scheme]) -> Submission:
    submission = Submission(folder.name)
    for file in files_in(folder):
        if file.suffix.lower() in files.ARCHIVES:
            submission.unusable.append(f"{file} is an archive, and wasn't unpacked.")
        # A student may hand in their whole course, or a file that a mail program renamed.
        if ".ipynb" not in file.name.lower() or file.suffix.lower() in files.ARCHIVES:
            continue
        try:
            copy = Copy(file, lessons.read(folder / file))
        except (Problem, RecursionError) as problem:
            reason = str(problem).removeprefix(f"{folder / file} ").rstrip(".")
            submission.unusable.append(f"{file} {reason}.")
            continue
        found = recognise(copy, telling)
        for lesson in found:
            submission.copies.setdefault(lesson, []).append(copy)
        if not found and any(cell.source.strip() for cell in copy.notebook.cells):
            submission.unusable.append(f"{file} isn't recognisable as a lesson of this course.")
    # `update` leaves earlier work there. It must not stand in for later work, even unreadable.
    for lesson, copies in list(submission.copies.items()):
        submission.copies[lesson] = [copy for copy in copies if not is_backup(copy.file)]
        if not submission.copies[lesson]:
            submission.unusable.append(f"{copies[-1].file} is only a backup.")
            del submission.copies[lesson]
    return submission


def read(folder: Path, course: list[Scheme]) -> tuple[list[Submission], list[str]]:
    """Each student's, and a sentence for each file that is nobody's."""
    entries = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    entries = [path for path in entries if not path.name.startswith((".", "__MACOSX"))]
    if not any(path.is_dir() for path in entries):
        example = folder / "ada" / "01-two-generals.ipynb"
        raise Problem(f"{folder} has no folders. Give each student one, as in {example}.")
    telling = telling_signs(course)
    return (
        [read_one(path, telling) for path in entries if path.is_dir()],
        [f"{path.name} isn't in a student's folder." for path in entries if not path.is_dir()],
    )
