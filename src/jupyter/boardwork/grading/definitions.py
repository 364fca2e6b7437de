"""What a notebook defines, in the smallest pieces that compile, and which of them some code needs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from boardwork.notebook import rust
from boardwork.notebook.cells import Cell, parts
from boardwork.notebook.rust import Item


@cache
def in_source(source: str, is_exercise: bool = False) -> list[Item]:
    # A cell in `{ }` keeps its definitions to itself, and can't be cut at its check.
    pieces = parts(source, is_exercise) if rust.unwrapped(source) == source else [source]
    items = [item for piece in pieces for item in rust.items(piece)]
    types = {item.name: item for item in items}
    found = (each for item in items for each in split(item))
    return [
        replace(i, beside=next((types[n] for n in owners(i) if n in types), None)) for i in found
    ]


def in_cells(cells: list[Cell]) -> list[Item]:
    return [item for cell in cells for item in in_source(cell.source, cell.is_exercise)]


def split(item: Item) -> Iterator[Item]:
    """Each name of a `use`, and each method of a type's own `impl`, can be replaced by itself."""
    start, _, body = item.text.partition("{")
    if item.kind == "use":
        yield from rust.imports(item)
    elif item.kind == "impl" and "for" not in owners(item):
        for each in rust.items(body[:-1]):
            name = f"{' '.join(owners(item))} / {each.name}"
            yield Item("method", name, f"{start}{{\n    {each.text}\n}}")
    else:
        yield replace(item, name=" ".join(owners(item))) if item.kind == "impl" else item


def owners(item: Item) -> list[str]:
    """The words that head an `impl`, among them its type and its trait."""
    return item.name.partition("/")[0].split() if item.kind in ("impl", "method") else []


@cache
def names_in(source: str, only_certain: bool = False) -> set[str]:
    """The names that the code may need defined. One in lower case could be a mere variable."""
    words = ("", *rust.tokens(source), "")
    # A method, or the rest of a path, needs only what it follows.
    around = zip(words, words[1:], words[2:], strict=False)
    uses = [(name, after) for before, name, after in around if before not in (".", "::", "fn")]
    uses += [(name, "") for name in rust.names_in(source) - set(words)]
    certain = {name for name, after in uses if after in ("(", "::", "!") or name[:1].isupper()}
    return certain if only_certain else {name for name, _ in uses}


def reached(code: str, pool: list[Item], only_certain: bool = False) -> list[Item]:
    """The definitions that the code needs. Of several with one name, the last is taken.

    `only_certain` leaves out what a variable may be taken for, an `impl` that was written for
    another type of the same name, and whatever only a glob or a macro's call may bring.
    """
    named = {item.name: item for item in pool}
    if only_certain:
        named = {i.name: i for i in pool if not i.beside or named[i.beside.name] == i.beside}
    found: dict[str, Item] = {}
    while True:
        texts = [code, *(item.text for item in found.values())]
        names = names_in(code).union(*(names_in(text, only_certain) for text in texts))
        words = {word for text in texts for word in rust.tokens(text)}
        more = {}
        for name, item in named.items():
            match item.kind:
                case "trait":
                    is_needed = name in names or bool(words & rust.declared(item.text))
                case "impl" | "method":
                    is_called = item.kind == "impl" or name.split()[-1] in words
                    is_needed = is_called and bool(found.keys() & owners(item))
                case _:
                    may_be = item.kind == "call" or name.endswith("*")
                    is_needed = name in names or (may_be and not only_certain)
            if is_needed and name not in found:
                more[name] = item
        if not more:
            return [item for item in found.values() if item.kind != "use"]
        found |= more
