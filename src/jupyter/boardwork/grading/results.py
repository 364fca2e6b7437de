"""One student's marks, which never depend on what another student handed in."""

from dataclasses import dataclass, field

from boardwork.grading import attempts
from boardwork.grading.marking import Mark, Run, mark_exercise
from boardwork.grading.scheme import Scheme
from boardwork.grading.submissions import Copy, Submission
from boardwork.grading.verdicts import unmarked
from boardwork.notebook.files import Problem

NOT_HANDED_IN = "Not handed in."
NOT_FOUND = "No usable notebook was handed in."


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
        problems = self.submission.unusable + said or [NOT_HANDED_IN]
        return problems if self.total is None else []

    @property
    def notes(self) -> list[str]:
        """Beside a total, a file that couldn't be used is only worth a note."""
        return self.submission.notes + self.submission.unusable * (self.total is not None)


def is_begun(lesson: Scheme, submission: Submission) -> bool:
    """Whether the student has changed any exercise of the lesson, or may have."""
    copies = (attempts.code_cells(copy.notebook) for copy in submission.copies.get(lesson, []))
    found = (attempts.find(exercise, cells) for cells in copies for exercise in lesson.exercises)
    return lesson in submission.unreadable or any(
        not f or any(a.is_begun for a in f) for f in found
    )


def lessons_of(submission: Submission, course: list[Scheme]) -> list[Scheme]:
    """The lessons to count if the teacher names none: those begun, or else those handed in."""
    marked = [lesson for lesson in course if lesson.exercises]
    begun = [lesson for lesson in marked if is_begun(lesson, submission)]
    return begun or [lesson for lesson in marked if lesson in submission.copies]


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
        tried = [m for m in paper.marks if m.verdict.state != "not attempted"]
        return paper.points, len(tried)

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
