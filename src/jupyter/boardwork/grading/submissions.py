"""Reading what students handed in, and telling from its cells which lesson each notebook is."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from boardwork.grading.scheme import Scheme
from boardwork.handout import files, identity
from boardwork.notebook import lessons, rust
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
    id: str = ""
    notes: list[str] = field(default_factory=list)
    page: str = ""


def signs(notebook: Lesson, file: Path) -> set[str]:
    """Its text, and what is left of a lesson that was typed out again."""
    functions = (rust.functions(cell.source) for cell in notebook.cells if cell.is_code)
    ids = [f"id {cell.grade_id}" for cell in notebook.cells if cell.grade_id]
    return identity.signs(notebook).union([file.name.lower()], ids, *functions)


def telling_signs(course: list[Scheme]) -> dict[str, Scheme]:
    """Whatever only one lesson has."""
    found = [(sign, lesson) for lesson in course for sign in signs(lesson.notebook, lesson.file)]
    owners = Counter(sign for sign, _ in found)
    return {sign: lesson for sign, lesson in found if owners[sign] == 1}


def recognise(copy: Copy, telling: dict[str, Scheme]) -> list[Scheme]:
    """Its lesson, or several if they were pasted together. One sign could be chance."""
    votes = Counter(telling[sign] for sign in signs(copy.notebook, copy.file) if sign in telling)
    pasted = {telling.get(f"id {each.cell.grade_id}") for each in copy.notebook.exercises}
    ranked = [lesson for lesson, count in votes.most_common() if count > 1]
    return ranked[:1] + [lesson for lesson in ranked[1:] if lesson in pasted]


def read_one(folder: Path, telling: dict[str, Scheme]) -> Submission:
    submission = Submission(folder.name, page=folder.name)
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
        submission.copies[lesson] = [copy for copy in copies if "backups" not in copy.file.parts]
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
