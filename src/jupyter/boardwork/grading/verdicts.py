"""What the compiler or a check said of an answer."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

LONGEST_TEXT = 4000
MOST_ERRORS = 3
# The first group is the checkers' own, from `Verdict::fields`.
KINDS = {
    "passed": "Passed",
    "unfinished": "Not attempted",
    "unchecked": "Not marked",
    "wrong": "Wrong answer",
    "refused": "Uses what an answer may not",
    "panic": "Panics",
    "deep": "Recurses too deeply",
    "large": "Takes too much memory",
    "slow": "Doesn't finish in time",
    "crash": "Crashes",
} | {"begun": "Begun, but unfinished", "error": "Doesn't compile", "missing": "No answer found"}
RULE = "An answer must do its own computing, and nothing else"


@dataclass
class Verdict:
    kind: str
    text: str = ""
    input: str = ""
    mistake: str = ""
    # The crate's modules whose solvers the exercise offers, with spaces between.
    offers: str = ""
    # The checker's card, which quotes a student's text.
    html: str = ""

    @property
    def is_marked(self) -> bool:
        return self.kind != "unchecked"

    @property
    def is_rejected(self) -> bool:
        """Whether the code didn't compile, or used what it may not."""
        return self.kind in ("error", "refused")

    @property
    def summary(self) -> str:
        """What the class report counts."""
        where = f", first for `{self.input}`" if self.input and self.kind == "wrong" else ""
        return self.mistake or KINDS[self.kind] + where


def unmarked(reason: str) -> Verdict:
    return Verdict("unchecked", reason)


def of_run(file: Path) -> Verdict:
    """The program makes the file before any of the answer runs, and fills it last."""
    if not file.exists():
        return unmarked("The program that marks it wouldn't start.")
    return Verdict(*(file.read_text("utf-8") or "crash").split("\0"))


def of_compiler(said: str) -> Verdict:
    messages = [
        json.loads(line) for line in said.split("\n") if line[:1] == "{" and line[-1] == "}"
    ]
    errors = [each for each in messages if each["level"] == "error" and each["spans"]]
    if not errors:
        # The linker is missing, say, or the disk is full.
        reason = messages[0]["message"] if messages else said
        return unmarked(f"The compiler failed, and not for a line of the answer: {reason[:300]}")
    if word := next(filter(None, map(refused_word, errors)), None):
        return Verdict("refused", f"{RULE}, so it can't use {word}.")
    text = "".join(error["rendered"] for error in errors[:MOST_ERRORS])
    return Verdict("error", text[:LONGEST_TEXT].rstrip())


def refused_word(error: dict[str, Any]) -> str | None:
    """What the screen stopped at, or what is private in a facade."""
    if error["message"].startswith("refused: "):
        return str(error["message"].removeprefix("refused: "))
    files = [Path(span["file_name"]) for note in error["children"] for span in note["spans"]]
    if (error["code"] or {}).get("code") == "E0603" and any("facades" in f.parts for f in files):
        line = error["spans"][0]["text"][0]
        *_, path = re.split(r"[^\w:]", line["text"][: line["highlight_end"] - 1])
        return f"`{path}`"
    return None
