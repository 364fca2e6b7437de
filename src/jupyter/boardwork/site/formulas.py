"""Formulas as MathML, which browsers draw by themselves, with no script or network."""

import html
import sys
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement

from latex2mathml.converter import convert_to_element


def written(element: Element) -> str:
    # The converter's own serialiser unescapes text, which would turn `a < b` into a tag.
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in element.items())
    text = html.escape(html.unescape(element.text or ""))
    return f"<{element.tag}{attributes}>{text}{''.join(map(written, element))}</{element.tag}>"


def mathml(latex: str, display: str) -> str:
    try:
        formula = convert_to_element(latex, display=display)
    except Exception:  # The converter's errors share no base class.
        print(
            f"This formula couldn't be converted, and is shown as typed: {latex}", file=sys.stderr
        )
        return f"<code>{html.escape(latex)}</code>"
    formula.set("alttext", latex)
    if display == "inline":
        return written(formula)
    return f'<span class="formulas">{"".join(map(written, side_by_side(formula)))}</span>'


def side_by_side(formula: Element) -> list[Element]:
    """Browsers never break a formula, so one is cut at each \\qquad to let a phone stack them."""
    pieces = []
    for is_gap, elements in groupby(formula.findall("mrow/*"), is_qquad):
        if not is_gap:
            pieces.append(Element("math", display="block"))
            SubElement(pieces[-1], "mrow").extend(list(elements))
    return pieces if len(pieces) > 1 else [formula]


def is_qquad(element: Element) -> bool:
    return element.tag == "mspace" and element.get("width") == "2em"
