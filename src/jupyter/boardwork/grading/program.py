"""Laying out a notebook's definitions and the teacher's check as the files of one program.

The definitions stand at the crate's root, as in the kernel. The check is a module that imports only
what it asks for, so none of the answer's other names, traits or macros can change what it means.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from string import Template
from typing import NamedTuple

from boardwork.notebook import rust
from boardwork.notebook.definitions import Definition
from boardwork.notebook.files import digest

MAIN, CHECK, OWN = "the-program.rs", "the-check.rs", "your-code.rs"
MAIN_FRAME = Template(f"""#![allow(warnings)]
#![forbid(unsafe_code)]
mod $real {{
    use ::$real as boardwork;
    $helpers
    ::$real::grading::include!("{CHECK}");
}}
$definitions
fn main() {{
    ::$real::grading::run(self::$real::the_check).unwrap();
}}
""")


class Role(Enum):
    """Where a definition comes from, which decides what an error in it costs."""

    NOTEBOOK = auto()  # Another cell. If it doesn't compile, an earlier definition takes its place.
    ANSWER = auto()  # The answer's cell, which has to compile.
    SHARED = auto()  # A type or constant of the teacher's that the check and the answer both use.
    CHECK = auto()  # The check's own copy of a function, a macro or a `use` of the teacher's.


class Part(NamedTuple):
    role: Role
    definition: Definition

    @property
    def key(self) -> tuple[bool, str]:
        """A later part replaces an earlier one with the same key."""
        return self.role is Role.CHECK, self.definition.name

    @property
    def file(self) -> str:
        return f"{digest(repr(self))}-{OWN}"

    @property
    def may_fail(self) -> bool:
        """Whether the part may be left out if it doesn't compile, as a mere statement would be."""
        return self.role in (Role.NOTEBOOK, Role.CHECK) or self.definition.kind == "call"


@dataclass
class Program:
    check: str
    # The names that the check takes from the crate's root.
    imports: list[str]
    parts: list[Part]
    crates: tuple[str, ...] = ()
    offers: list[str] = field(default_factory=list)
    # The student's own definitions, whose calls a check on the method must see.
    counted: list[Definition] = field(default_factory=list)

    def chosen(self, left_out: Collection[Part] = ()) -> list[Part]:
        """The last part of each name, apart from any function that nothing mentions.

        Such a function can't affect the program, and would only make it slower to compile.
        """
        last = {part.key: part for part in self.parts if part not in left_out}
        last.pop((False, "main"), None)
        parts = list(last.values())
        optional = {p for p in parts if p.definition.kind == "fn" and p.role is Role.NOTEBOOK}
        roots = [p.definition.text for p in parts if p not in optional] + self.imports
        used = set(mentioned(roots, [part.definition for part in optional]))
        return [part for part in parts if part not in optional or part.definition in used]

    def files(self, parts: list[Part], real: str) -> dict[str, str]:
        """Returns the text of each of the program's files, by its name.

        `real` is the name of the course's own crate, which the answer mustn't be able to guess.
        """
        files, includes = {}, {True: "", False: ""}
        for part in sorted(reversed(parts), key=lambda part: part.definition.kind == "macro"):
            is_checks, files[part.file] = part.role is Role.CHECK, part.definition.text
            if not is_checks and part.definition in self.counted:
                # The text starts with blank lines, so this seldom shares a line with any code.
                files[part.file] = rust.COUNTED + files[part.file]
            if part.definition.kind == "macro":
                # A macro's file includes all the code that may use it. Otherwise a macro that has
                # the name of one in the prelude, such as `row!`, would be ambiguous.
                files[part.file] += f"\n{includes[is_checks]}"
                includes[is_checks] = ""
            includes[is_checks] += f'::{real}::grading::screen!(::{real}::grading "{part.file}");\n'
        main = MAIN_FRAME.substitute(real=real, helpers=includes[True], definitions=includes[False])
        imports = "".join(f"use crate::{name};\n" for name in self.imports)
        check = f"{imports}pub fn the_check() -> impl std::any::Any {{\n{self.check}\n}}\n"
        return files | {MAIN: main, CHECK: check}


def mentioned(texts: Iterable[str], among: list[Definition]) -> list[Definition]:
    """The definitions whose names are in these texts, or in those definitions, and so on.

    A trait is also mentioned by a method's name, and an `impl` by its type's or its trait's.
    """
    names = {each.name for each in among if each.kind != "use"}

    def keys(each: Definition) -> set[str]:
        if each.kind == "impl":
            return names.intersection(each.name.partition(" :: ")[0].split())
        return rust.declared(each.text) if each.kind == "trait" else {each.name}

    words, found = set[str]().union(*map(rust.names_in, texts)), set[Definition]()
    while more := {each for each in among if each not in found and keys(each) & words}:
        found |= more
        words.update(*(rust.names_in(each.text) for each in more))
    return [each for each in among if each in found]
