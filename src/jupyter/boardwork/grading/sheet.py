"""The teacher's own sheet, as rows of text. Writing a mark changes nothing but that cell."""

import csv
import io
import re
import unicodedata
import zipfile
from itertools import pairwise
from pathlib import Path

import chardet
import openpyxl  # type: ignore[import-untyped]

from boardwork.grading.archives import MB
from boardwork.notebook.files import Problem

MAX_BYTES = 20 * MB
Rows = list[list[str]]


class Text:
    """CSV or tab-separated text. It keeps its encoding, quotes and line ends."""

    name = "sheet.csv"

    def __init__(self, data: bytes) -> None:
        if not (encoding := chardet.detect(data)["encoding"]):
            raise ValueError("it is neither text nor an .xlsx workbook")
        self.encoding, text = encoding, data.decode(encoding)
        self.delimiter = max(",;\t", key=text.count)
        lines = list(io.StringIO(text, newline=""))
        reader = csv.reader(lines, delimiter=self.delimiter, strict=True)
        self.rows, ends = [], [0]
        for row in reader:
            self.rows.append(row)
            ends.append(reader.line_num)
        self.typed = ["".join(lines[a:b]) for a, b in pairwise(ends)]

    def put(self, row: int, column: int, mark: float, has_comma: bool) -> None:
        line, cells = self.typed[row], list[str]()
        for value in self.rows[row]:
            is_quoted = line.startswith('"', sum(len(cell) + 1 for cell in cells))
            cells.append('"{}"'.format(value.replace('"', '""')) if is_quoted else value)
        cells += [""] * (column + 1 - len(cells))
        text = f"{mark:g}".replace(".", "," if has_comma or self.delimiter == ";" else ".")
        cells[column] = f'"{text}"' if self.delimiter in text or '"' in cells[column] else text
        self.typed[row] = self.delimiter.join(cells) + line[len(line.rstrip("\r\n")) :]

    def contents(self) -> bytes:
        return "".join(self.typed).encode(self.encoding)


class Workbook:
    """An Excel workbook. The sheet that was open when it was saved is the one that counts."""

    def __init__(self, data: bytes, has_macros: bool) -> None:
        self.name = "sheet.xlsm" if has_macros else "sheet.xlsx"
        self.book = openpyxl.load_workbook(io.BytesIO(data), keep_vba=has_macros, rich_text=True)
        shown = openpyxl.load_workbook(io.BytesIO(data), data_only=True).active
        self.rows = [["" if v is None else str(v) for v in row] for row in shown.values]
        # A merged cell, such as a group's name beside its members, counts in each of its rows.
        for area in shown.merged_cells:
            for row, column in area.left:
                self.rows[row - 1][column - 1] = self.rows[area.min_row - 1][column - 1]

    def put(self, row: int, column: int, mark: float, has_comma: bool) -> None:
        cell = self.book.active.cell(row + 1, column + 1)
        if cell.coordinate in self.book.active.merged_cells:
            raise Problem(f"Cell {cell.coordinate} is merged with another. Unmerge it.")
        cell.value = mark

    def contents(self) -> bytes:
        self.book.save(file := io.BytesIO())
        return file.getvalue()


def read(path: Path) -> Text | Workbook:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is past the limit of {MAX_BYTES // MB} MB")
        data, has_macros = path.read_bytes(), path.suffix.lower() == ".xlsm"
        return Workbook(data, has_macros) if zipfile.is_zipfile(path) else Text(data)
    except (OSError, ValueError, LookupError, SyntaxError, csv.Error, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise Problem(f"{path} can't be read: {reason}. Name a CSV or .xlsx file.") from error


def plain(cell: str) -> str:
    """The cell with ordinary spaces, digits and brackets, and a whole number without its `.0`."""
    return re.sub(r"^(\d+)\.0$", r"\1", " ".join(unicodedata.normalize("NFKC", cell).split()))


def below_heading(rows: Rows, name: str, path: Path) -> tuple[list[str], int, dict[int, list[str]]]:
    """The header that has this heading, the heading's column, and the rows below by number.

    A heading's end may be left out, from its first bracket on. Each row gets a spare column.
    """
    width = max(map(len, rows), default=0) + 1
    rows = [list(map(plain, row)) + [""] * (width - len(row)) for row in rows]
    # A title has only one cell.
    headers = {number: row for number, row in enumerate(rows) if len(set(row) - {""}) > 1}
    for number, row in headers.items():
        starts = [re.split(r"\s*[(\[]", cell)[0] for cell in row]
        for headings in (row, starts):
            found = [i for i, text in enumerate(headings) if text.lower() == plain(name).lower()]
            if found[1:]:
                raise Problem(f"{path} has {len(found)} columns named `{name}`. Name just one.")
            if found:
                return row, found[0], {n: rows[n] for n in range(number + 1, len(rows))}
    fullest = max((list(filter(None, row)) for row in rows), key=len, default=["nothing"])
    raise Problem(f"{path} has no column `{name}`. It has: {', '.join(fullest)}.")
