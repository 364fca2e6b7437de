"""`boardwork progress`: a student's own exercises, marked without the hidden inputs."""

from functools import partial
from pathlib import Path

from boardwork.grading import compiler, limits, marking, scheme
from boardwork.grading.runner import Journal
from boardwork.grading.verdicts import Kind
from boardwork.notebook import lessons
from boardwork.notebook.files import Problem, choose, notebooks_in


def main(course: str, *wanted: str) -> None:
    folder, run = Path(course, "notebooks"), Journal(compiler.builds() / "progress", seed="")
    earned = offered = 0.0
    for file in choose(wanted, [f for f in notebooks_in(folder) if f.parts[0] != "backups"]):
        try:
            lesson = scheme.of_copy(lessons.read(folder / file), folder, file)
        except Problem as problem:
            print(problem)
            continue
        print(f"{lesson.name}\n" * bool(lesson.exercises), end="")
        mark_one = partial(marking.mark_exercise, lesson=lesson, notebook=lesson.notebook, run=run)
        for mark in limits.in_parallel(mark_one, lesson.exercises):
            worth, state = mark.exercise.points, mark.verdict.state
            points = f"{mark.points:g} of {worth:g}" if worth else "no points"
            print(f"  {state:<15}{points:<11}{mark.exercise.title}", flush=True)
            if mark.verdict.kind not in (Kind.PASSED, Kind.UNFINISHED):
                print(f"{'':<28}{mark.verdict.summary}")
            earned, offered = earned + mark.points, offered + worth
    print(f"The saved notebooks would earn {earned:g} of {offered:g} points.")
    print("Marking also tries hidden inputs.")
