"""The rules that turn a submission into marks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from boardwork.grading import answers
from boardwork.grading.answers import Answer
from boardwork.grading.definitions import names_in
from boardwork.grading.program import Program, joined
from boardwork.grading.scheme import Exercise, Scheme
from boardwork.grading.submissions import Copy, Submission
from boardwork.grading.verdicts import Verdict, unmarked
from boardwork.notebook import crates, rust
from boardwork.notebook.files import Problem
from boardwork.notebook.lessons import Lesson
from boardwork.notebook.rust import Item

Run = Callable[[Program], Verdict]

# The starter is the teacher's own code. Its verdict says which of these an answer gets.
SOLVERS = "data generals permutations queens radix tromino"

NOT_HANDED_IN = "Not handed in."
NOT_FOUND = "No usable notebook was handed in."
OTHER_VERSION = "The notebook came without this exercise, or with other signatures for it."


@dataclass
class Mark:
    exercise: Exercise
    verdict: Verdict
    code: str = ""
    note: str = ""

    @property
    def points(self) -> float:
        return self.exercise.points if self.verdict.kind == "passed" else 0


@dataclass
class Paper:
    """One student's marks for one lesson."""

    lesson: Scheme
    marks: list[Mark]
    copy: Copy | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks)


@dataclass
class Result:
    submission: Submission
    papers: list[Paper]

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def marks(self) -> list[Mark]:
        return [mark for paper in self.papers for mark in paper.marks]

    @property
    def subtotal(self) -> float | None:
        """The points for whatever could be marked."""
        points = [mark.points for mark in self.marks if mark.verdict.is_marked]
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
        return self.submission.unusable + said


def without_broken_imports(program: Program, run: Run) -> Program:
    """A `use` holds for the whole notebook, so one that is misspelt would spoil every exercise."""

    def working(items: list[Item], beside: list[Item]) -> list[Item]:
        code = [item for item in items + beside if item.kind != "use"]
        used = {name for item in code for name in names_in(item.text)}

        def stays(use: Item) -> bool:
            # It may start from a type that is defined here, as in `use Colour::*`.
            if use.name in used or any(item.name == rust.tokens(use.text)[1] for item in code):
                return True
            alone = Program(own=[use], crates=program.crates, offers=program.offers)
            return not run(alone).is_rejected

        return [item for item in items if item.kind != "use" or stays(item)]

    return replace(
        program,
        own=working(program.own, program.kept),
        kept=working(program.kept, program.own),
        shared=working(program.shared, []),
        helpers=working(program.helpers, [Item("fn", "", program.check)]),
    )


def judge(answer: Answer, lesson: Scheme, offers: str, run: Run) -> Mark:
    # Something that is broken may only seem to be needed, so a second try takes less.
    for only_certain in (False, True):
        program = answers.program(answer, lesson, only_certain)
        program = without_broken_imports(replace(program, offers=tuple(offers.split())), run)
        verdict = run(program)
        if not verdict.is_rejected:
            break
    if verdict.kind == "unfinished" and answer.is_begun:
        verdict = Verdict("begun", "The code reached a `todo!()`. Take that out.")
    return Mark(answer.exercise, verdict, joined(program.own), answer.note)


def control(exercise: Exercise, lesson: Scheme, run: Run) -> Verdict:
    """Unless the starter compiles and fails, the check says nothing about a student."""
    verdict = judge(answers.starter_of(exercise, lesson), lesson, SOLVERS, run).verdict
    if verdict.is_rejected:
        return unmarked(f"The teacher's check and starter don't work by themselves. {verdict.text}")
    if verdict.kind == "passed":
        return unmarked("The teacher's check gives the starter full marks. Does it end in `;`?")
    return verdict


def crates_of(notebook: Lesson) -> set[str]:
    return {name for cell in answers.code_cells(notebook) for name in crates.lines_in(cell.source)}


def mark_exercise(exercise: Exercise, lesson: Scheme, notebook: Lesson, run: Run) -> Mark:
    is_other_version = answers.is_other_version(exercise, notebook)
    attempts = answers.find(exercise, notebook)
    if not attempts:
        names = " or ".join(f"`{name}`" for name in rust.functions(exercise.starter))
        if not names:
            return Mark(exercise, unmarked("The teacher's starter has no function to look for."))
        missing = Verdict("missing", f"No cell of code defines {names}.")
        return Mark(exercise, unmarked(OTHER_VERSION) if is_other_version else missing)
    if not (starters := control(exercise, lesson, run)).is_marked:
        return Mark(exercise, starters)
    marks = [judge(answer, lesson, starters.offers, run) for answer in attempts]
    best = max(marks, key=lambda mark: mark.points)
    if best.verdict.kind == "error":
        if is_other_version:
            best.verdict = unmarked(OTHER_VERSION)
        elif added := crates_of(notebook) - crates_of(lesson.notebook):
            best.verdict = unmarked(f"It doesn't compile without the added crate `{min(added)}`.")
    return best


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
    return Result(submission, papers)
