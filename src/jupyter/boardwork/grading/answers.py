"""Finding a student's answer to an exercise, and the definitions that it needs.

Only those are compiled, so neither a stale definition nor a broken cell elsewhere can affect a mark.
"""

from dataclasses import dataclass

from boardwork.grading import definitions
from boardwork.grading.definitions import names_in, reached
from boardwork.grading.program import Program, is_shared
from boardwork.grading.scheme import Exercise, Scheme
from boardwork.handout import given
from boardwork.notebook import exercises, rust
from boardwork.notebook.cells import Cell
from boardwork.notebook.lessons import Lesson
from boardwork.notebook.rust import Item, functions


@dataclass
class Answer:
    exercise: Exercise
    # What it may use, with the preferred ones last.
    definitions: list[Item]
    is_begun: bool = False
    note: str = ""


def code_cells(notebook: Lesson) -> list[Cell]:
    """A slip of the hand may have made an exercise Markdown."""
    return [cell for cell in notebook.cells if cell.is_code or "exercise" in cell.tags]


def find(exercise: Exercise, notebook: Lesson) -> list[Answer]:
    """The exercise's own cell if it is finished, and the last attempt if that is another.

    The last attempt is the last that is finished, or else begun, or else the untouched starter.
    """
    cells, starter = code_cells(notebook), functions(exercise.starter)
    ranks, found = {}, {}
    for index, cell in enumerate(cells):
        whole = definitions.in_source(code := rust.unwrapped(cell.source), cell.is_exercise)
        if own := [item for item in whole if item.name in starter and item.kind != "use"]:
            is_begun = any(i.text.split() != starter[i.name].text.split() for i in own)
            # An older handout's starter is no attempt either.
            is_begun &= exercises.Exercise(cell, []).is_changed
            is_finished = is_begun and not any(item.is_unfinished for item in own)
            ranks[index] = (is_finished, is_begun, cell.is_code, index)
            # A helper is the nearest one above, as when the notebook is run. Failing that, one below.
            others = definitions.in_cells([*reversed(cells[index + 1 :]), *cells[:index]])
            macros = {item.name for item in others + whole if item.kind == "macro"}
            calls = [call for call in rust.macro_calls(code) if rust.tokens(call.text)[0] in macros]
            found[index] = Answer(exercise, others + whole + calls, is_begun)
    finished = [index for index in ranks if ranks[index][0]]
    in_place = [index for index in finished if cells[index].id == exercise.cell_id]
    chosen = dict.fromkeys(in_place + sorted(ranks, key=ranks.__getitem__)[-1:])
    for index in chosen if len(finished) > 1 else ():
        which = "the exercise's own" if index in in_place else "the last"
        found[index].note = f"{len(finished)} cells answer this exercise, and this is {which}."
    return [found[index] for index in chosen]


def starter_of(exercise: Exercise, lesson: Scheme) -> Answer:
    """The answer of a student who changed nothing."""
    cells = code_cells(lesson.notebook)
    before = cells[: [cell.id for cell in cells].index(exercise.cell_id)]
    return Answer(exercise, definitions.in_cells(before) + definitions.in_source(exercise.starter))


def is_other_version(exercise: Exercise, notebook: Lesson) -> bool:
    """Whether the student was given no such exercise, or one with other signatures."""
    theirs = next((each for each in notebook.exercises if each.cell.id == exercise.cell_id), None)
    if theirs and (starter := theirs.cell.recorded_starter):
        old = [item.signature for item in functions(starter).values()]
        return any(item.signature not in old for item in functions(exercise.starter).values())
    if theirs:
        return not exercise.name.startswith(theirs.cell.grade_id)
    return given.is_stamped(notebook) and exercise.cell_id not in given.cells(notebook)


def program(answer: Answer, lesson: Scheme, only_certain: bool) -> Program:
    """The student's definitions, with the teacher's for what the check uses or they deleted."""
    exercise = answer.exercise
    starter = functions(exercise.starter)
    above = starter_of(exercise, lesson).definitions
    set_work = {name for each in lesson.exercises for name in functions(each.starter)}
    left_to_them = exercises.asked_by(exercise.starter)
    pool = [*(item for item in above if item.name not in left_to_them), *answer.definitions]
    teachers = [item for item in above if item.name not in set_work]

    called = [exercise.check, *(item.text for item in reached(exercise.check, teachers))]
    asked = sorted({i.name for i in above} & set_work & set().union(*map(names_in, called)))
    needed = reached(" ".join(asked), pool, only_certain)
    check = pins(asked, starter, [item for item in needed if item not in above]) + exercise.check
    checks_own = reached(check, teachers)
    shared = reached("\n".join(item.text for item in checks_own if is_shared(item)), checks_own)

    def with_imports(items: list[Item], source: list[Item], seen: list[str]) -> list[Item]:
        taken = {*seen, *(item.name for item in items + shared)}
        return [
            *{i.name: i for i in source if i.kind == "use" and i.name not in taken}.values(),
            *items,
        ]

    # The check's types are the teacher's, though a student may add methods to them.
    fixed = {item.name for item in shared if is_shared(item)}
    items = with_imports([item for item in needed if item.name not in fixed], pool, [])
    own = [item for item in items if item not in above or item.name in starter]
    return Program(
        check=check,
        helpers=with_imports([item for item in checks_own if not is_shared(item)], above, asked),
        shared=with_imports(shared, above, []),
        asked=asked,
        own=own,
        kept=[item for item in items if item not in own],
        crates=lesson.crates,
    )


def pins(asked: list[str], starter: dict[str, Item], own: list[Item]) -> str:
    """A check may take its types from the answer, whose own type could claim to equal anything."""
    if not any("impl" in rust.tokens(item.text) for item in own):
        return ""
    types = {name: rust.pointer_type(starter[name]) for name in asked if name in starter}
    return "".join(f"let _: {kind} = {name};\n" for name, kind in types.items() if kind)
