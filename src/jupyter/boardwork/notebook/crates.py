"""evcxr's `:dep` lines."""

import json
import re
from collections.abc import Callable
from pathlib import Path

# evcxr finds the path in the same way.
PATH = re.compile(r'\bpath\s*=\s*"([^"]*)"')


def crate_of(line: str) -> str | None:
    """The name that code uses for the crate, if the line adds one."""
    words = line.replace("=", " ").split()
    return words[1].replace("-", "_") if words[1:] and words[0] == ":dep" else None


def lines_in(source: str) -> dict[str, str]:
    return {name: line.strip() for line in source.splitlines() if (name := crate_of(line))}


def for_cargo(line: str, folder: Path) -> str:
    """The line as a manifest has it. Its path is from the notebook's folder."""
    name, _, rest = line.removeprefix(":dep").strip().partition("=")
    whole = PATH.sub(lambda path: f"path = '{(folder / path[1]).resolve()}'", rest)
    return f"{name}={whole}" if rest else f'{name} = "*"'


def pointed_at(source: str, course: str, unless: Callable[[str], bool] = lambda _: False) -> str:
    """The source, with its `:dep boardwork` line naming that course, unless its path is to stay."""
    # evcxr doesn't undo escapes, and would take a network share's doubled ones for a relative path.
    path = json.dumps(Path(course).as_posix(), ensure_ascii=False)

    def pointed(line: str) -> str:
        if not (old := PATH.search(line)):
            return f":dep boardwork = {{ path = {path}, default-features = false }}"
        return line if unless(old[1]) else line.replace(f'"{old[1]}"', path, 1)

    lines = source.split("\n")
    return "\n".join(pointed(line) if crate_of(line) == "boardwork" else line for line in lines)
