"""Each student's feedback, and the report on the class. Neither has a script or needs a file."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

import bleach  # type: ignore[import-untyped]
import jinja2
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import RustLexer

from boardwork.grading.marking import Mark, Result
from boardwork.grading.spreadsheet import number
from boardwork.grading.verdicts import KINDS, Verdict
from boardwork.notebook.files import write_bytes

REPORT = "report.html"
FEEDBACK = "feedback/%s.html"
COMMONEST = 3
CARD_TAGS = {"b", "br", "code", "div", "img", "pre", "span", "table", "tbody", "td", "th", "tr"}


@dataclass
class Tally:
    """How the class did in one exercise."""

    marks: list[Mark]

    def count(self, *kinds: str) -> int:
        return sum(mark.verdict.kind in kinds for mark in self.marks)

    @property
    def mistakes(self) -> Counter[str]:
        no_mistake = ("passed", "unfinished", "missing", "unchecked")
        return Counter(m.verdict.summary for m in self.marks if m.verdict.kind not in no_mistake)


def inert(html: str) -> Markup:
    """Only text, and pictures that are in the page."""

    def is_allowed(tag: str, name: str, value: str) -> bool:
        return tag == "img" and (name == "alt" or name == "src" and value.startswith("data:image/"))

    return Markup(bleach.clean(html, CARD_TAGS, is_allowed, protocols={"data"}, strip=True))


def prose(text: str) -> Markup:
    """Plain text, in which backticks mark code."""
    pieces = enumerate(text.split("`"))
    return Markup().join(Markup("<code>%s</code>") % p if i % 2 else p for i, p in pieces)


@cache
def templates() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    numbered = HtmlFormatter(linenos="inline")
    found.filters.update(inert=inert, prose=prose, number=number)
    found.filters["rust"] = lambda code: Markup(highlight(code, RustLexer(), numbered))
    found.filters["link"] = lambda result: quote(os.fsencode(FEEDBACK % result.submission.page))
    found.globals.update(kinds=KINDS, colours=Markup(numbered.get_style_defs(".highlight")))
    return found


def card(verdict: Verdict) -> str:
    return templates().get_template("card.html").render(verdict=verdict)


def write(results: list[Result], remarks: list[str], out: Path) -> None:
    def render(template: str, file: str, **values: object) -> None:
        page = templates().get_template(template).render(values)
        write_bytes(page.encode(errors="replace"), out / file)

    for result in results:
        render("feedback.html", FEEDBACK % result.submission.page, result=result)
    tallies = {
        papers[0].lesson.name: [
            Tally(list(marks)) for marks in zip(*(paper.marks for paper in papers), strict=True)
        ]
        for papers in zip(*(result.papers for result in results), strict=True)
    }
    render("report.html", REPORT, results=results, tallies=tallies, remarks=remarks, most=COMMONEST)
