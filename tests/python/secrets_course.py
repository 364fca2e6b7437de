"""A course with a secret in each place where a teacher might leave one.

`plant` adds them to a `notebooks` folder, and `leaks` looks for them in whatever was made from it.
"""

import base64
import json
import re
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

CHECK = "// The check. Keep it last."
LESSON = "90-planted.ipynb"
KERNEL = {"kernelspec": {"name": "rust", "display_name": "Rust", "language": "rust"}}
PUBLIC = "PUBLIC_TEXT"


def secret(place):
    """One word, so that highlighting doesn't split it."""
    return "SECRET_" + re.sub(r"\W", "_", place, flags=re.ASCII)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def markdown(source, *tags, **metadata):
    return new_markdown_cell(source, metadata={"tags": list(tags), **metadata})


def code(source, *tags, shows=None, **metadata):
    cell = new_code_cell(source, metadata={"tags": list(tags), **metadata})
    if shows:
        data = {"text/plain": shows, "text/html": f"<pre>{shows}</pre>"}
        cell.update(execution_count=1, outputs=[new_output("display_data", data)])
    return cell


def starter(name, body="todo!()"):
    return f"#[watch]\nfn {name}(n: u64) -> u64 {{\n    {body}\n}}\n\n{CHECK}\ncheck::it({name})"


def exercise(name, body="todo!()", begins="todo!()", shows=None):
    record = {"points": 1, "starter": starter(name, begins)}
    return code(starter(name, body), "exercise", shows=shows, boardwork=record)


def save(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata={**KERNEL, **metadata}), path)
    return path


def planted_cells():
    tags = ["solution", "answer", "teacher", "Solution", "TEACHER", "solutions", " Answers "]
    tags += ["teacher-notes", "modelSolution"]
    untagged = exercise("untagged", secret("exercise that lost its tags"))
    untagged.metadata.tags = []
    attached = markdown("A cell whose picture was taken out of its text.")
    attached.attachments = {"gone.png": {"image/png": encoded(secret("attachment"))}}
    slide = {"slide_type": "slide"}
    return [
        markdown(f"# 90. Planted\n\n{PUBLIC} ![](pictures/shown.svg)", slideshow=slide),
        exercise("whole", secret("solved"), shows=secret("verdict")),
        exercise("commented", f"// todo!()\n    {secret('todo in a comment')}"),
        exercise("halves", f"{secret('halves')} + 1", begins="todo!() + todo!()"),
        exercise("restored", shows=secret("output of a restored starter")),
        untagged,
        code("fn wrapper() -> u64 { whole(3) }"),
        code("record(|| whole(3)).player()", shows=secret("player")),
        code("record(wrapper).player()", shows=secret("player through another function")),
        code("6 * 7", shows="PUBLIC_OUTPUT"),
        *(markdown(secret(f"tag {tag}"), tag) for tag in tags),
        markdown(secret("on a slide"), "teacher", slideshow=slide),
        code(secret("code"), "solution", shows=secret("output of a solution")),
        markdown(f"<details>\n<summary>Solution</summary>\n\n{secret('folded')}\n\n</details>"),
        markdown(f"<details><summary><b>Show answer</b></summary>{secret('bold')}</details>"),
        markdown(f"## Teacher's notes\n\n{secret('heading')}"),
        markdown(secret("speaker"), slideshow={"slide_type": "notes"}),
        markdown(f"Seen. <!-- {secret('comment')} -->"),
        markdown("![](pictures/figure-2.svg)", "solution"),
        markdown("Seen too.", note=secret("cell metadata"), boardwork={"was": secret("ours")}),
        attached,
    ]


def plant(notebooks: Path) -> None:
    """Adds a lesson and many files. None of them is a reason to refuse the course."""

    def put(name, text, encoding="utf-8"):
        (notebooks / name).parent.mkdir(parents=True, exist_ok=True)
        (notebooks / name).write_text(text, encoding=encoding)

    save(notebooks / LESSON, *planted_cells(), notes=secret("notebook metadata"))
    for name in ["B.IPYNB", "extra/deeper.ipynb"]:
        save(notebooks / name, markdown("# Another"), markdown(secret(name), "solution"))
    copies = ["a.ipynb.bak", "a.ipynb~", "a.ipynb.orig", "a.json", "Untitled3.ipynb"]
    copies += [".ipynb_checkpoints/a-checkpoint.ipynb", "90-solved.ipynb", "backups/a.ipynb"]
    copies += [f"90-planted{end}.ipynb" for end in ["-Copy1", " (1)", " copy", " - 副本"]]
    for name in copies:
        save(notebooks / name, code(secret(name)))
    files = [f"90-planted{end}" for end in [".html", ".pdf", ".slides.html", ".md", ".rs"]]
    files += ["90-planted_files/figure.svg", "solutions.rs", "Answers/week1.txt", "TeacherNotes.md"]
    files += ["#notes.txt#", "notes.txt~", ".notes.txt.swp", "pictures/figure-2.svg"]
    for name in files:
        put(name, secret(name))
    put("week1.html", f'<div class="jp-Cell jp-CodeCell">{secret("renamed export")}</div>')
    put("wide.txt", json.dumps({"nbformat_minor": 5, "cells": [secret("UTF 16")]}), "utf-16")
    put("pictures/shown.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    with zipfile.ZipFile(notebooks / "all.zip", "w") as archive:
        archive.writestr("a.txt", secret("archive"))
    save(notebooks / ".kept/solutions.ipynb", code(secret("linked notebook")))
    put(".kept/key.txt", secret("linked file"))
    try:
        (notebooks / "numbers.txt").symlink_to(".kept/key.txt")
        (notebooks / "91-linked.ipynb").symlink_to(".kept/solutions.ipynb")
        (notebooks / "more").symlink_to(".kept", target_is_directory=True)
    except OSError:
        pass  # Windows lets few users make links.


def plant_beside(course: Path) -> None:
    """Adds secrets to the other folders that a handout copies."""
    for name in ["docs/solutions.md", "data/answers.csv", "src/solutions.rs", "src/lib.rs.bak"]:
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(secret(name))
    save(course / "docs/lesson.ipynb", code(secret("notebook in docs")))


def leaks(folder: Path) -> list[str]:
    """Each secret that is anywhere in the folder, plain or in base64, with the file that has it."""
    found = []
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        contents = path.read_bytes().replace(b"\0", b"")
        # `U0VDUkVU` is how the base64 of a secret begins.
        for run in re.findall(rb"U0VDUkVU(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2,3}=+)?", contents):
            contents += b" " + base64.b64decode(run)
        # React, in the site's copy of JupyterLab, has two names that begin in the same way.
        words = sorted(set(re.findall(rb"SECRET_(?!\w+_WILL_BE_FIRED)\w+", contents)))
        found += [f"{path.relative_to(folder)}: {word.decode()}" for word in words]
    return found
