"""Makes a check judge the code that is on the screen.

evcxr keeps every function that it has ever compiled, so a renamed or deleted one would be judged in
its old form. It also shows a value only if that ends the cell. No edit here moves a line.
"""

from dataclasses import dataclass, field

from boardwork.notebook import rust

NAMED = ("const", "fn", "static")


@dataclass
class Screen:
    # The exercise that last defined each name.
    owners: dict[str, str] = field(default_factory=dict)

    def prepared(self, code: str, cell: str | None) -> str:
        """The code for the kernel. A client that doesn't say which cell it is from gives `None`."""
        if (start := rust.start_of_check(code)) is None:
            return code
        gone = {name for name, owner in self.owners.items() if owner == identity(code, cell)}
        gone = gone & rust.names_in(code) - rust.declared(code)
        # evcxr replaces the old function with this one, which is left out as any test is.
        blanks = "".join(f"#[test] fn {name}() {{}} " for name in sorted(gone))
        return code[:start] + blanks + with_verdict_shown(code[start:])

    def note_success(self, code: str, cell: str | None) -> None:
        names = (item.name for item in rust.items(code) if item.kind in NAMED)
        self.owners |= dict.fromkeys(names, identity(code, cell))


def identity(code: str, cell: str | None) -> str:
    """Of a cell that has a check. Failing a name, its check stands for it."""
    start = rust.start_of_check(code)
    return "" if start is None else cell or code[start:].strip()


def with_verdict_shown(check: str) -> str:
    """Ends a check that has more code below it, and prints a value that this leaves."""
    lines = check.split("\n")
    for count in range(1, len(lines)) if not rust.is_whole(check) else ():
        above, below = "\n".join(lines[:count]), "\n".join(lines[count:])
        end = rust.last_value(above)
        if end and "check" in rust.tokens(above) and rust.is_whole(below) and rust.tokens(below):
            return f"{above[: end.stop]}.evcxr_display();{above[end.stop :]}\n{printed(below)}"
    return check


def printed(code: str) -> str:
    """A cell has one result, and that is the verdict."""
    if value := rust.last_value(code):
        start, stop = value.start, value.stop
        return f'{code[:start]}println!("{{:?}}", {code[start:stop]});{code[stop:]}'
    return code
