"""Formulas as MathML, which browsers draw by themselves, with no script or network."""

import html
import sys
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

from latex2mathml.converter import convert_to_element


def mathml(latex: str, display: str) -> str:
    try:
        formula = convert_to_element(latex, display=display)
    except Exception:  # The converter's errors share no base class.
        print(f"This formula can't be converted, so it is shown as typed: {latex}", file=sys.stderr)
        return f"<code>{html.escape(latex)}</code>"
    for element in formula.iter():
        element.text = html.unescape(element.text or "")  # The converter leaves entities in it.
    for row in [row for row in formula.iter() if row.tag in ("mrow", "mtd", "mstyle")]:
        space_names(row)
    formula.set("alttext", latex)
    shown = formula if display == "inline" else side_by_side(formula)
    return tostring(shown, "unicode", method="html")


def space_names(row: Element) -> None:
    """Browsers space `max` and `mod`, but take `log` and `sin` for variables."""
    for left, right in pairwise(list(row)):
        end, start = "".join(left.itertext())[-1:], "".join(right.itertext())[:1]
        ends_operand = end.isalnum() or end in (")", "]", "!")
        if (is_name(left) and start.isalnum()) or (ends_operand and is_name(right)):
            row.insert(list(row).index(right), Element("mspace", width="0.17em"))


def is_name(element: Element) -> bool:
    base = element[0] if element.tag in ("msub", "msup", "msubsup") else element
    return base.tag == "mi" and len(base.text or "") > 1


def side_by_side(formula: Element) -> Element:
    """Browsers never break a formula, so one is cut at each \\qquad to let a phone stack them."""
    pieces = Element("span", {"class": "formulas"})
    for is_gap, elements in groupby(formula.findall("mrow/*"), lambda e: e.get("width") == "2em"):
        if not is_gap:
            SubElement(pieces, "math", formula.attrib).extend(list(elements))
    return pieces
