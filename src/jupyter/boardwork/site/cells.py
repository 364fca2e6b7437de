"""One cell as HTML.

nbconvert renders it. Its page and slide templates load their scripts from the network, so ours
frame the cells instead.
"""

import copy
import html
import unicodedata
from collections import Counter

from bs4 import BeautifulSoup, Tag
from mistune import HTMLRenderer
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from boardwork.notebook import markdown
from boardwork.site.formulas import mathml

EXPORTER = HTMLExporter(
    template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
)


class OfflineRenderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        # Attachments are left to `links`, which also finds them in raw HTML.
        return HTMLRenderer.image(self, text, url, title)


def rendered(cell: NotebookNode) -> BeautifulSoup:
    """Parsed by itself, as in JupyterLab, so that a tag left open can't swallow the next cell."""
    soup = markdown.soup(markup(cell))
    for heading in soup.find_all(["h1", "h2", "h3", "h4", "h5", "h6"], id=False):
        heading["id"] = as_typed(heading).replace(" ", "-")  # JupyterLab's anchor.
    # In a table, `\|` is a bar even inside code, but nbconvert leaves the backslash there.
    for code in soup.select(".prose table code") if cell.cell_type == "markdown" else []:
        code.string = code.get_text().replace("\\|", "|")
    # Code that is collapsed in JupyterLab, such as a prediction's, is folded here too.
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        for code in soup.select(".input .highlight"):
            code.wrap(soup.new_tag("details")).insert(0, soup.new_tag("summary", string="Code"))
    return soup


def markup(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        renderer = OfflineRenderer(escape=False, exclude_anchor_links=True)
        return f'<div class="prose">{MarkdownWithMath(renderer=renderer).render(cell.source)}</div>'
    if cell.cell_type == "raw" and not cell.metadata.get("raw_mimetype"):
        return f'<div class="prose"><pre>{html.escape(cell.source)}</pre></div>'
    alone = new_notebook(metadata={"language_info": {"name": "rust"}})
    alone.cells = [NotebookNode({"id": "cell", **cell})]
    return str(EXPORTER.from_notebook_node(alone)[0])


def as_typed(heading: Tag) -> str:
    heading = copy.copy(heading)
    for formula in heading.select("math[alttext]"):
        formula.replace_with(f"${formula['alttext']}$")
    return heading.get_text()


def language_of(cells: list[BeautifulSoup]) -> str:
    """What the prose shows its language to be. Otherwise empty, which HTML reads as unknown."""
    text = " ".join(block.get_text() for cell in cells for block in cell.select("h1, p, li"))
    scripts = Counter(unicodedata.name(char, "?").split()[0] for char in text if char.isalpha())
    han, kana, hangul = scripts["CJK"], scripts["HIRAGANA"], scripts["HANGUL"]
    if han + kana + hangul > scripts.total() / 4:  # One of these says as much as three letters.
        return "ko" if hangul > han else "ja" if kana > han / 10 else "zh"
    words = text.lower().split()  # Many languages share the Latin script.
    return "en" if words.count("the") > len(words) / 50 else ""
