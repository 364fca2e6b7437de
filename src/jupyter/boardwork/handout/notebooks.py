"""The students' version of a `notebooks` folder."""

import shutil
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from boardwork.handout import files, given, students
from boardwork.notebook import lessons, markdown
from boardwork.notebook.files import Problem, choose, digest, files_in, is_notebook

PRIMER = Path("rust-primer.ipynb")


def files_to_go(folder: Path, shown: str, reasons: dict[Path, str]) -> list[Path]:
    """The files other than notebooks. `reasons` is corrected by what the `shown` text uses."""
    everything = files.text_in(folder)
    others = [file for file in files_in(folder) if not is_notebook(file)]
    names = Counter(file.name for file in others)
    for file in others:
        name = file.name if names[file.name] == 1 else "/".join(file.parts[-2:])
        is_picture = file.suffix.lower() in files.PICTURES and not (folder / file).is_symlink()
        if not files.mentions(shown, name):
            if files.mentions(everything, name):
                reasons.setdefault(file, files.UNUSED)
        elif is_picture and names[file.name] == 1:
            # A picture that students are shown may be called `92 solutions (1).png`.
            reasons.pop(file, None)
    return [file for file in others if file not in reasons]


def copy(
    source: Path, target: Path, names: Collection[str] = (), keep_outputs: bool = False
) -> students.Withheld:
    """Write the named lessons, or all, into a new or empty folder.

    The primer goes with them, and so does any notebook without a number that they link to. Nearly
    every figure answers the question above it, so outputs are kept only on request.
    """
    if not source.is_dir():
        raise Problem(f"There is no folder {source} to take lessons from.")
    allowed, reasons = files.sort_out(source, files.signs_of(source))
    notebooks = [file for file in allowed if is_notebook(file)]
    teachers = (
        cell for each in lessons.read_all(source).values() for cell in each.teachers_cells()
    )
    notes = "" if names else "\n".join(cell.source for cell in teachers)
    # One that a solution names goes only if the students' text does too.
    aside = [f for f in notebooks if not f.name[0].isdigit() and files.mentions(notes, f.name)]
    wanted = [file for file in choose(names, notebooks) if file not in aside]
    wanted += [file for file in notebooks if file == PRIMER]
    withheld, text = students.Withheld(), ""
    versions: dict[Path, lessons.Lesson] = {}
    while wanted:
        for file in dict.fromkeys(wanted):
            lesson = lessons.read(path := source / file)
            versions[file] = students.version(lesson, path, withheld, keep_outputs)
            students.account_for_edits(lesson, path, withheld)
            text += "".join(f"{cell.source}\n" for cell in versions[file].cells)
        rest = [file for file in notebooks if file not in versions]
        wanted = [f for f in rest if not f.name[0].isdigit() and files.mentions(text, f.name)]
    left_out = [file for file in notebooks if file not in versions]
    withheld.counts["other notebook"] = len(left_out)
    reasons |= {file: files.UNUSED for file in aside if file in left_out}
    others = files_to_go(source, text, reasons)
    withheld.named += [f"{file}: {why}" for file, why in sorted(reasons.items())]

    target.mkdir(parents=True, exist_ok=True)
    for file, lesson in versions.items():
        for cell in (cell for cell in lesson.cells if cell.cell_type == "markdown"):
            cell.source = markdown.unlinked(cell.source, file, {*reasons, *left_out}.__contains__)
        given.stamp(lesson, file)
        lessons.write(lesson, target / file)
    for file in others:
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / file, target / file)
    absent = [digest(file.as_posix()) for file in left_out]
    given.write_record(target, given.Record(given.file_marks(target, others), left_out=absent))
    return withheld
