"""Reading the outputs of a check that has run."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from boardwork.notebook.kernel import COLOURS

LONGEST_TEXT = 4000
CELL_NUMBER = re.compile(r"(?m)^.*\[ ?command(?:_\d+)?:\d+:\d+ ?\]\n")
# The first group is the checkers' own, from `Verdict::record`.
KINDS = {
    "passed": "Passed",
    "unfinished": "Not attempted",
    "unchecked": "Not marked",
    "wrong": "Wrong answer",
    "panic": "Panics",
    "deep": "Recurses too deeply",
    "large": "Takes too much memory",
    "slow": "Doesn't finish in time",
    "crash": "Crashes",
} | {"error": "Doesn't compile", "missing": "No answer found"}


@dataclass
class Verdict:
    kind: str
    points: float = 0
    # What to show: the checker's card, which a student's code could forge, or else plain text.
    html: str = ""
    text: str = ""
    input: str = ""
    mistake: str = ""

    @property
    def is_marked(self) -> bool:
        return self.kind != "unchecked"

    @property
    def summary(self) -> str:
        """What the class report counts."""
        where = f", first for `{self.input}`" if self.input and self.kind == "wrong" else ""
        return self.mistake or KINDS[self.kind] + where


def unmarked(reason: str) -> Verdict:
    return Verdict("unchecked", text=reason)


def read(cell: NotebookNode, points: float) -> Verdict:
    """`points` are what nbgrader gave the cell."""
    if errors := [output for output in cell.outputs if output.output_type == "error"]:
        text = "\n\n".join("\n".join(error.traceback) or error.evalue for error in errors[:3])
        text = CELL_NUMBER.sub("", COLOURS.sub("", text))[:LONGEST_TEXT]
        # evcxr outlives the process that runs the code, and has only these words for its death.
        return Verdict("crash" if text.startswith("Subprocess terminated") else "error", text=text)
    shown: dict[str, str] = next((output.data for output in cell.outputs if "data" in output), {})
    page = BeautifulSoup(shown.get("text/html", ""), "html.parser")
    for unwanted in page.select("script, style"):
        unwanted.decompose()
    record, card = page.select_one("[data-verdict]"), page.select_one(".boardwork-verdict")
    if not record or not card or record["data-verdict"] not in KINDS:
        # A teacher's check may be a plain `assert!`.
        printed = "".join(output.get("text", "") for output in cell.outputs)
        kind = "passed" if points == cell.metadata.nbgrader.points else "wrong"
        return Verdict(kind, points, str(card or ""), "" if card else printed[:LONGEST_TEXT])
    kind, where, mistake = (str(record.get(f"data-{x}")) for x in ("verdict", "input", "mistake"))
    if kind == "unchecked":
        return unmarked("".join(part.get_text() for part in card.contents[1:]).strip())
    return Verdict(kind, points, str(card), input=where, mistake=mistake)
