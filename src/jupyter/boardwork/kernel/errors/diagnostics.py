"""The compiler's errors, with their places in the notebook's cells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Place:
    """Some code in a cell, from one byte to another."""

    cell: bytes
    start: int
    stop: int
    is_in_another_cell: bool = False

    @property
    def text(self) -> str:
        return self.cell[self.start : self.stop].decode(errors="replace")

    @property
    def line(self) -> "Place":
        """The whole line on which this starts."""
        start, stop = (
            self.cell.rfind(b"\n", 0, self.start) + 1,
            (self.cell + b"\n").index(b"\n", self.start),
        )
        return Place(self.cell, start, stop, self.is_in_another_cell)


@dataclass(frozen=True)
class Mark:
    """A place that the compiler points at."""

    place: Place
    label: str
    is_primary: bool
    # The code that the compiler suggests for this place.
    replacement: str | None


@dataclass(frozen=True)
class Remark:
    """A note or a piece of help that goes with an error."""

    # Either `note` or `help`.
    level: str
    message: str
    marks: list[Mark]
    # A new line that the compiler suggests, such as a `use` line.
    addition: str
    # Whether it points only at code that the student can't see.
    is_elsewhere: bool


@dataclass(frozen=True)
class Diagnostic:
    """An error. Its first mark is the primary one."""

    # Such as `E0308`. A syntax error has none.
    code: str
    message: str
    marks: list[Mark]
    remarks: list[Remark]
    is_syntax: bool


# Finds the place of the compiled file's bytes from one position to another, if they are in a cell.
Locate = Callable[[int, int], Place | None]


def read(error: dict[str, Any], file: str, locate: Locate, is_syntax: bool) -> Diagnostic | None:
    """Reads an error in the compiler's JSON form. Returns nothing if it points at no cell."""

    def place(span: dict[str, Any]) -> Place | None:
        own = locate(span["byte_start"], span["byte_end"]) if span["file_name"] == file else None
        # Code that a macro wrote is shown at the macro's call.
        return own or (place(span["expansion"]["span"]) if span["expansion"] else None)

    def marks(spans: list[dict[str, Any]]) -> list[Mark]:
        return [
            Mark(found, span["label"] or "", span["is_primary"], span["suggested_replacement"])
            for span in sorted(spans, key=lambda span: not span["is_primary"])
            if (found := place(span))
        ]

    def remark(child: dict[str, Any]) -> Remark:
        level, message, spans = child["level"], child["message"], child["spans"]
        suggestion = spans and spans[0]["suggested_replacement"] or ""
        if "\n" in suggestion:
            return Remark(level, message, [], suggestion.strip(), is_elsewhere=False)
        return Remark(level, message, marks(spans), "", bool(spans) and not marks(spans))

    if not (placed := marks(error["spans"])):
        return None
    code, remarks = (error["code"] or {}).get("code", ""), list(map(remark, error["children"]))
    return Diagnostic(code, error["message"], placed, remarks, is_syntax)
