"""Which files are the teacher's own, going by their names and contents."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from boardwork.notebook import lessons, markdown, rust
from boardwork.notebook.cells import has_teachers_word
from boardwork.notebook.files import files_in, is_hidden, is_notebook, notebooks_in

COPY = re.compile(
    r"(?:[_ ]copy|[-_ ](?:copy ?\d+|checkpoint|backup|old))$|\(\d+\)$|^copy of |副本|conflicted"
)
BACKUP = re.compile(r"~$|^~\$|^#.*#$|\.(?:bak|backup|old|orig|rej|save|sw[op]|tmp)\d*$|\.ipynb.")
NOTEBOOK = re.compile(r'"nbformat_minor"\s*:\s*\d')
ARCHIVES = {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip"}
TEXTS = {".htm", ".html", ".md", ".py", ".rs", ".rst", ".tex", ".txt"}
EXPORTS = {*TEXTS, ".docx", ".pdf"}
FOLDS = "details, .jp-Cell"
UNUSED = "used only by what was withheld"
PICTURES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}


class Signs(NamedTuple):
    """What marks a file as made from a course's lessons: their names, and the functions asked for."""

    stems: Collection[str] = ()
    asked: Collection[str] = ()


NO_SIGNS = Signs()


def signs_of(folder: Path) -> Signs:
    exercises = (each for lesson in lessons.read_all(folder).values() for each in lesson.exercises)
    stems = {file.stem.lower() for file in notebooks_in(folder)}
    return Signs(stems, {name for exercise in exercises for name in exercise.asked})


def mentions(text: str, name: str) -> bool:
    """Whether prose or code names the file, in a link or in any other way."""
    forms = {name, quote(name), name.replace(" ", "%20"), json.dumps(name)[1:-1]}
    # Chinese has no spaces around a name.
    flags = re.ASCII if name.isascii() else 0
    found = (form for form in forms if form in text)
    return any(re.search(rf"(?<![\w.-]){re.escape(form)}(?!\w)", text, flags) for form in found)


def text_in(folder: Path) -> str:
    """The notebooks as plain text, so that next week's needn't be readable yet."""
    texts = ((folder / file).read_text("utf-8", "replace") for file in notebooks_in(folder))
    return "".join(texts).replace("\\n", "\n")


def reason(folder: Path, file: Path, signs: Signs = NO_SIGNS) -> str | None:
    """Why a file in the folder mustn't go to students."""
    path, suffix = folder / file, file.suffix.lower()
    if path.is_symlink():
        # A notebook loses its teacher's cells wherever it lies.
        target = path.resolve()
        if not (is_notebook(file) and is_notebook(target) and target.is_file()):
            return "a link"
        if why := reason(target.parent, Path(target.name)):
            return f"a link to a file that is {why}"
    if has_teachers_word(file.as_posix()):
        return "named like a teacher's file"
    stems = [Path(part.lower()).stem for part in file.parts]
    if BACKUP.search(file.name.lower()) or any(map(COPY.search, stems)) or "backups" in stems:
        return "a copy or a backup"
    if is_notebook(file):
        is_scratch = re.fullmatch(r"(?:untitled|scratch|未命名)\d*", stems[-1])
        return "a scratch notebook" if is_scratch else None
    if suffix in ARCHIVES:
        return "an archive, which could hold anything"
    # Without its zero bytes, UTF-16 reads as ASCII does.
    text = path.read_bytes().replace(b"\0", b"").decode(errors="replace")
    is_named_so = stems[-1].removesuffix(".slides") in signs.stems and suffix in EXPORTS
    if is_named_so or NOTEBOOK.search(text) or any(f"{s}_files" in stems for s in signs.stems):
        return "an export or a copy of a notebook"
    if suffix not in TEXTS:
        return None
    if suffix == ".html" and '<div class="boardwork-worksheet">' in text:
        return "a worksheet or its key"
    # Looking for the words first spares a large table from being parsed.
    if ("<details" in text.lower() or "jp-Cell" in text) and markdown.has_fold(text, FOLDS):
        return "an export of a notebook, or has a fold that isn't marked as the students'"
    for name in sorted(name for name in signs.asked if name.split("::")[-1] in text):
        if any(rust.defines(each, name) for each in [text, *markdown.texts(text, "pre")]):
            return f"a definition of `{name}`, which an exercise asks for"
    return None


def sort_out(folder: Path, signs: Signs = NO_SIGNS) -> tuple[list[Path], dict[Path, str]]:
    """The files that may go out, and the others with the reason. Hidden ones are in neither."""
    links = (path.relative_to(folder) for path in folder.rglob("*") if path.is_symlink())
    files = sorted({*files_in(folder), *(link for link in links if not is_hidden(link))})
    reasons = {file: why for file in files if (why := reason(folder, file, signs))}
    return [file for file in files if file not in reasons], reasons
