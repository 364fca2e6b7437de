"""Edits a cell on its way to evcxr, so that the kernel holds the definitions that the notebook shows.

evcxr keeps every item that it has ever compiled, so a deleted function would be judged in its old
form. It also keeps items in no fixed order, and loses what a `thread_local!` defines. No edit here
moves a line above the check.
"""

from dataclasses import dataclass, field
from itertools import takewhile

from boardwork.notebook import definitions, rust
from boardwork.notebook.files import digest
from boardwork.notebook.rust import Insertion


@dataclass
class History:
    """The cells that have run without an error."""

    # Each cell's latest source, with the cell that ran last at the end.
    cells: dict[str, str] = field(default_factory=dict)
    # The cell whose definition of each name the kernel has, or had last.
    owners: dict[str, str] = field(default_factory=dict)
    # The cells that have needed an anchor.
    anchored: set[str] = field(default_factory=set)
    # evcxr's `:clear` also unloads the crate that has `print_last_value!`.
    can_print: bool = True

    def prepared(self, code: str, cell: str, is_counted: bool = False) -> str:
        """Returns the code for the kernel. If it is counted, a check sees its functions' calls."""
        code = rust.terminated(code)
        insertions = [each for item in rust.items(code) for each in visibility_edits(item)]
        insertions += self.anchor(code, cell)
        if is_counted and rust.calls_a_checker(code):
            insertions += rust.counting(code)
        if (start := rust.start_of_check(code)) is not None:
            position = len(code[:start].encode(errors="replace"))
            insertions.append(
                (position, self.forgetting(code, cell) + value_printer(code) * self.can_print)
            )
        return rust.inserted(code, insertions)

    def note_success(self, code: str, cell: str) -> None:
        if ":clear" in map(str.strip, code.splitlines()):
            self.cells, self.owners, self.can_print = {}, {}, False
        if rust.start_of_check(code) is not None:
            self.owners |= {
                name: other for name, other in self.deleted(code, cell).items() if other
            }
        self.owners |= dict.fromkeys(names(code), cell)
        self.cells.pop(cell, None)
        self.cells[cell] = code

    def deleted(self, code: str, cell: str) -> dict[str, str | None]:
        """The names that this cell no longer defines, each with the last other cell that does."""
        gone = {name for name, owner in self.owners.items() if owner == cell} - names(code)
        others = [other for other in reversed(self.cells) if other != cell]
        return {
            n: next((o for o in others if n in names(self.cells[o])), None) for n in sorted(gone)
        }

    def forgetting(self, code: str, cell: str) -> str:
        """Code that replaces each deleted definition with another cell's, or with nothing.

        A definition that this cell doesn't mention is kept, since other cells may still use it.
        """
        text = ""
        for name, other in self.deleted(code, cell).items():
            if other:
                text += with_its_impls(name, self.cells[other])
            elif name in rust.names_in(code):
                # This replaces the old definition, and the compiler leaves every test out.
                text += f"#[test] fn {name}() {{}} "
        return text

    def anchor(self, code: str, cell: str) -> list[Insertion]:
        """Gives an `impl` at the top of a cell a named item to follow.

        evcxr replaces an `impl` together with the named item above it. Without one, a second run
        of the cell would define each method twice.
        """
        items = [item for item in rust.items(code) if item.kind not in ("call", "macro", "use")]
        if items and items[0].kind == "impl":
            self.anchored.add(cell)
        is_needed = items and cell in self.anchored
        return [(items[0].span[0], f"fn cell_{digest(cell)[:8]}() {{}} ")] if is_needed else []


def identity(code: str, id: str | None) -> str:
    """Returns the cell's id. For a client that sends none, its check or its code stands in."""
    if id:
        return id
    checks = map(rust.text, map(rust.expression, rust.statements(rust.terminated(code))))
    return next(filter(rust.calls_a_checker, checks), code[rust.start_of_check(code) or 0 :])


def names(code: str) -> set[str]:
    return {each.name for each in definitions.in_cells([code]) if each.name.isidentifier()}


def with_its_impls(name: str, source: str) -> str:
    """A definition as evcxr keeps it, together with the `impl`s that follow it."""
    found = definitions.in_cells([source])
    index = max(index for index, each in enumerate(found) if each.name == name)
    impls = takewhile(lambda each: each.kind == "impl", found[index + 1 :])
    return "".join(f"{each.text.strip()}\n" for each in [found[index], *impls])


def visibility_edits(item: rust.Item) -> list[Insertion]:
    """The edits that let every function see a macro, or what a `thread_local!` defines."""
    start, stop = item.span
    if item.kind == "macro" and "macro_export" not in rust.tokens(item.text):
        # Otherwise it is visible only to the items that evcxr happens to put after it.
        return [(start, "#[macro_export] ")]
    words = item.node.children[-1].children if item.kind == "thread_local" else []
    statics = [index for index, word in enumerate(words) if word.type == "static"]
    declared = [rust.text(words[index + 1]) for index in statics]
    if declared[:1] != [item.name]:
        return []
    # evcxr takes a macro's call for a statement, but keeps a module that holds one.
    private = [i for i in statics if "pub" not in (words[i - 1].type, words[i - 2].type)]
    module, end = f"local_{item.name}", ";" * (not item.text.endswith("}"))
    return [
        (start, f"mod {module} {{ use super::*; "),
        *((words[index].start_byte, "pub ") for index in private),
        (stop, f"{end} }} use {module}::{{{', '.join(declared)}}}" + ";" * (not end)),
    ]


def value_printer(code: str) -> str:
    """Code that prints the cell's last value, which a verdict would otherwise hide."""
    if not rust.calls_a_checker(code) or rust.tokens(code)[-1] == ";":
        return ""
    is_check_last = rust.text(rust.statements(code)[-1]).startswith("check::")
    return "" if is_check_last else "print_last_value!(); "
