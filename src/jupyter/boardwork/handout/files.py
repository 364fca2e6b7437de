"""Which files are the teacher's own, going by their names and contents."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from boardwork.notebook import lessons, markdown, rust
from boardwork.notebook.cells import has_teachers_word
from boardwork.notebook.files import Problem, files_in, is_hidden, is_notebook, notebooks_in

COPY = re.compile(r"[-_ ](?:copy ?\d*|checkpoint|backup|old)$|\(\d+\)$|^copy of |副本|conflicted")
BACKUP = re.compile(r"~$|^~\$|^#.*#$|\.(?:bak|backup|old|orig|rej|save|sw[op]|tmp)\d*$|\.ipynb.")
NOTEBOOK = re.compile(r'"nbformat_minor"\s*:\s*\d')
ARCHIVES = {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip"}
TEXTS = {".htm", ".html", ".md", ".py", ".rs", ".rst", ".tex", ".txt"}
PICTURES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}


@dataclass
class Signs:
    """What marks a file as made from a course's lessons."""

    stems: set[str] = field(default_factory=set)
    asked: set[str] = field(default_factory=set)


def signs_of(folder: Path) -> Signs:
    signs = Signs()
    for file in notebooks_in(folder):
        signs.stems.add(file.stem.lower())
        with suppress(Problem):  # Next week's lesson needn't be readable yet.
            signs.asked.update(*(each.asked for each in lessons.read(folder / file).exercises))
    return signs


def mentions(text: str, name: str) -> bool:
    """Whether prose or code names the file, in a link or in any other way."""
    forms = {name, quote(name), name.replace(" ", "%20"), json.dumps(name)[1:-1]}
    return any(re.search(rf"(?<![\w.-]){re.escape(f)}(?!\w)", text) for f in forms if f in text)


def reason(folder: Path, file: Path, signs: Signs | None = None) -> str | None:
    """Why a file in the folder mustn't go to students. Without `signs`, no text is searched."""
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
        return "a scratch notebook" if re.fullmatch(r"untitled\d*", stems[-1]) else None
    if suffix in ARCHIVES:
        return "an archive, which could hold anything"
    # Without its zero bytes, UTF-16 reads as ASCII does.
    text = path.read_bytes().replace(b"\0", b"").decode(errors="replace")
    known = signs.stems if signs else set()
    is_export = suffix in {*TEXTS, ".docx", ".pdf"} and stems[-1].removesuffix(".slides") in known
    has_figures = any(f"{stem}_files" in stems for stem in known)
    if is_export or has_figures or NOTEBOOK.search(text):
        return "an export or a copy of a notebook"
    return reason_in(text, signs.asked) if signs and suffix in TEXTS else None


def reason_in(text: str, asked: Collection[str]) -> str | None:
    if markdown.folds(text, "details, .jp-Cell"):
        return "an export of a notebook, or has a fold that isn't marked as the students'"
    texts = [text, *markdown.texts(text, "pre")]
    names = [name for name in asked if any(rust.defines(each, name) for each in texts)]
    return f"a definition of `{min(names)}`, which an exercise asks for" if names else None


def sort_out(folder: Path, signs: Signs | None = None) -> tuple[list[Path], dict[Path, str]]:
    """The files that may go out, and the others with the reason. Hidden ones are in neither."""
    links = (path.relative_to(folder) for path in folder.rglob("*") if path.is_symlink())
    files = sorted({*files_in(folder), *(link for link in links if not is_hidden(link))})
    reasons = {file: why for file in files if (why := reason(folder, file, signs))}
    return [file for file in files if file not in reasons], reasons
