"""Finding a student's answer to an exercise, and making it a program with the teacher's check.

The program is one block, with only the definitions that the answer needs. So the kernel keeps
nothing of it, and neither a stale definition nor a broken cell elsewhere can affect the mark.
"""

from dataclasses import dataclass

from boardwork.grading.scheme import Exercise, Scheme
from boardwork.handout import given
from boardwork.notebook import rust
from boardwork.notebook.cells import Cell, parts
from boardwork.notebook.exercises import asked_by
from boardwork.notebook.lessons import Lesson
from boardwork.notebook.rust import Item, functions


@dataclass
class Answer:
    exercise: Exercise
    # The cell's code, and the definitions that it may use, with the preferred ones last.
    code: str
    definitions: list[Item]
    notes: list[str]


def code_cells(notebook: Lesson) -> list[Cell]:
    """A slip of the hand may have made an exercise Markdown."""
    return [cell for cell in notebook.cells if cell.is_code or "exercise" in cell.tags]


def all_definitions(cells: list[Cell]) -> list[Item]:
    return [item for cell in cells for part in cell.parts for item in rust.items(part)]


def find(exercise: Exercise, notebook: Lesson) -> Answer | None:
    """The last finished attempt, or else the last begun, or else the untouched starter."""
    cells, starter = code_cells(notebook), functions(exercise.starter)
    ranks = {}
    for index, cell in enumerate(cells):
        own = [item for item in all_definitions([cell]) if item.name in starter]
        is_begun = any(item.text.split() != starter[item.name].text.split() for item in own)
        is_finished = is_begun and not any(item.is_unfinished for item in own)
        if own:
            ranks[index] = (is_finished, is_begun, cell.is_code, index)
    if not ranks:
        return None
    *_, index = max(ranks.values())
    finished = sum(rank[0] for rank in ranks.values())
    notes = [f"{finished} cells answer this exercise, and the last counts."] * (finished > 1)
    # A helper is the nearest one above, as when the notebook is run. Failing that, one below.
    order = [*reversed(cells[index + 1 :]), *cells[: index + 1]]
    return Answer(exercise, parts(cells[index].source)[0], all_definitions(order), notes)


def starter_of(exercise: Exercise, lesson: Scheme) -> Answer:
    """The answer of a student who changed nothing."""
    cells = code_cells(lesson.notebook)
    before = cells[: [cell.id for cell in cells].index(exercise.cell_id)]
    found = all_definitions(before) + rust.items(exercise.starter)
    return Answer(exercise, exercise.starter, found, [])


def is_other_version(exercise: Exercise, notebook: Lesson) -> bool:
    """Whether the student was given no such exercise, or one with other signatures."""
    theirs = next((each for each in notebook.exercises if each.cell.id == exercise.cell_id), None)
    if theirs and (starter := theirs.cell.recorded_starter):
        old = [item.signature for item in functions(starter).values()]
        return any(item.signature not in old for item in functions(exercise.starter).values())
    if theirs:
        return not exercise.name.startswith(theirs.cell.grade_id)
    return given.is_stamped(notebook) and exercise.cell_id not in given.cells(notebook)


def names_in(source: str, only_certain: bool = False) -> set[str]:
    """The names that the code may need defined. One in lower case could be a mere variable."""
    words = ("", *rust.tokens(source), "")
    # A method, or the rest of a path, needs only what it follows.
    around = zip(words, words[1:], words[2:], strict=False)
    uses = [(name, after) for before, name, after in around if before not in (".", "::")]
    uses += [(name, "") for name in rust.names_in(source) - set(words)]
    certain = {name for name, after in uses if after in ("(", "::", "!") or name[:1].isupper()}
    return certain if only_certain else {name for name, _ in uses}


def reached(code: str, pool: list[Item], only_certain: bool) -> list[Item]:
    """The definitions that the code needs. Of several with one name, the last is taken."""
    named = {item.name: item for item in pool if item.kind != "use"}
    found: dict[str, Item] = {}
    while True:
        names = names_in(code).union(*(names_in(i.text, only_certain) for i in found.values()))
        # An `impl` comes with its type.
        names |= {key for key, item in named.items() if found.keys() & header(item).split()}
        if not (more := {key: named[key] for key in named if key in names - found.keys()}):
            return list(found.values())
        found |= more


def header(item: Item) -> str:
    return item.name.partition("/")[0]


def needs(answer: Answer, lesson: Scheme, only_certain: bool = False) -> list[Item]:
    """The student's definitions, with the teacher's for what the check uses or they deleted."""
    exercise = answer.exercise
    asked = functions(exercise.starter)
    teachers = [item for item in starter_of(exercise, lesson).definitions if item.name not in asked]
    set_work = {name for each in lesson.exercises for name in functions(each.starter)}
    checks_own = reached(exercise.check, [i for i in teachers if i.name not in set_work], False)
    given_too = [asked[name] for name in asked if name not in asked_by(exercise.starter)]
    pool = [*teachers, *given_too, *answer.definitions, *checks_own]
    found = reached(exercise.check, pool, only_certain)
    # A student who added a method to the lesson's `impl` has replaced it.
    own = {header(item) for item in found if item in answer.definitions}
    return [item for item in found if item in answer.definitions or header(item) not in own]


def program(uses: list[Item], definitions: list[Item], check: str) -> str:
    """Each `use` has a block of its own, so that two may bring in the same name."""
    # An inner block hides an outer one, but a name from a glob should hide nothing.
    layers = [item.text for item in sorted(uses, key=lambda item: "*" not in item.text)]
    layers.append("\n\n".join(dict.fromkeys(item.text for item in definitions)))
    # A student may have made a `check` of their own.
    layers.append("use boardwork::check;\n" * ("check::" in check) + check)
    return rust.nested(*layers)
