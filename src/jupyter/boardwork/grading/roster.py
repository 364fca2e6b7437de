"""Matching submissions with the rows of the teacher's sheet, and filling in their marks."""

import re
import unicodedata
from pathlib import Path

from boardwork.grading import owners, sheet
from boardwork.grading.owners import Owner
from boardwork.grading.results import Result
from boardwork.notebook.files import Problem

# Headings, as `key` writes them.
IDS = re.compile(r"\w*(id|number|no|username|email|emailaddress)|\w*(学号|學號|用户名|账号)")
NAMES = re.compile(r"student|(student|full)?name|(学生)?姓名|全名|学生")
PARTS_OF_NAMES = re.compile(r"(first|given|last|family|sur)name|姓氏?|名字?")
GROUPS = re.compile(r"(group|team)(name)?|小组|分组|组别?|组名")
OUT_OF = r"(?:points possible|total pts|out of|max(?:imum)?(?: grade| mark)?|满分|最高分)"
NUMBER = r"\d+(?:[.,]\d+)?"
# Moodle's "Participant 123", in any language.
PARTICIPANT = re.compile(r"(\D{3,})(\d+)")


def words(text: str) -> list[str]:
    """The text's numbers and words, without capitals, accents, punctuation or leading zeros."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = re.findall(r"\d+|[a-z]+|[^\W\d_a-z]+", "".join(letters).casefold())
    return [word.lstrip("0") or "0" for word in found]


def key(text: str) -> str:
    return "".join(words(text))


class Roster:
    def __init__(self, path: Path, column: str) -> None:
        self.sheet = sheet.read(path)
        width = max(map(len, self.sheet.rows), default=0)
        table = [
            [cell.strip() for cell in row] + [""] * (width + 1 - len(row))
            for row in self.sheet.rows
        ]
        top, self.column = find_column(table, column, path)
        self.header, heading = table[top], table[top][self.column]
        below = {number: row for number, row in enumerate(table) if number > top}
        limits = [n for n, row in below.items() if any(re.fullmatch(OUT_OF, c, re.I) for c in row)]
        self.rows = {n: row for n, row in below.items() if any(row) and n not in limits}

        ids = [PARTICIPANT.fullmatch(row[0]) for row in self.rows.values()]
        beside = {row[self.column + 1] for row in self.rows.values()}
        self.is_moodles = all(ids) and len(beside) == 1 and beside != {""}
        # Moodle and Blackboard translate their headings, but keep each column in its place.
        self.ids = self.headed(IDS) + [2] * bool(re.search(r"\|\d+$", heading))
        self.groups = list(range(2, self.column)) if self.is_moodles else self.headed(GROUPS)
        names = [1] if self.is_moodles else self.headed(NAMES)
        parts = self.headed(PARTS_OF_NAMES)
        self.names = {
            n: [row[c] for c in names] + [" ".join(row[c] for c in parts)] * (len(parts) > 1)
            for n, row in self.rows.items()
        }
        if not self.ids and not any(self.names.values()):
            raise Problem(f"{path} needs a column of students, headed Name, ID, 姓名 or 学号.")

        stated = [below[n][self.column] for n in limits]
        stated += re.findall(rf"(?:{OUT_OF}\W*|/ ?|\[[^]]*: )({NUMBER})", heading, re.I)
        if self.is_moodles or re.fullmatch(OUT_OF, self.header[self.column + 1], re.I):
            stated += beside
        self.stated = next(filter(None, stated), "")
        self.maximum = (
            float(self.stated.replace(",", ".")) if re.fullmatch(NUMBER, self.stated) else 0
        )
        if self.stated and not self.maximum:
            raise Problem(
                f"In {path}, `{heading}` is out of `{self.stated}`, not a number above 0."
            )

    def headed(self, pattern: re.Pattern[str]) -> list[int]:
        return [index for index, cell in enumerate(self.header) if pattern.fullmatch(key(cell))]

    def having(self, columns: list[int], text: str) -> list[int]:
        """The rows that have this text in one of these columns."""
        wanted = key(text) or None
        return [n for n, row in self.rows.items() if any(key(row[c]) == wanted for c in columns)]

    def fitting(self, label: str) -> list[int]:
        """The members of the group that a label names, or else the one student whom it names.

        Each name and number that it has must fit that student.
        """
        if rows := self.having(self.groups, label):
            return rows
        split = words(label)
        spans = {"".join(split[a:b]) for b in range(len(split) + 1) for a in range(b)}
        found: dict[str, set[int]] = {}
        for n, row in self.rows.items():
            # A family name may come first or last. A short number could be a lesson's.
            names = map(words, self.names[n])
            signs = {"".join(name[i:] + name[:i]) for name in names for i in range(len(name))}
            signs |= {
                key(row[c])
                for c in self.ids
                if re.search(r"\d{4}", row[c]) or row[c].casefold() == label.casefold()
            }
            for sign in signs & spans:
                found.setdefault(sign, set()).add(n)
        whole = [
            rows
            for sign, rows in found.items()
            if not any(sign in s for s in found.keys() - {sign})
        ]
        return list(both) if whole and len(both := set.intersection(*whole)) == 1 else []

    def rows_of(self, owner: Owner) -> list[int]:
        """The rows of the students whose work this is."""
        if owner.system is owners.MOODLE and self.is_moodles:
            # A group's number may also be some participant's, so the name must agree too.
            for n, (id, name, *_) in self.rows.items():
                is_named = key(name) and key(owner.name).endswith(key(name))
                if words(id)[-1] == owner.id and (
                    is_named or key(id) == key(owner.name + owner.id)
                ):
                    return [n]
            return self.having(self.groups, owner.name)
        if owner.system is owners.CANVAS and {"ID", "Section"} <= set(self.header):
            # In team_123_456_7890_a.ipynb, the id could be 123 or 456.
            rows = self.having([self.header.index("ID")], owner.id)
            is_sure = not re.search(rf"_{owner.id}_\d+_\d+_", owner.entry) or rows == self.fitting(
                owner.name
            )
            return self.having(self.groups, owner.name) or rows * is_sure
        if owner.system is owners.BLACKBOARD and (rows := self.fitting(owner.id)):
            return rows
        return self.fitting(owner.name if owner.system else owner.entry)

    def describe(self, row: int) -> str:
        cells = [*self.names[row], *(self.rows[row][c] for c in self.ids[:1])]
        return f"row {row + 1} ({', '.join(filter(None, cells))})"

    def fill(self, results: list[Result]) -> list[str]:
        """Writes each total that has its row. Returns what the teacher should know."""
        said, claims = (
            [],
            {
                n: list[Result]()
                for n in self.rows
                if any(self.names[n]) or any(self.rows[n][c] for c in self.ids)
            },
        )
        for result in results:
            rows = self.rows_of(owner := result.submission.owner)
            for row in rows:
                claims.setdefault(row, []).append(result)
            if not rows:
                said.append(
                    f"{owner.entry or owner.name} fits no row of the sheet, or more than one."
                )
            elif owner.system is owners.MOODLE and self.is_moodles:
                result.submission.id = ", ".join(self.rows[row][0] for row in rows)
        for row, its in claims.items():
            if len(its) != 1 or (total := its[0].total) is None:
                whose = " and ".join(result.submission.page for result in its)
                why = (
                    f"{whose} all fit it"
                    if its[1:]
                    else "there is no total"
                    if its
                    else "no work fits it"
                )
                said.append(f"No mark was written in {self.describe(row)}: {why}.")
                continue
            mark = round(total * self.maximum / its[0].out_of if self.maximum else total, 2)
            self.sheet.put(row, self.column, mark, "," in self.stated)
            if old := self.rows[row][self.column]:
                said.append(f"In {self.describe(row)}, {mark:g} replaces {old}.")
        scale = (
            f"scaled to a maximum of {self.stated}"
            if self.maximum
            else "points, as it states no maximum"
        )
        return [*said, f"The marks in {self.sheet.name} are {scale}."]


def find_column(table: list[list[str]], wanted: str, path: Path) -> tuple[int, int]:
    """The header's row, and the column. A heading's end may be left out, from its bracket on."""
    headers = [number for number, row in enumerate(table) if len(set(row) - {""}) > 1]
    for number in headers:
        exact = [i for i, cell in enumerate(table[number]) if cell.casefold() == wanted.casefold()]
        starts = [key(re.split(r"[(\[（]", cell)[0]) for cell in table[number]]
        found = exact or [i for i, start in enumerate(starts) if start and start == key(wanted)]
        if len(found) > 1:
            raise Problem(
                f"{path} has {len(found)} columns named `{wanted}`. Give a whole heading."
            )
        if found:
            return number, found[0]
    fullest = max((list(filter(None, table[number])) for number in headers), key=len, default=[])
    raise Problem(f"{path} has no column `{wanted}`. Add it, or name one of: {', '.join(fullest)}.")
