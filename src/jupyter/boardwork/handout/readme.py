"""The README of a students' copy, which speaks only of what that copy holds."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import jinja2

from boardwork.notebook import lessons, markdown
from boardwork.notebook.files import Problem

FILE = Path("README.md")


def title(path: Path) -> str:
    with suppress(Problem):
        if text := lessons.read(path).title:
            return "".join(f"\\{sign}" if sign in "\\[]<*_`" else sign for sign in text)
    return path.stem


def text(course: Path, notebooks: list[Path]) -> bytes:
    """`notebooks` are relative to the course's `notebooks` folder."""
    entries = [(title(course / "notebooks" / f), quote(f.as_posix())) for f in sorted(notebooks)]
    source = Path(__file__).with_name("readme.md.j2").read_text(encoding="utf-8")
    page = jinja2.Template(source, trim_blocks=True, keep_trailing_newline=True).render(
        lessons=entries, has=lambda name: (course / name).exists()
    )
    return markdown.unlinked(page, FILE, lambda file: not (course / file).exists()).encode()
