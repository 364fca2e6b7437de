"""`boardwork grade`: from a folder of submissions to marks, feedback and a report."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from boardwork.grading import limits, marking, pages, scheme, spreadsheet, submissions
from boardwork.grading.runner import Runner
from boardwork.grading.spreadsheet import number
from boardwork.notebook.files import Problem, write_bytes


def main(*arguments: str) -> None:
    course, handed_in, out, journal = map(Path, arguments[:4])
    wanted = list(arguments[4:])
    if out.resolve().is_relative_to(handed_in.resolve()):
        raise Problem(
            f"{out} is inside {handed_in}, which is never changed. Name a folder outside."
        )
    known, chosen, remarks = scheme.read(course / "notebooks", wanted)
    for remark in remarks:
        print(remark, file=sys.stderr)
    students, strays = submissions.read(handed_in, known)
    present = [lesson for lesson in known if any(lesson in s.copies for s in students)]
    counted = [lesson for lesson in chosen or present if lesson.exercises]
    if wanted and not counted:
        raise Problem(f"Lesson {', '.join(wanted)} has no exercise with points. Name another.")
    if not counted:
        remarks.append("Nobody handed in a lesson that has an exercise with points.")

    journal.mkdir(parents=True, exist_ok=True)
    print(f"Marking {', '.join(lesson.name for lesson in counted) or 'nothing'}.", file=sys.stderr)
    results, pool = [], ThreadPoolExecutor(limits.workers())
    try:
        run = Runner(journal)
        for result in pool.map(lambda student: marking.mark(student, counted, run), students):
            results.append(result)
            total = f"{number(result.total)} of {number(result.out_of)}"
            if result.total is None:
                total = f"no total. {' '.join(result.problems)}"
            print(f"[{len(results)}/{len(students)}] {result.student}: {total}", file=sys.stderr)
        pages.write(results, remarks + strays, out)
        # Last, so that a folder which has it is complete.
        write_bytes(spreadsheet.contents(results), out / "marks.csv")
    except BaseException:
        limits.interrupted.set()
        pool.shutdown(cancel_futures=True)
        print("\nMarking stopped. Run the same command to carry on from here.", file=sys.stderr)
        raise
    shutil.rmtree(journal, ignore_errors=True)
    print(f"Wrote {out}: marks.csv, {pages.REPORT} and feedback.", *strays, file=sys.stderr)
    if lacking := sum(result.total is None for result in results):
        print(f"There is no total for {lacking} of {len(results)} students.", file=sys.stderr)
