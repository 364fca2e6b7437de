"""Finds a cell's errors by compiling it again.

evcxr's own reports lose their places when a cell has a character outside ASCII. They also repeat a
mistake for each copy that `#[watch]` makes of it.
"""

import json
import os
import re
import subprocess
import tomllib
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from boardwork.grading import compiler
from boardwork.kernel.errors import diagnostics
from boardwork.kernel.errors.diagnostics import Diagnostic, Locate, Place
from boardwork.notebook import rust

# The compiler parses this function, and then leaves it out.
OPENING = b"#[cfg(any())] fn cell() {"


def package() -> Path:
    return Path(os.environ["BOARDWORK_KERNEL_BUILD"])


def program_file() -> Path:
    """Returns the file that evcxr compiles, which has every item so far and the cell's statements."""
    return package() / "src/lib.rs"


def written() -> int:
    return program_file().stat().st_mtime_ns if program_file().exists() else 0


def errors(code: str, earlier: list[str], program: bytes) -> list[Diagnostic]:
    """Returns the errors that point at the cell or at an earlier one."""
    code = rust.terminated(code)
    # After one syntax error, the compiler is only guessing what was meant.
    return syntax_errors(code)[:1] or other_errors([code, *earlier], program)


def syntax_errors(code: str) -> list[Diagnostic]:
    cell = code.encode(errors="replace")

    def after(opening: bytes, closing: bytes) -> list[Diagnostic]:
        def locate(start: int, stop: int) -> Place | None:
            start, stop = (min(at - len(opening), len(cell.rstrip())) for at in (start, stop))
            return Place(cell, start, stop) if start >= 0 else None

        return compiled(opening + rust.without_commands(code) + closing, [], locate, is_syntax=True)

    # Brackets are matched before anything is parsed, and ours would pair with a stray one.
    unpaired = [error for error in after(b"", b"") if "delimiter" in error.message]
    return unpaired or after(OPENING, b"\n}")


def other_errors(cells: list[str], program: bytes) -> list[Diagnostic]:
    manifest = tomllib.loads((package() / "Cargo.toml").read_text(encoding="utf-8"))
    names = tuple(name.replace("-", "_") for name in manifest["dependencies"])
    if not (libraries := compiler.built_by_kernel(names)):
        return []
    built, paths = libraries
    flags = [*paths, *(f"--extern={name}={built[name]}" for name in names)]
    locate = locator(cells, program)
    # The second try finds a mistake in the attribute itself.
    return compiled(unwatched(program), flags, locate) or compiled(program, flags, locate)


def compiled(
    program: bytes, flags: list[str], locate: Locate, is_syntax: bool = False
) -> list[Diagnostic]:
    file = compiler.builds() / "cell.rs"
    file.write_bytes(program)
    # Some errors, such as a constant index past an array's end, are found only on the way to MIR.
    options = ["--crate-type=lib", "--emit=mir", "--error-format=json", *flags]
    command = [compiler.rustc(), *compiler.SETTINGS, *options, file.name]
    said = subprocess.run(command, cwd=file.parent, capture_output=True, check=False).stderr
    messages = (json.loads(line) for line in said.splitlines() if line.startswith(b"{"))
    found = (message for message in messages if message["level"] == "error")
    return [e for each in found if (e := diagnostics.read(each, file.name, locate, is_syntax))]


def unwatched(program: bytes) -> bytes:
    """Returns the program with spaces in place of the course's attributes."""

    def attributes(node: Node) -> Iterator[Node]:
        if node.type == "attribute_item" and {"watch", "counted"} & {*rust.leaves(node)}:
            yield node
        for child in node.children:
            yield from attributes(child)

    data = bytearray(program)
    for node in attributes(rust.parse(program.decode())):
        data[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    return bytes(data)


def locator(cells: list[str], program: bytes) -> Locate:
    """Returns a way to find the program's code in the cells. The first cell is the one that ran.

    evcxr moves each item and statement, but keeps its text.
    """
    pieces = []
    for index, code in enumerate(cells):
        cell, is_other = code.encode(errors="replace"), index > 0
        spans = [item.span for item in rust.items(code)]
        # Only the running cell's statements are in the program.
        spans += [] if is_other else [node.byte_range for node in rust.statements(code)]
        pieces += [
            Place(cell, start, min(stop, len(cell.rstrip())), is_other) for start, stop in spans
        ]
    pieces.sort(key=lambda piece: piece.start - piece.stop)

    def locate(start: int, stop: int) -> Place | None:
        # To show the cell's last value, evcxr writes `&(...)` round it.
        if wrapped := re.fullmatch(rb"(?s)&?\(\n(.*)\n\)", program[start:stop]):
            start, stop = start + wrapped.start(1), start + wrapped.end(1)
        for piece in pieces:
            text = piece.cell[piece.start : piece.stop]
            at = program.find(text, max(0, stop - len(text)), start + len(text))
            if at >= 0:
                shift = piece.start - at
                return Place(piece.cell, start + shift, stop + shift, piece.is_in_another_cell)
        return None

    return locate
