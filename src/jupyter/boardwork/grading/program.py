"""Laying out an answer and the teacher's check as the files of one program.

The check is a module inside the answer's. So it sees the answer's private functions, but only those
that it asks for: none of the answer's other names, traits or macros can change what it means.
"""

from dataclasses import dataclass, field
from string import Template

from boardwork.notebook.rust import Item

# These aren't names that a `mod` could have.
MAIN, CHECK, LESSON, OWN = "the-program.rs", "the-check.rs", "the-lesson.rs", "your-code.rs"
MAIN_FRAME = Template(f"""#![allow(warnings)]
#![forbid(unsafe_code)]
$shared

mod answer {{
    pub mod $real {{
        ::$real::marking::include!("{CHECK}");
    }}
    use crate::{{$types}};
    ::$real::marking::screen!(::$real::marking "{LESSON}" "{OWN}");
}}

fn main() {{
    ::$real::marking::run(answer::$real::the_check).unwrap();
}}
""")
CHECK_FRAME = Template("""use ::$real as boardwork;
use crate::{$types};
use super::{$asked};
$helpers

pub fn the_check() -> impl std::any::Any {
$check
}
""")


@dataclass
class Program:
    # The teacher's. `shared` is what the check and the answer must have the very same of.
    check: str = ""
    helpers: list[Item] = field(default_factory=list)
    shared: list[Item] = field(default_factory=list)
    # The functions that the check calls.
    asked: list[str] = field(default_factory=list)
    # What the student wrote, and what they kept as the lesson has it.
    own: list[Item] = field(default_factory=list)
    kept: list[Item] = field(default_factory=list)
    crates: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()

    def files(self, real: str) -> dict[str, str]:
        """`real` is the name of the course's own crate, which the answer mustn't be able to guess."""
        parts = {
            "real": real,
            "types": ", ".join(
                i.name for i in self.shared if is_shared(i) and i.name.isidentifier()
            ),
            "asked": ", ".join(self.asked),
            "shared": joined(self.shared),
            "helpers": joined(self.helpers),
            "check": self.check,
        }
        frames = {MAIN: MAIN_FRAME.substitute(parts), CHECK: CHECK_FRAME.substitute(parts)}
        return frames | {LESSON: joined(self.kept), OWN: joined(self.own)}


def is_shared(item: Item) -> bool:
    """A copy of a function does what the function does. A copy of a type is another type."""
    return item.kind not in ("fn", "macro", "use")


def joined(items: list[Item]) -> str:
    """A macro can only be used below its definition."""
    ordered = sorted(items, key=lambda item: (item.kind != "use", item.kind != "macro"))
    return "\n\n".join(dict.fromkeys(item.text for item in ordered))
