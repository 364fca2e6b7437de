"""The rules that turn a submission into marks."""

from collections.abc import Callable
from dataclasses import dataclass, field

from boardwork.grading import answers
from boardwork.grading.answers import Answer
from boardwork.grading.scheme import Exercise, Scheme
from boardwork.grading.submissions import Copy, Submission
from boardwork.grading.verdicts import Verdict, unmarked
from boardwork.notebook import crates, rust
from boardwork.notebook.files import Problem
from boardwork.notebook.lessons import Lesson

# Runs a program that is worth some points, with a lesson's crates.
Run = Callable[[Scheme, str, float], Verdict]

NOT_HANDED_IN = "Not handed in."
NOT_FOUND = "No usable notebook was handed in."
OTHER_VERSION = "The notebook came without this exercise, or with other signatures for it."


@dataclass
class Mark:
    exercise: Exercise
    verdict: Verdict
    code: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass
class Paper:
    """One student's marks for one lesson."""

    lesson: Scheme
    marks: list[Mark]
    copy: Copy | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(mark.verdict.points for mark in self.marks)


@dataclass
class Result:
    student: str
    papers: list[Paper]
    unusable: list[str]

    @property
    def marks(self) -> list[Mark]:
        return [mark for paper in self.papers for mark in paper.marks]

    @property
    def subtotal(self) -> float | None:
        """The points for whatever could be marked."""
        points = [mark.verdict.points for mark in self.marks if mark.verdict.is_marked]
        return sum(points) if points else None

    @property
    def total(self) -> float | None:
        """There is none if anything is unmarked, since a sum would count that as 0."""
        return self.subtotal if all(mark.verdict.is_marked for mark in self.marks) else None

    @property
    def out_of(self) -> float:
        return sum(mark.exercise.points for mark in self.marks)

    @property
    def problems(self) -> list[str]:
        places: dict[str, list[str]] = {}
        for paper in self.papers:
            for mark in (mark for mark in paper.marks if not mark.verdict.is_marked):
                place = paper.lesson.name + (f"/{mark.exercise.name}" if paper.copy else "")
                places.setdefault(mark.verdict.text, []).append(place)
        said = [f"{', '.join(dict.fromkeys(where))}: {why}" for why, where in places.items()]
        return self.unusable + said


def judge(answer: Answer, lesson: Scheme, run: Run) -> Verdict:
    exercise = answer.exercise
    items = answers.starter_of(exercise, lesson).definitions + answer.definitions
    imports = [item for item in dict.fromkeys(items) if item.kind == "use"]
    uses: list[rust.Item] = []
    # A `use` holds for the whole notebook, so one that is misspelt would spoil every exercise.
    for item in imports:
        tried = run(lesson, answers.program([*uses, item], [], ""), 1)
        if not tried.is_marked:
            return tried
        uses += [item] * (tried.kind != "error")
    found = []
    # A variable may share its name with a broken function, so a second try leaves those out.
    for only_certain in (False, True):
        needed = answers.needs(answer, lesson, only_certain)
        types = {item.name for item in needed}
        needed += [item for item in imports if item.name in types]  # As in `use Colour::*`.
        found.append(run(lesson, answers.program(uses, needed, exercise.check), exercise.points))
        if found[-1].kind != "error":
            return found[-1]
    return found[0]


def fault_of_check(exercise: Exercise, lesson: Scheme, run: Run) -> Verdict | None:
    """Unless the starter compiles and fails, the check says nothing about a student."""
    control = judge(answers.starter_of(exercise, lesson), lesson, run)
    if control.kind == "error":
        return unmarked(
            "The teacher's check doesn't compile with the starter, apart from the rest."
        )
    if control.kind == "passed":
        return unmarked("The teacher's check gives the starter full marks. Does it end in `;`?")
    return None if control.is_marked else control


def crates_of(notebook: Lesson) -> set[str]:
    return {name for cell in answers.code_cells(notebook) for name in crates.lines_in(cell.source)}


def mark_exercise(exercise: Exercise, lesson: Scheme, notebook: Lesson, run: Run) -> Mark:
    is_other_version = answers.is_other_version(exercise, notebook)
    answer = answers.find(exercise, notebook)
    if answer is None:
        names = " or ".join(f"`{name}`" for name in rust.functions(exercise.starter))
        if not names:
            return Mark(exercise, unmarked("The teacher's starter has no function to look for."))
        missing = Verdict("missing", text=f"No cell of code defines {names}.")
        return Mark(exercise, unmarked(OTHER_VERSION) if is_other_version else missing)
    verdict = fault_of_check(exercise, lesson, run) or judge(answer, lesson, run)
    if verdict.kind == "error":
        if is_other_version:
            verdict = unmarked(OTHER_VERSION)
        elif added := crates_of(notebook) - crates_of(lesson.notebook):
            verdict = unmarked(f"It doesn't compile without the added crate `{min(added)}`.")
    # Their own helpers are part of the answer, wherever they wrote them.
    teachers = answers.all_definitions(answers.code_cells(lesson.notebook))
    helpers = [item.text for item in answers.needs(answer, lesson) if item not in teachers]
    shown = [text for text in dict.fromkeys(helpers) if text not in answer.code]
    return Mark(exercise, verdict, "\n\n".join([*shown, answer.code]), answer.notes)


def blank_paper(lesson: Scheme, reason: str) -> Paper:
    return Paper(lesson, [Mark(exercise, unmarked(reason)) for exercise in lesson.exercises])


def mark_lesson(submission: Submission, lesson: Scheme, run: Run) -> Paper:
    papers = []
    for copy in submission.copies.get(lesson, []):
        marks = [mark_exercise(each, lesson, copy.notebook, run) for each in lesson.exercises]
        papers.append(Paper(lesson, marks, copy))
    if not papers:
        return blank_paper(lesson, NOT_FOUND if submission.unusable else NOT_HANDED_IN)

    def merit(paper: Paper) -> tuple[float, int]:
        # In a tie, an attempt tells more than an untouched copy does.
        attempts = [m for m in paper.marks if m.verdict.kind not in ("unfinished", "missing")]
        return paper.points, len(attempts)

    best = max(papers, key=merit)
    if len(papers) > 1:
        best.notes.append(f"Of {len(papers)} copies of this lesson, the best counts.")
    return best


def mark(submission: Submission, counted: list[Scheme], run: Run) -> Result:
    papers = []
    for lesson in counted:
        try:
            papers.append(mark_lesson(submission, lesson, run))
        except (Problem, OSError):
            raise
        except Exception as error:
            # Otherwise one strange notebook would stop the batch at the same place every time.
            papers.append(blank_paper(lesson, f"Marking it failed with {error!r:.200}."))
    return Result(submission.student, papers, submission.unusable)
