"""A cell's Rust, which may well not compile, as tree-sitter parses it."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise, takewhile
from string import Formatter

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

RUST = Language(tree_sitter_rust.language())
KINDS = {"function_item": "fn", "use_declaration": "use", "macro_definition": "macro"} | {
    f"{kind}_item": kind for kind in "const enum impl mod static struct trait type union".split()
}
# Lets a check see the calls of a function that lacks `#[watch]`.
COUNTED = "#[boardwork::hooks::counted] "
TODO = ("{", "todo", "!", "(")

# The start and the end of some code, in bytes.
Span = tuple[int, int]
# A position among a cell's bytes, and the code to put there.
Insertion = tuple[int, str]


@dataclass(frozen=True)
class Item:
    """Something at the top level of a cell that the kernel keeps, with its attributes."""

    kind: str
    name: str
    text: str
    node: Node = field(compare=False, repr=False)
    span: Span

    @property
    def may_be_unwatched(self) -> bool:
        """Whether it is a function without `#[watch]`, or may hold one."""
        head = takewhile(lambda word: word != "fn", tokens(self.text))
        return self.kind in ("impl", "mod") or self.kind == "fn" and "watch" not in head

    @property
    def signature(self) -> list[str]:
        words = [word for word in tokens(self.text) if word != "mut"] + ["fn", "{"]
        return words[(start := words.index("fn")) : words.index("{", start)]


@cache
def parse(source: str) -> Node:
    # Marking parses on several threads, which can't share a parser.
    return Parser(RUST).parse(without_commands(source)).root_node


def without_commands(source: str) -> bytes:
    """Returns the code with spaces in place of evcxr's commands, such as `:dep`."""
    lines = source.encode(errors="replace").split(b"\n")
    return b"\n".join(b" " * len(line) if is_command(line.lstrip()) else line for line in lines)


def is_command(line: bytes) -> bool:
    return line[:1] == b":" and line[1:2].isalpha()


def text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def is_comment(node: Node) -> bool:
    return node.type.endswith("_comment")


def leaves(root: Node) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if is_comment(node) or node.is_missing:
            continue
        if node.children and not node.type.endswith("_literal"):
            pending += reversed(node.children)
        else:
            yield text(node).removeprefix("r#")


@cache
def tokens(source: str) -> tuple[str, ...]:
    """The code's words and signs, without its comments. A string is one."""
    return tuple(leaves(parse(source)))


def names_in(source: str) -> set[str]:
    """The names that code uses. In a string, only a `{name}` or a `{:name$}` is one."""
    names = set(tokens(source))
    for string in (token for token in tokens(source) if '"' in token):
        with suppress(ValueError):
            for _, name, style, _ in Formatter().parse(string):
                names.update([name or "", *re.findall(r"[^\W\d]\w*(?=\$)", style or "")])
    return {name for name in names if name.isidentifier()}


def declared(source: str) -> set[str]:
    """The names of the functions, types and constants at any depth."""
    pairs = pairwise(tokens(source))
    keywords = ("const", "enum", "fn", "struct", "trait", "type")
    return {name for word, name in pairs if word in keywords and name.isidentifier()} - {"fn"}


def variables(source: str) -> dict[str, tuple[str, ...]]:
    """Those that the kernel keeps after the cell, each with the tokens of its `let`."""
    lets = [node for node in parse(source).children if node.type == "let_declaration"]
    bound = ((n, let) for let in lets for n in leaves(let.child_by_field_name("pattern") or let))
    return {
        name: tuple(leaves(let)) for name, let in bound if name.isidentifier() and name != "mut"
    }


def statements(source: str) -> list[Node]:
    """The cell's items and statements, without comments. Its last value counts as a statement."""
    root = parse(f"{source}\n;")
    nodes = [root] if root.is_error else root.children
    return [node for node in nodes if not is_comment(node) and node.type != "empty_statement"]


def expression(statement: Node) -> Node:
    """The statement without its `;`."""
    return statement.children[0] if statement.type == "expression_statement" else statement


def items(source: str) -> list[Item]:
    """The items, and the macro calls that stand alone, which may expand to items.

    From the first piece that can't be parsed, the rest of the cell counts as one function of each
    name that it declares. The compiler then says what is wrong with it.
    """
    data, found, attributes = source.encode(errors="replace"), list[Item](), []
    for node in map(expression, statements(source)):
        if node.type == "attribute_item":
            attributes.append(node)
            continue
        start, attributes = [*attributes, node][0].start_byte, []
        if kind := KINDS.get(node.type):
            stop, names = node.end_byte, [name_of(node)]
        elif node.type == "macro_invocation":
            macro = [*leaves(node.children[0])][-1]
            statics = [name for word, name in pairwise(leaves(node)) if word == "static"]
            kind, names = (
                ("thread_local", statics) if macro == "thread_local" else ("call", [macro])
            )
            stop = node.end_byte
        elif node.has_error:
            rest = data[start:].decode(errors="replace")
            names = sorted(declared(rest)) or [""]
            return found + [Item("fn", name, rest, node, (start, len(data))) for name in names]
        else:
            continue
        found += [Item(kind, n, data[start:stop].decode(), node, (start, stop)) for n in names]
    return found


def name_of(item: Node) -> str:
    """The item's name. For an `impl` that is its type's, and a `use` has none."""
    name = item.child_by_field_name("name") or item.child_by_field_name("type")
    return next((word for word in leaves(name) if word.isidentifier()), "") if name else ""


def unwrapped(source: str) -> str:
    """The cell with spaces for a `{ }` round all of it, which would keep its items from the kernel."""
    block = [None, *map(expression, statements(source))][-1]
    if not block or block.type != "block" or block.has_error:
        return source
    data = bytearray(source.encode(errors="replace"))
    data[block.start_byte] = data[block.end_byte - 1] = ord(" ")
    return data.decode()


def pointer_type(function: Item) -> str | None:
    """Such as `fn(u8) -> bool`. A generic function has none."""
    node = parse(function.text).children[-1]
    parameters, result = map(node.child_by_field_name, ("parameters", "return_type"))
    if (
        not parameters
        or node.child_by_field_name("type_parameters")
        or "impl" in function.signature
    ):
        return None
    types = filter(None, (each.child_by_field_name("type") for each in parameters.named_children))
    return f"fn({', '.join(map(text, types))}) -> {text(result) if result else '()'}"


def functions(source: str) -> dict[str, Item]:
    return {item.name: item for item in items(source) if item.kind == "fn" and item.name}


def with_methods(source: str) -> Iterator[Item]:
    """The items, with each `impl` replaced by its methods, as `Type::name`."""
    for item in items(source):
        if item.kind != "impl":
            yield item
        else:
            methods = items(item.text.partition("{")[2][:-1])
            yield from (replace(m, kind="fn", name=f"{item.name}::{m.name}") for m in methods)


def is_stub(words: tuple[str, ...]) -> bool:
    """Whether the first block among these tokens holds nothing but a `todo!()`."""
    block = words[words.index("{") :] if "{" in words else ()
    rest = [word for word in block[len(TODO) :] if word != ";" and word[0] != '"']
    return block[: len(TODO)] == TODO and rest[:2] == [")", "}"]


def defines(source: str, function: str) -> bool:
    """Whether the text has a body for `name` or `Type::name`, even in a comment, string or macro."""
    *_, name = path = function.split("::")
    for spelling in {source, source.replace("//", "")} if all(p in source for p in path) else ():
        # Parsing from each keyword leaves out whatever surrounds it.
        for start in range(len(spelling)):
            if spelling.startswith(("fn", "let ", "const ", "static "), start):
                words = tuple(word for word in tokens(spelling[start:]) if word != "mut")
                if words[1:2] == (name,) and has_body(words):
                    return True
    return False


def has_body(words: tuple[str, ...]) -> bool:
    if words[0] != "fn":
        return next((b for a, b in pairwise(words) if a == "="), "") in ("|", "||", "move")
    # A `;` ends a trait's declaration, unless it is an array's.
    head = words[: words.index("{")] if "{" in words else (";",)
    return head.count(";") <= head.count("[") and not is_stub(words)


def start_of_check(source: str) -> int | None:
    """Where the paragraph starts that first calls a checker, or failing that, asserts something."""
    nodes = parse(source).children
    statements = [(i, list(leaves(node))) for i, node in enumerate(nodes) if node.type not in KINDS]
    checks = [i for i, words in statements if ("check", "::") in pairwise(words)]
    checks += [i for i, words in statements if words and words[0].startswith("assert")]
    if not checks or parse(source).is_error:
        return None
    index = checks[0]
    while index and (above := nodes[index - 1]).type not in KINDS:
        if above.end_point.row + 1 < nodes[index].start_point.row and not is_comment(above):
            break
        index -= 1
    return len(source.encode(errors="replace")[: nodes[index].start_byte].decode())


def is_whole(source: str) -> bool:
    """Whether it is well formed, as a cell that may end in a value."""
    return not parse(f"{source}\n;").has_error


def terminated(source: str) -> str:
    """The cell with the `;` that its check needs if more code follows. No line moves."""
    if is_whole(source) or (start := start_of_check(source)) is None:
        return source
    for end in (index for index in range(start, len(source)) if source[index] == "\n"):
        above, following = source[:end], tokens(source[end:])
        if is_whole(above) and following[:1] not in ((), (".",), (";",)):
            last = [None, *statements(above)][-1]
            data = above.encode(errors="replace")
            if last and last.end_byte > len(data) and calls_a_checker(text(last)):
                stop = expression(last).end_byte
                return f"{data[:stop].decode()};{data[stop:].decode()}{source[end:]}"
    return source


def has_todo(source: str) -> bool:
    return ("todo", "!") in pairwise(tokens(source))


def calls_a_checker(source: str) -> bool:
    """Returns whether a statement uses `check::`. An item that names one of its types doesn't count."""
    outside_items = (node for node in parse(source).children if node.type not in KINDS)
    return any(("check", "::") in pairwise(leaves(node)) for node in outside_items)


def find(pattern: str, holes: Collection[str], source: str) -> dict[str, str] | None:
    """Looks in the source for the pattern's last statement, with any code in place of the holes.

    Returns the code that stands for each hole, or `None` if the statement isn't there.
    """

    def fit(wanted: Node, node: Node) -> bool:
        is_in_a_path = wanted.parent and wanted.parent.type == "scoped_identifier"
        if wanted.type == "identifier" and text(wanted) in holes and not is_in_a_path:
            return filled.setdefault(text(wanted), text(node)) == text(node)
        a, b = (
            [c for c in n.children if not is_comment(c) and c.type != ","] for n in (wanted, node)
        )
        if not a or not b:
            return text(wanted) == text(node)
        return wanted.type == node.type and len(a) == len(b) and all(map(fit, a, b))

    for wanted in map(expression, statements(pattern)[-1:]):
        for node in map(expression, statements(terminated(unwrapped(source)))):
            filled: dict[str, str] = {}
            if fit(wanted, node):
                return filled
    return None


def counting(source: str) -> list[Insertion]:
    """Returns the attributes that let a check see the functions which lack `#[watch]`."""
    unwatched = [item for item in items(source) if item.may_be_unwatched] * is_whole(source)
    return [(item.span[0], COUNTED) for item in unwatched]


def inserted(source: str, insertions: list[Insertion]) -> str:
    """Returns the code with the insertions. Those at one position keep their order."""
    data = source.encode(errors="replace")
    for position, addition in sorted(insertions, key=lambda each: each[0])[::-1]:
        data = data[:position] + addition.encode() + data[position:]
    return data.decode()


def nested(*layers: str) -> str:
    """One expression, whose value is the last layer's. Each layer's names hide those before it."""
    return "".join(f"{{\n{layer}\n" for layer in layers) + "}" * len(layers)
