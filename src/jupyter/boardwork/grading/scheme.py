"""The mark scheme: each lesson's exercises and checks, as the teacher hands them out."""

from dataclasses import dataclass
from pathlib import Path

from boardwork.handout import files, students
from boardwork.notebook import crates, lessons
from boardwork.notebook.files import Problem, choose, is_notebook
from boardwork.notebook.lessons import Lesson


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    cell_id: str
    starter: str
    check: str
    points: float
    # What nbgrader calls the check.
    grade_id: str


@dataclass(eq=False)
class Scheme:
    file: Path
    notebook: Lesson
    exercises: list[Exercise]
    # Those that the lesson adds, as lines for cargo.
    crates: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.file.with_suffix("").as_posix()


def scheme_of(folder: Path, file: Path) -> Scheme:
    path = folder / file
    notebook = students.version(lessons.read(path), path, students.Withheld())
    lines = crates.lines_in("\n".join(cell.source for cell in notebook.cells if cell.is_code))
    added = [crates.for_cargo(line, path.parent) for n, line in lines.items() if n != "boardwork"]
    return Scheme(file, notebook, exercises_in(notebook, path), tuple(added))


def exercises_in(lesson: Lesson, path: Path) -> list[Exercise]:
    """Those that have points. A check ends its exercise's cell, or has a cell of its own."""
    found: list[Exercise] = []
    start = 0
    for exercise in lesson.exercises:
        cell, (starter, check) = exercise.cell, exercise.cell.parts
        above, start = lesson.cells[start : lesson.number(cell)], lesson.number(cell)
        titles = [text for each in above for _, text in each.headings]
        checks = [(cell, check, cell.section("boardwork").get("points"))]
        checks += [(c, c.source, c.section("nbgrader").get("points")) for c in exercise.following]
        for owner, source, points in checks:
            if points is None or not owner.is_code:
                continue
            if not source or not isinstance(points, int | float) or points <= 0:
                raise Problem(
                    f"{path}: the exercise `{starter.strip()[:50]}` is worth {points!r} points. "
                    "It needs a number above 0, and a check at the end of its cell."
                )
            name = owner.grade_id.removesuffix("-check") or f"exercise-{len(found) + 1}"
            if any(other.name == name for other in found):
                name = f"{name}-{len(found) + 1}"
            title, grade_id = [name, *titles][-1], owner.grade_id + "-check" * (owner is cell)
            found.append(Exercise(name, title, cell.id, starter, source, points, grade_id))
    return found


def read(folder: Path, wanted: list[str]) -> tuple[list[Scheme], list[Scheme], list[str]]:
    """Every lesson, the wanted ones, and why any other couldn't be read: it may be a draft."""
    notebooks = list(filter(is_notebook, files.sort_out(folder)[0]))
    chosen = choose(wanted, notebooks) if wanted else []
    course, problems = [], []
    for file in notebooks:
        try:
            course.append(scheme_of(folder, file))
        except Problem as problem:
            if file in chosen:
                raise
            problems.append(f"Nobody's {file.stem} could be marked. {problem}")
    return course, [lesson for lesson in course if lesson.file in chosen], problems
