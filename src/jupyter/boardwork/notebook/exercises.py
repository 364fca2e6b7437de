"""An exercise: its starter, its checks and its solution."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from boardwork.notebook import markdown, rust
from boardwork.notebook.cells import Cell, Kind, parts
from boardwork.notebook.files import digest


@cache
def released() -> dict[str, Any]:
    """Format 1 recorded neither starters nor what students were given, so its checksums are here."""
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def asked_by(starter: str) -> set[str]:
    """The functions that a starter leaves to the student. With no `todo!`, they are to be mended."""
    functions = [item for item in rust.with_methods(parts(starter)[0]) if item.kind == "fn"]
    return {
        item.name for item in [item for item in functions if rust.has_todo(item.text)] or functions
    }


def is_bare(source: str) -> bool:
    """Only functions whose whole body is `todo!()`. Anything more might be half of an answer."""
    code, check = parts(source)
    allowed = ("attribute_item", "use_declaration")
    nodes = [node for node in rust.parse(code).children if node.type not in allowed]
    texts = [text for text in map(rust.text, nodes) if not text.startswith("///")]
    are_stubs = (rust.is_stub(rust.tokens(t)) and "//" not in t and "/*" not in t for t in texts)
    return bool(texts) and all(are_stubs) and not rust.declared(check)


@dataclass
class Exercise:
    cell: Cell
    # The cells up to the next exercise.
    following: list[Cell]

    @property
    def starter(self) -> str | None:
        """What the exercise goes out as, if that is known."""
        source = self.cell.source
        if recorded := self.cell.recorded_starter:
            # A cell that was copied and made into another exercise still holds the first's starter.
            names = rust.functions(recorded).keys()
            return recorded if not names or names & rust.functions(source).keys() else None
        is_released = digest(source.rstrip()) in released()["starters"]
        return source if is_released or is_bare(source) else None

    @property
    def asked(self) -> set[str]:
        return asked_by(self.cell.recorded_starter or self.cell.source)

    @property
    def is_changed(self) -> bool:
        return self.cell.parts != parts(self.starter or "")

    @property
    def may_be_corrected(self) -> bool:
        """Whether its edit is anything but a finished answer, which changes only what is asked."""
        (code, check), (old_code, old_check) = self.cell.parts, parts(self.starter or "")

        def outline(source: str) -> dict[str, Sequence[str]]:
            lets = rust.variables(source).items()
            return {name: words for name, words in lets if "todo" not in words} | {
                item.name: item.signature if item.name in self.asked else rust.tokens(item.text)
                for item in rust.with_methods(source)
                if item.kind != "use"
            }

        old, new = outline(old_code), outline(code)
        is_finished = "todo" not in rust.tokens(code) and check in (old_check, "")
        is_answer = is_finished and all(old[name] == new[name] for name in old.keys() & new.keys())
        return self.is_changed and not is_answer

    @property
    def checks(self) -> list[str]:
        """A check ends the exercise's cell, or has a cell of its own."""
        own = parts(self.starter or self.cell.source)[1]
        return [own] if own else [c.source for c in self.following if c.kind is Kind.CHECK]

    @property
    def solution(self) -> str | None:
        """The first model solution that defines one of the starter's functions, made whole."""
        given = rust.functions(parts(self.starter or self.cell.source)[0])
        for cell in self.following:
            is_other = cell.tags & {"teacher", "answer"} and "solution" not in cell.tags
            if cell.kind is not Kind.TEACHER or is_other:
                continue
            for block in [cell.source] if cell.is_code else markdown.texts(cell.source, "pre"):
                code = parts(block)[0]
                if (names := rust.functions(code).keys()) & given.keys():
                    # The starter's other functions must call these, and not the unfinished ones.
                    return "\n".join(
                        [*(f.text for f in given.values() if f.name not in names), code]
                    )
        return None
