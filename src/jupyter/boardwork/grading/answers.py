"""Finding a student's answer to an exercise, and the definitions that it needs.

Only those are compiled, so neither a stale definition nor a broken cell elsewhere can affect a mark.
"""

from dataclasses import dataclass
from functools import cache

from boardwork.grading.program import Program, is_shared
from boardwork.grading.scheme import Exercise, Scheme
from boardwork.handout import given
from boardwork.notebook import exercises, rust
from boardwork.notebook.cells import Cell, parts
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


@cache
def definitions_in(source: str, is_exercise: bool = False) -> list[Item]:
    found = [item for part in parts(source, is_exercise) for item in rust.items(part)]
    return [each for i in found for each in (rust.imports(i) if i.kind == "use" else [i])]


def all_definitions(cells: list[Cell]) -> list[Item]:
    return [item for cell in cells for item in definitions_in(cell.source, cell.is_exercise)]


def find(exercise: Exercise, notebook: Lesson) -> list[Answer]:
    """The exercise's own cell if it is finished, and the last attempt if that is another.

    The last attempt is the last that is finished, or else begun, or else the untouched starter.
    """
    cells, starter = code_cells(notebook), functions(exercise.starter)
    ranks, found = {}, {}
    for index, cell in enumerate(cells):
        whole = definitions_in(rust.unwrapped(cell.source), cell.is_exercise)
        if own := [item for item in whole if item.name in starter and item.kind != "use"]:
            is_begun = any(i.text.split() != starter[i.name].text.split() for i in own)
            # An older handout's starter is no attempt either.
            is_begun &= exercises.Exercise(cell, []).is_changed
            is_finished = is_begun and not any(item.is_unfinished for item in own)
            ranks[index] = (is_finished, is_begun, cell.is_code, index)
            # A helper is the nearest one above, as when the notebook is run. Failing that, one below.
            others = all_definitions([*reversed(cells[index + 1 :]), *cells[:index]])
            found[index] = Answer(exercise, others + whole, is_begun)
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
    return Answer(exercise, all_definitions(before) + definitions_in(exercise.starter))


def is_other_version(exercise: Exercise, notebook: Lesson) -> bool:
    """Whether the student was given no such exercise, or one with other signatures."""
    theirs = next((each for each in notebook.exercises if each.cell.id == exercise.cell_id), None)
    if theirs and (starter := theirs.cell.recorded_starter):
        old = [item.signature for item in functions(starter).values()]
        return any(item.signature not in old for item in functions(exercise.starter).values())
    if theirs:
        return not exercise.name.startswith(theirs.cell.grade_id)
    return given.is_stamped(notebook) and exercise.cell_id not in given.cells(notebook)


@cache
def names_in(source: str, only_certain: bool = False) -> set[str]:
    """The names that the code may need defined. One in lower case could be a mere variable."""
    words = ("", *rust.tokens(source), "")
    # A method, or the rest of a path, needs only what it follows.
    around = zip(words, words[1:], words[2:], strict=False)
    uses = [(name, after) for before, name, after in around if before not in (".", "::")]
    uses += [(name, "") for name in rust.names_in(source) - set(words)]
    certain = {name for name, after in uses if after in ("(", "::", "!") or name[:1].isupper()}
    return certain if only_certain else {name for name, _ in uses}


def reached(code: str, pool: list[Item], only_certain: bool = False) -> list[Item]:
    """The definitions that the code needs. Of several with one name, the last is taken."""
    named = {item.name: item for item in pool if item.kind != "use"}
    found: dict[str, Item] = {}
    while True:
        names = names_in(code).union(*(names_in(i.text, only_certain) for i in found.values()))
        # An `impl` comes with its type or its trait, and a trait with any of its methods.
        words = set(rust.tokens(code)).union(*(rust.tokens(item.text) for item in found.values()))
        names |= {key for key, item in named.items() if found.keys() & header(item).split()}
        names |= {
            k for k, i in named.items() if i.kind == "trait" and words & rust.declared(i.text)
        }
        if not (more := {key: named[key] for key in named if key in names - found.keys()}):
            return list(found.values())
        found |= more


def header(item: Item) -> str:
    return item.name.partition("/")[0]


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
    shared = reached(" ".join(item.name for item in checks_own if is_shared(item)), checks_own)

    def with_imports(items: list[Item], source: list[Item], seen: list[str]) -> list[Item]:
        taken = {*seen, *(item.name for item in items + shared)}
        return [
            *{i.name: i for i in source if i.kind == "use" and i.name not in taken}.values(),
            *items,
        ]

    items = with_imports(without(needed, shared), pool, [])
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


def without(items: list[Item], shared: list[Item]) -> list[Item]:
    """The check's types are the teacher's, but a student may have added methods to them."""
    taken = {header(item) for item in shared if is_shared(item)}
    methods = {name for item in shared for name in rust.declared(item.text)}
    found = [item for item in items if header(item) not in taken]
    for item in (item for item in items if item.kind == "impl" and item not in found):
        start, _, body = item.text.partition("{")
        if added := [each.text for each in rust.items(body[:-1]) if each.name not in methods]:
            found.append(Item("impl", item.name, "\n".join([start + "{", *added, "}"])))
    return found


def pins(asked: list[str], starter: dict[str, Item], own: list[Item]) -> str:
    """A check may take its types from the answer, whose own type could claim to equal anything."""
    if not any("impl" in rust.tokens(item.text) for item in own):
        return ""
    types = {name: rust.pointer_type(starter[name]) for name in asked if name in starter}
    return "".join(f"let _: {kind} = {name};\n" for name, kind in types.items() if kind)
