"""`boardwork grade`: from a folder of submissions to marks, feedback and a report."""

import os
import secrets
import shutil
import sys
from pathlib import Path

from boardwork.grading import limits, pages, results, scheme, spreadsheet, submissions
from boardwork.grading.roster import Roster
from boardwork.grading.runner import Journal
from boardwork.grading.spreadsheet import number
from boardwork.notebook.files import Problem, digest, write_bytes

UNCONFINED = "This system has no Landlock, so only the compiler confined the answers."


def seed() -> str:
    """The seed of the hidden inputs. It lies in `grading`, which no handout has."""
    file = Path(os.environ["BOARDWORK_COURSE"], "grading", "seed")
    if not file.exists():
        write_bytes(f"{secrets.randbits(64)}\n".encode(), file)
        print(f"Wrote {file}. Keep it from students: it draws the hidden inputs.", file=sys.stderr)
    return str(int(digest(file.read_text("utf-8-sig", "replace").strip()), 16))


def main(*arguments: str) -> None:
    course, handed_in, out, journal = map(Path, arguments[:4])
    sheet, column, encoding, *wanted = arguments[4:]
    if out.resolve().is_relative_to(handed_in.resolve()):
        raise Problem(f"{out} is inside {handed_in}, which is never changed. Name one outside.")
    roster = Roster(Path(sheet), column) if sheet else None
    known, chosen, remarks = scheme.read(course / "notebooks", wanted)
    print(*remarks, sep="\n", end="\n" * bool(remarks), file=sys.stderr)
    if not (chosen := [lesson for lesson in chosen if lesson.exercises]) and wanted:
        raise Problem(f"Lesson {', '.join(wanted)} has no exercise with points. Name another.")
    fitting = roster.fitting if roster else lambda _: set()
    students, said = submissions.read(handed_in, known, encoding, fitting)
    work = [(student, chosen or results.lessons_of(student, known)) for student in students]
    counted = [lesson for lesson in known if any(lesson in own for _, own in work)]
    names = ", ".join(lesson.name for lesson in counted)
    if roster and roster.stated and not chosen:
        begun = [own for student, own in work if own and results.is_begun(own[0], student)]
        if any(own != begun[0] for own in begun):
            raise Problem(
                f"The students worked on different lessons ({names}), so it isn't clear what earns "
                f"the sheet's maximum of {roster.stated}. Name the lessons with --lessons."
            )

    journal.mkdir(parents=True, exist_ok=True)
    print(f"Marking {names or 'nothing'}.", file=sys.stderr)
    marked = []
    try:
        run = Journal(journal, seed())
        for result in limits.in_parallel(lambda each: results.mark(*each, run), work):
            marked.append(result)
            total = f"{number(result.total)} of {number(result.out_of)}"
            if result.total is None:
                total = f"no total. {' '.join(result.problems)}"
            print(f"[{len(marked)}/{len(work)}] {result.student}: {total}", file=sys.stderr)
        said += [UNCONFINED] * any(m.verdict.lacks_landlock for r in marked for m in r.marks)
        if roster:
            said += roster.fill(marked)
            write_bytes(roster.sheet.contents(), out / roster.sheet.name)
        pages.write(marked, counted, remarks + said, out)
        # Last, so that a folder which has it is complete.
        write_bytes(spreadsheet.contents(marked, counted), out / "marks.csv")
    except BaseException:
        limits.interrupted.set()
        print("\nMarking stopped. Run the same command to carry on from here.", file=sys.stderr)
        raise
    shutil.rmtree(journal, ignore_errors=True)
    print(*said, f"Wrote {out}: {', '.join(sorted(os.listdir(out)))}.", sep="\n", file=sys.stderr)
    if lacking := sum(result.total is None for result in marked):
        print(f"There is no total for {lacking} of {len(marked)} students.", file=sys.stderr)
