"""A cell's Rust, which may well not compile, as tree-sitter parses it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from string import Formatter

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

RUST = Language(tree_sitter_rust.language())
KINDS = {"function_item": "fn", "use_declaration": "use", "macro_definition": "macro"} | {
    f"{kind}_item": kind for kind in "const enum impl mod static struct trait type".split()
}
TODO = ("{", "todo", "!", "(")


@dataclass(frozen=True)
class Item:
    """A top-level definition, with its attributes."""

    kind: str
    name: str
    text: str
    # For an `impl`, its type, if that is defined in the same cell.
    beside: "Item | None" = None

    @property
    def signature(self) -> list[str]:
        words = [word for word in tokens(self.text) if word != "mut"] + ["fn", "{"]
        return words[(start := words.index("fn")) : words.index("{", start)]

    @property
    def is_unfinished(self) -> bool:
        return ("todo", "!") in pairwise(tokens(self.text))


@cache
def parse(source: str) -> Node:
    """evcxr's commands, such as `:dep`, aren't Rust, and become spaces."""
    lines = source.encode(errors="replace").split(b"\n")
    rust = (b" " * len(line) if is_command(line.lstrip()) else line for line in lines)
    # Marking parses on several threads, which can't share a parser.
    return Parser(RUST).parse(b"\n".join(rust)).root_node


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


def items(source: str) -> list[Item]:
    root, found, attributes = parse(source), [], ""
    for node in (node for node in root.children if not is_comment(node)):
        if kind := KINDS.get(node.type):
            found.append(Item(kind, name_of(node), attributes + text(node)))
        elif text(node).startswith(("thread_local!", "std::thread_local!")):
            names = (name for word, name in pairwise(leaves(node)) if word == "static")
            whole = text(node) + ";" * text(node).endswith(")")
            found += [Item("static", name, whole) for name in names]
        attributes = f"{attributes}{text(node)}\n" if node.type == "attribute_item" else ""
    # Nobody can say where a malformed one ends, so it stands for the whole, and fails as that does.
    malformed = declared(source) - {item.name for item in found} if root.has_error else set()
    return found + [Item("fn", name, source) for name in sorted(malformed)]


def name_of(item: Node) -> str:
    if name := item.child_by_field_name("name"):
        return text(name).removeprefix("r#")
    words = [*leaves(item), "{"]
    if item.type == "use_declaration":
        return words[words.index("use") + 1]
    # A type may have several `impl`s. One with the same methods as another is a copy of it.
    header = filter(str.isidentifier, words[1 : words.index("{")])
    return " ".join([*header, "/", *sorted(declared(text(item)))])


def imports(use: Item) -> list[Item]:
    """A `use` as one for each name that it brings in. A glob is named by its whole path."""

    def paths(node: Node, start: str) -> Iterator[str]:
        if node.type == "scoped_use_list":
            *path, members = node.children
            yield from paths(members, start + "".join(map(text, path)))
        elif node.type == "use_list":
            for member in (each for each in node.named_children if not is_comment(each)):
                yield from paths(member, start)
        else:
            yield (start + text(node)).replace("::self", "")

    tree = parse(use.text).children[-1].child_by_field_name("argument")
    found = [(path, tokens(f"use {path};")[-2]) for path in (paths(tree, "") if tree else [])]
    return [Item("use", path if name in "*_" else name, f"use {path};") for path, name in found]


def unwrapped(source: str) -> str:
    """Without the `{ }` round a whole cell, which keep its variables from the kernel."""
    nodes = [node for node in parse(source).children if not is_comment(node)]
    block = nodes[-1].children[0] if nodes and nodes[-1].children else None
    if not block or block.type != "block" or block.children[-1].is_missing:
        return source
    above = source.encode(errors="replace")[: block.start_byte].decode()
    return above + text(block)[1:-1]


def macro_calls(source: str) -> list[Item]:
    """Those that stand by themselves, and so may define something."""
    calls = (text(node).rstrip(";") for node in parse(source).children)
    found = [call for call in calls if tokens(call)[1:2] == ("!",)]
    return [Item("call", call, call + ";" * (call[-1] != "}")) for call in found]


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
    return {item.name: item for item in items(source) if item.kind == "fn"}


def with_methods(source: str) -> Iterator[Item]:
    """The items, with each `impl` replaced by its methods, as `Type::name`."""
    for item in items(source):
        if item.kind != "impl":
            yield item
        else:
            owner = item.name.partition("/")[0].split()[-1]
            methods = items(item.text.partition("{")[2][:-1])
            yield from (Item("fn", f"{owner}::{each.name}", each.text) for each in methods)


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


def last_value(source: str) -> range | None:
    """Where the expression lies that ends a well-formed cell, unless that is a block or a macro."""
    statement = parse(f"{source}\n;").children[-1]
    if not is_whole(source) or statement.type != "expression_statement":
        return None
    value, data = statement.children[0], source.encode(errors="replace")
    if value.type == "macro_invocation" or text(value).endswith("}"):
        return None
    return range(len(data[: value.start_byte].decode()), len(data[: value.end_byte].decode()))


def nested(*layers: str) -> str:
    """One expression, whose value is the last layer's. Each layer's names hide those before it."""
    return "".join(f"{{\n{layer}\n" for layer in layers) + "}" * len(layers)
