"""Trust the notebooks that are byte for byte as shipped, so that their saved players work.

A trusted notebook's saved scripts run in the browser, so no other notebook is signed. The list of
checksums travels inside the command, where a course folder from someone else can't change it.
"""

import hashlib
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary


def main(folder: str) -> None:
    lines = (Path(__file__).parents[2] / "shipped.sha256").read_text().splitlines()
    shipped = {Path(name).name: checksum for checksum, name in map(str.split, lines)}
    with NotebookNotary() as notary:
        for name, checksum in shipped.items():
            path = Path(folder, name)
            contents = path.read_bytes() if path.is_file() else b""
            if hashlib.sha256(contents).hexdigest() == checksum:
                notary.sign(nbformat.reads(contents.decode(), as_version=4))
