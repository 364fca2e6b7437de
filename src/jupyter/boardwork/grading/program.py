"""Laying out an answer and the teacher's check as the files of one program.

The check is a module inside the answer's. So it sees the answer's private functions, but only those
that it asks for: none of the answer's other names, traits or macros can change what it means.
"""

from dataclasses import dataclass, field

from boardwork.notebook.rust import Item

# Stands for a name that is drawn afresh for each compilation.
REAL = "THE_REAL_CRATE"
# These aren't names that a `mod` could have.
MAIN, CHECK, LESSON, OWN = "the-program.rs", "the-check.rs", "the-lesson.rs", "your-code.rs"
FRAME = f"""#![allow(warnings)]
#![forbid(unsafe_code)]
%(shared)s

mod answer {{
    pub mod {REAL} {{
        ::{REAL}::marking::include!("{CHECK}");
    }}
    use crate::{{%(types)s}};
    ::{REAL}::marking::screen!(::{REAL}::marking "{LESSON}" "{OWN}");
}}

fn main() {{
    ::{REAL}::marking::run(answer::{REAL}::the_check).unwrap();
}}
"""
CHECK_FRAME = f"""use ::{REAL} as boardwork;
use crate::{{%(types)s}};
use super::{{%(asked)s}};
%(helpers)s

pub fn the_check() -> impl std::any::Any {{
%(check)s
}}
"""


@dataclass
class Program:
    # The teacher's. `shared` is what the check and the answer must have the very same of.
    check: str = ""
    teachers_imports: list[Item] = field(default_factory=list)
    helpers: list[Item] = field(default_factory=list)
    shared: list[Item] = field(default_factory=list)
    # The functions that the check calls.
    asked: list[str] = field(default_factory=list)
    # What the student wrote, and what they kept as the lesson has it.
    own: list[Item] = field(default_factory=list)
    kept: list[Item] = field(default_factory=list)
    crates: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return joined(self.own)

    @property
    def files(self) -> dict[str, str]:
        defined = {*self.asked, *(item.name for item in self.helpers + self.shared)}
        imports = [item for item in self.teachers_imports if item.name not in defined]
        parts = {
            "types": ", ".join(i.name for i in self.shared if is_shared(i) and i.kind != "impl"),
            "asked": ", ".join(self.asked),
            "shared": joined([*imports, *self.shared] if self.shared else []),
            "helpers": joined([*imports, *self.helpers]),
            "check": self.check,
        }
        return {
            MAIN: FRAME % parts,
            CHECK: CHECK_FRAME % parts,
            LESSON: joined(self.kept),
            OWN: self.code,
        }


def is_shared(item: Item) -> bool:
    """A copy of a function does what the function does. A copy of a type is another type."""
    return item.kind not in ("fn", "macro")


def joined(items: list[Item]) -> str:
    """A macro can only be used below its definition."""
    ordered = sorted(items, key=lambda item: (item.kind != "use", item.kind != "macro"))
    return "\n\n".join(dict.fromkeys(item.text for item in ordered))
