"""What the compiler or a check said of an answer."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

MAX_TEXT = 4000
MAX_ERRORS = 3


class Kind(StrEnum):
    # These are the checkers' own, from `check/engine/report.rs`.
    PASSED = "Passed"
    UNFINISHED = "Not attempted"
    UNCHECKED = "Not marked"
    WRONG = "Wrong answer"
    METHOD = "Uses another method"
    REFUSED = "Uses what an answer may not"
    PANIC = "Panics"
    DEEP = "Recurses too deeply"
    LARGE = "Takes too much memory"
    SLOW = "Doesn't finish in time"
    CRASH = "Crashes"
    # Only marking finds these.
    BEGUN = "Begun, but unfinished"
    ERROR = "Doesn't compile"
    MISSING = "No answer found"


# Every other kind is "wrong".
STATES = {
    Kind.PASSED: "passed",
    Kind.UNFINISHED: "not attempted",
    Kind.MISSING: "not attempted",
    Kind.ERROR: "not compiling",
    Kind.UNCHECKED: "not marked",
}


@dataclass
class Verdict:
    kind: Kind
    text: str = ""
    input: str = ""
    mistake: str = ""
    # The crate's modules whose solvers the exercise offers.
    offers: list[str] = field(default_factory=list)
    # The text to store for the function's answers, if the check had none.
    answers: str = ""
    # The checker's card, which quotes a student's text.
    html: str = ""
    lacks_landlock: bool = False

    @property
    def is_marked(self) -> bool:
        return self.kind != Kind.UNCHECKED

    @property
    def is_rejected(self) -> bool:
        """Whether the code didn't compile, or used what it may not."""
        return self.kind in (Kind.ERROR, Kind.REFUSED)

    @property
    def state(self) -> str:
        """How far the student has got, for `progress` and the report's table."""
        return STATES.get(self.kind, "wrong")

    @property
    def summary(self) -> str:
        """The mistake in one line. Of the compiler's errors, that is the first one's heading."""
        where = f" for `{self.input}`" if self.input else ""
        text = self.mistake or f"{self.kind}{where}. {self.text}".partition("\n")[0]
        return text[:1].upper() + text[1:]


def unmarked(reason: str) -> Verdict:
    return Verdict(Kind.UNCHECKED, reason)


def of_run(file: Path) -> Verdict:
    """Reads a program's report. The program makes the file before the answer runs, and fills it last."""
    if not file.exists():
        return unmarked("The program that marks it wouldn't start.")
    report = json.loads(file.read_bytes() or '{"kind": "Crash"}')
    return Verdict(**report | {"kind": Kind[report["kind"].upper()]})


@dataclass(frozen=True)
class Error:
    """One of the compiler's errors."""

    rendered: str
    # The file that is at fault. If two definitions clash, both of theirs.
    files: tuple[str, ...]
    # The code that the error points at.
    subject: str
    # What an answer may not use, if that is the error.
    refused: str = ""


def of_errors(errors: list[Error]) -> Verdict:
    if what := next((error.refused for error in errors if error.refused), None):
        rule = "An answer must do its own computing, and nothing else"
        return Verdict(Kind.REFUSED, f"{rule}, so it can't use {what}.")
    # `#[watch]` can make the compiler report one mistake twice.
    distinct: dict[object, str] = {}
    for error in errors:
        distinct.setdefault((error.rendered.partition("\n")[0], error.files), error.rendered)
    return Verdict(Kind.ERROR, "".join([*distinct.values()][:MAX_ERRORS])[:MAX_TEXT].rstrip())
