"""`boardwork export`: write the site into an empty folder, or over an earlier export."""

import sys
import tempfile
from pathlib import Path

from boardwork.handout import notebooks
from boardwork.site.links import Links
from boardwork.site.pages import Site
from boardwork.site.replace import replacing


def report(heading: str, lines: list[str]) -> None:
    if lines:
        print("\n  ".join([heading, *lines]), file=sys.stderr)


def export(links: Links, target: Path) -> None:
    with replacing(target) as draft:
        site = Site(links, draft)
        site.write()
    report("Left out, because nothing links to them:", links.unlinked())
    report("The site was written, but these need mending:", site.faults)


def main(root: str, target: str, reader: str, *names: str) -> None:
    course, source = Path(root), Path(root, "notebooks")
    if reader != "students":
        return export(Links(source, course, names), Path(target))
    with tempfile.TemporaryDirectory(prefix="boardwork-") as folder:
        withheld = notebooks.copy(source, Path(folder), names, keep_outputs=True)
        export(Links(Path(folder), course), Path(target))
    print(withheld, file=sys.stderr)
