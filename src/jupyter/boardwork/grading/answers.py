"""Finding a student's answer to an exercise, and making a program of it."""

from dataclasses import dataclass

from boardwork.grading.program import Part, Program, Role, mentioned
from boardwork.grading.scheme import Exercise
from boardwork.handout import given
from boardwork.notebook import definitions, exercises, rust
from boardwork.notebook.cells import Cell
from boardwork.notebook.definitions import Definition
from boardwork.notebook.lessons import Lesson


@dataclass
class Answer:
    exercise: Exercise
    source: str
    # The source of the notebook's other cells.
    above: list[str]
    below: list[str]
    is_begun: bool = False
    note: str = ""


def code_cells(notebook: Lesson) -> list[Cell]:
    """The cells of code, and any exercise that a slip of the hand has made Markdown."""
    return [cell for cell in notebook.cells if cell.is_code or "exercise" in cell.tags]


def names_checked(exercise: Exercise, source: str) -> dict[str, str] | None:
    """If the cell has this exercise's check: the name that it uses for each function checked."""
    check, words = rust.tokens(exercise.check), rust.tokens(source)
    asked = rust.functions(exercise.starter)
    for start in range(len(words) - len(check) + 1) if check else ():
        pairs = list(zip(check, words[start : start + len(check)], strict=True))
        if all(a == b or a in asked and b.isidentifier() for a, b in pairs):
            return {a: b for a, b in pairs if a in asked}
    return None


def own_definitions(exercise: Exercise, source: str) -> list[Definition]:
    """What an answer's cell defines. A function that its check has by a new name gets the old too."""
    found = definitions.in_cell(rust.unwrapped(source))
    names, defined = names_checked(exercise, source) or {}, {each.name for each in found}
    renamed = [(old, new) for old, new in names.items() if new != old and new in defined]
    return found + [Definition("use", a, f"use self::{b} as {a};", source) for a, b in renamed]


def find(exercise: Exercise, cells: list[Cell]) -> list[Answer]:
    """The exercise's own cell if it is finished, and the last attempt if that is another.

    The last attempt is the last that is finished, or else begun, or else the untouched starter.
    """
    asked, sources = rust.functions(exercise.starter), [cell.source for cell in cells]
    starter = {each.tokens for each in definitions.in_cell(exercise.starter)}
    ranks, found = {}, {}
    for index, cell in enumerate(cells):
        own = own_definitions(exercise, cell.source)
        functions = [each for each in own if each.name in asked]
        if functions or cell.id == exercise.cell_id and not rust.is_whole(cell.parts[0]):
            # An older handout's starter is no attempt either.
            is_begun = any(each.tokens not in starter for each in own)
            is_begun &= exercises.Exercise(cell, []).is_changed
            is_finished = is_begun and not any("todo" in each.tokens for each in functions)
            ranks[index] = (is_finished, is_begun, cell.is_code, index)
            others = sources[:index], sources[index + 1 :]
            found[index] = Answer(exercise, cell.source, *others, is_begun)
    finished = [index for index in ranks if ranks[index][0]]
    in_place = [index for index in finished if cells[index].id == exercise.cell_id]
    chosen = dict.fromkeys(in_place + sorted(ranks, key=ranks.__getitem__)[-1:])
    for index in chosen if len(finished) > 1 else ():
        which = "the exercise's own" if index in in_place else "the last"
        found[index].note = f"{len(finished)} cells answer this exercise, and this is {which}."
    return [found[index] for index in chosen]


def is_other_version(exercise: Exercise, notebook: Lesson) -> bool:
    """Whether the student was given no such exercise, or one with other signatures."""
    theirs = next((each for each in notebook.exercises if each.cell.id == exercise.cell_id), None)
    if theirs and (starter := theirs.cell.recorded_starter):
        old = [item.signature for item in rust.functions(starter).values()]
        return any(f.signature not in old for f in rust.functions(exercise.starter).values())
    if theirs:
        return not exercise.name.startswith(theirs.cell.grade_id)
    return given.is_stamped(notebook) and exercise.cell_id not in given.cells(notebook)


def program(answer: Answer, other_cells: list[str]) -> Program:
    """The answer, after the other cells' definitions. The lesson's supply whatever those lack."""
    exercise, own = answer.exercise, own_definitions(answer.exercise, answer.source)
    lesson = definitions.in_cells([*exercise.above, exercise.starter])
    left_to_them, others = exercises.asked_by(exercise.starter), definitions.in_cells(other_cells)
    others = [each for each in lesson if each.name not in left_to_them] + others
    # Calls of other macros, such as `println!`, are statements, and marking runs none.
    macros = {each.name for each in others + own if each.kind == "macro"}
    own = [each for each in own if each.kind != "call" or each.tokens[0] in macros]

    latest = {each.name: each for each in lesson}.values()
    teachers = [d for d in latest if d.name not in exercise.set_work and "todo" not in d.tokens]
    called = [exercise.check, *(each.text for each in mentioned([exercise.check], teachers))]
    asked = sorted(exercise.set_work & set[str]().union(*map(rust.names_in, called)))
    known = {each.tokens for each in lesson}
    has_impl = any("impl" in each.tokens and each.tokens not in known for each in others + own)
    check = (signature_checks(exercise, asked) if has_impl else "") + exercise.check

    # A copy of a function does what the function does, but a copy of a type is another type.
    needed = mentioned([check], teachers)
    types = [each for each in needed if each.kind not in ("fn", "macro", "use")]
    shared = [d for d in mentioned([d.text for d in types], teachers) if d.kind != "use"]
    copies = [d for d in teachers if d.kind == "use" or d in needed and d not in types]
    roles = zip(Role, [others, own, [*shared, *types], copies], strict=True)
    parts = [Part(role, each) for role, group in roles for each in group]
    return Program(check, asked + [each.name for each in types if each.kind != "impl"], parts)


def signature_checks(exercise: Exercise, asked: list[str]) -> str:
    """Code that fixes each function's type, since an answer's own type could equal anything."""
    starter = rust.functions(exercise.starter)
    types = {name: rust.pointer_type(starter[name]) for name in asked if name in starter}
    return "".join(f"let _: {kind} = {name};\n" for name, kind in types.items() if kind)
