"""One class, into the sheets of three systems and into class lists.

The sheets are laid out as the systems' source and help pages describe. No real system was run.
"""

import csv
import io
import json
import random
import unittest
import zipfile
from types import SimpleNamespace

import nbformat
import openpyxl
import PIL.Image
from boardwork.grading.owners import CANVAS, MOODLE, Owner, owner_of
from boardwork.grading.roster import Roster
from boardwork.notebook.files import Problem
from openpyxl.drawing.image import Image
from openpyxl.styles import Font
from support import ROOT, boardwork, scratch
from test_downloads import EARLY, receipt, write, zipped
from test_grading import answered, rows_of
from test_term import FACING, ONE, solutions


def worth(points):
    """Lesson 01, whose two exercises are worth 1 and 2."""
    right, wrong = solutions(ONE), [FACING + "{ true }", "fn legal_pairs() {}"]
    answers = [(right if points >> index & 1 else wrong)[index] for index in (0, 1)]
    return nbformat.writes(answered(nbformat.read(ROOT / "notebooks" / ONE, 4), *answers)).encode()


class ThroughTheCommand(unittest.TestCase):
    def grade(self, files, sheet, column, name="marks.csv"):
        folder = self.enterContext(scratch())
        write({"in.zip": zipped(files), name: sheet}, folder)
        self.out, flags = folder / "out", ["--sheet", folder / name, "--column", column]
        self.said = boardwork("grade", folder / "in.zip", self.out, *flags)
        self.assertEqual((folder / name).read_bytes(), sheet)
        return next(self.out.glob("sheet.*")).read_bytes()

    def test_canvas(self):
        sheet = """Student,ID,SIS User ID,Section,Quiz (7),Week 1 (88),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Lovelace, Ada",101,102,A,4.00,{},80
"Li, Bo",102,101,A,,{},
"Young, Cy",103,9003,A,3.00,{},60
"Absent, Di",104,9004,A,,7.00,70
"""
        files = {
            "lovelaceada_101_9001_a.ipynb": worth(3),
            "libo_LATE_102_9002_work.zip": zipped({ONE: worth(2)}),
            "youngcy_103_9003_a.ipynb": worth(0),
            "stranger_999_9004_a.ipynb": worth(3),
            "team_104_555_9005_a.ipynb": worth(3),
        }
        filled = self.grade(files, sheet.format("", "", "1.00").encode(), "Week 1")
        self.assertEqual(filled.decode(), sheet.format(10, 6.67, 0))
        for said in [
            "stranger_999",
            "team_104_555",
            "(Absent, Di, 104): no work",
            "0 replaces 1.00",
        ]:
            self.assertIn(said, self.said)
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            self.assertCountEqual(archive.namelist(), files)
            notebook = json.loads(archive.read("lovelaceada_101_9001_a.ipynb"))
            nbformat.validate(notebook)
            self.assertIn("3 of 3 points", str(notebook))
            inner = zipfile.ZipFile(io.BytesIO(archive.read("libo_LATE_102_9002_work.zip")))
            self.assertIn(b"2 of 3 points", inner.read("feedback.html"))

    def test_moodle_with_groups_in_chinese(self):
        sheet = """\ufeff标识符,全名,电子邮件地址,状态,小组,成绩,最高分,"最后修改 (成绩)",反馈评语
参与者7,"陈 七",q@x.cn,未提交,,{},100.00,-,
参与者11,张三,a@x.cn,已提交,"第 1 组",{},100.00,-,"好,
""很好"" "
参与者12,李四,b@x.cn,已提交,"第 1 组",{},100.00,-,
参与者13,王五,c@x.cn,已提交,"Group B",{},100.00,-,
参与者14,张三,d@x.cn,已提交,,{},100.00,-,
""".replace("\n", "\r\n")
        files = {
            "第 1 组_7_assignsubmission_file/a.ipynb": worth(3),
            "Group B-王五_13_assignsubmission_file_/a.ipynb": worth(1),
            "张三_14_assignsubmission_file_a.ipynb": worth(2),
            "Group C_12_assignsubmission_file/a.ipynb": worth(3),
        }
        filled = self.grade(files, sheet.format(*[""] * 5).encode(), "成绩")
        self.assertEqual(filled.decode(), sheet.format("", 100, 100, 33.33, 66.67))
        self.assertRegex(self.said, "(?s)Group C_12.* fits no row.*陈 七")
        ids = {row["student"]: row["id"] for row in rows_of(self.out / "marks.csv")}
        self.assertEqual((ids["第 1 组"], ids["Group C"]), ("参与者11, 参与者12", ""))
        names = zipfile.ZipFile(self.out / "feedback.zip").namelist()
        self.assertCountEqual(names, [name.replace("a.ipynb", "feedback.html") for name in files])

    def test_blackboard(self):
        sheet = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Week 1 [Total Pts: 6 Score] |664617"
"Lovelace"\t"Ada"\t"ada"\t""\t"{}"
"Li"\t"Bo"\t"bo_li"\t""\t"{}"
"Li"\t"Bo"\t"bli2"\t""\t""
"""
        files = {
            f"Week 1_ada_attempt_{EARLY}_a.ipynb": worth(3),
            f"Week 1_bo_li_attempt_{EARLY}_a.ipynb": worth(2),
            f"Week 1_bo_li_attempt_{EARLY}.txt": receipt("Bo Li", "bo_li"),
        }
        given = sheet.format("Needs Grading", "").encode("utf-16")
        self.assertEqual(
            self.grade(files, given, "Week 1", "gc.xls"), sheet.format(6, 4).encode("utf-16")
        )

    def test_an_excel_class_list(self):
        book = openpyxl.Workbook()
        rows = [
            ["算法课 成绩登记表"],
            [],
            ["序号", "学号", "姓名", "作业1（满分30）", "总分"],
            [1, 2023010101, "张三", None, "=D4*2"],
            [2, "2023010102", "李 四", None, "=D5*2"],
            [3, 2023010103, "王伟"],
            [4, 2023010104, "王伟"],
            [5, 2023010105, "张三丰"],
        ]
        for row in rows:
            book.active.append(row)
        book.active.merge_cells("A1:E1")
        book.active["D4"].font = Font(bold=True)
        book.create_sheet("说明")["A1"] = "不变"
        PIL.Image.new("RGB", (4, 4)).save(logo := self.enterContext(scratch()) / "logo.png")
        book.active.add_image(Image(logo), "G1")
        book.save(file := io.BytesIO())
        files = {
            "2023010101-张三.ipynb": worth(3),
            "01-李四.ipynb": worth(2),
            "王伟 2023010104.ipynb": worth(1),
            "王伟.ipynb": worth(3),
            "2023010103-张三丰.ipynb": worth(3),
        }
        filled = openpyxl.load_workbook(
            io.BytesIO(self.grade(files, file.getvalue(), "作业1", "名单.xlsx"))
        )
        for cell, mark in {"D4": 30, "D5": 20, "D7": 10}.items():
            book.active[cell] = mark
        self.assertEqual([list(s.values) for s in filled], [list(s.values) for s in book])
        self.assertTrue(filled.active["D4"].font.bold and filled.active.merged_cells)
        for said in [
            "王伟.ipynb",
            "2023010103-张三丰 fits no row",
            "row 6 (王伟, 2023010103)",
            "row 8",
        ]:
            self.assertIn(said, self.said)
        self.assertIn("xl/media/image1.png", zipfile.ZipFile(self.out / "sheet.xlsx").namelist())
        self.assertFalse((self.out / "feedback.zip").exists())


class Matching(unittest.TestCase):
    def roster(self, text, column="Mark", encoding="utf-8"):
        path = self.enterContext(scratch()) / "list.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return Roster(path, column)

    def fill(self, roster, totals):
        submissions = (
            (SimpleNamespace(owner=owner_of(name), page=name), t) for name, t in totals.items()
        )
        return roster.fill(
            [SimpleNamespace(submission=s, total=t, out_of=3) for s, t in submissions]
        )

    def test_a_name_fits_one_student_or_none(self):
        roster = self.roster(
            "No,First name,Surname,Student ID,Team,Mark\n1,Ann,Lee,007001,Red,\n2,Mary Ann,Lee,s7002,Red,\n"
            "3,José,Müller,7003,,\n4,Wei,Wang,7004,,\n5,Wei,Wang,7005,,\n"
        )
        for label, rows in {
            "Ann Lee": {1},
            "lee_ann-01-two-generals": {1},
            "7001": {1},
            "MaryAnnLee hw1": {2},
            "S7002": {2},
            "muller, jose": {3},
            "Wei Wang 7005": {5},
            "red": {1, 2},
            "Wei Wang": set(),
            "Ann Lee 7003": set(),
            "Ann Lee and Jose Muller": set(),
            "Ann Smith": set(),
            "Joann Lee": set(),
            "17003": set(),
            "01-two-generals": set(),
            "": set(),
        }.items():
            self.assertEqual(roster.fitting(label), rows, label)

    def test_an_anonymous_participant_and_a_canvas_group_have_their_rows(self):
        roster = self.roster('Kennung,Status,Mark,Bestwertung\nTeilnehmer/in 7,x,,"9,00"\n')
        self.assertEqual(roster.rows_of(Owner("Teilnehmerin", "7", system=MOODLE)), {1})
        self.assertEqual(roster.rows_of(Owner("Gruppe", "7", system=MOODLE)), set())
        roster = self.roster("Student,ID,Section,Group,Mark\nAda,1,A,Red Team,\nBo,2,A,Red Team,\n")
        self.assertEqual(roster.rows_of(Owner("redteam", "2", system=CANVAS)), {1, 2})

    def test_a_list_reads_the_same_after_another_program_has_saved_it(self):
        roster = self.roster("Student\xa0ID,Mark（満点）,Year\nOut\xa0of,１０,\n7001.0,,2027\n")
        self.assertEqual((roster.stated, roster.fitting("7001")), ("10", {2}))
        self.assertEqual(self.roster("ID,Mark,Year\nSTU001,,2027\nSTU002,,2027\n").stated, "")

    def test_a_row_gets_no_mark_from_two_submissions_or_without_a_total(self):
        roster = self.roster(text := "Name,Mark\nAda Lovelace,\nBo Li,5\n")
        said = self.fill(roster, {"Ada Lovelace": 3, "lovelace ada v2": 1, "Bo Li": None})
        self.assertEqual(roster.sheet.contents().decode(), text)
        self.assertRegex(
            " ".join(said), "Ada Lovelace and lovelace ada v2 each.*Bo Li has no total"
        )

    def test_only_the_marks_change_however_the_list_is_saved(self):
        rng = random.Random(1)
        for _ in range(150):
            delimiter, ending = rng.choice(",;\t"), rng.choice(["\n", "\r\n", "\r"])
            quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
            encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "gbk"])
            title = rng.choice([[], [["算法设计 成绩表"], []]])
            notes = rng.choices(["", "请假", 'a "b"', "a;b", f"a{ending}b"], k=3)

            def saved(*marks, style=(delimiter, ending, quoting, encoding, title, notes)):
                delimiter, ending, quoting, encoding, title, notes = style
                rows = zip(
                    ["001", "002", "003"], ["张三", "李四", "谢伟"], notes, marks, strict=True
                )
                file = io.StringIO()
                writer = csv.writer(
                    file, delimiter=delimiter, lineterminator=ending, quoting=quoting
                )
                writer.writerows([*title, ["学号", "姓名", "备注", "成绩"], *rows])
                return file.getvalue().encode(encoding)

            roster = self.roster(saved("", "", ""), "成绩")
            self.fill(roster, {"张三": 3, "谢伟": 1.5})
            self.assertEqual(
                roster.sheet.contents(), saved("3", "", "1,5" if delimiter == ";" else "1.5")
            )

    def test_a_sheet_that_cannot_be_used_is_refused_with_its_cause(self):
        for text, cause in [
            ("Name,Grade\nAda,\n", "no column `Mark`.*Name, Grade"),
            ("Name,Mark (1),Mark (2)\nAda,,\n", "2 columns named"),
            ("Nombre,Mark\nAda,\n", "no students under a heading"),
            ("Identifier,Name,Mark,Scale\nParticipant 1,Ada,,Pass\n", "maximum is `Pass`"),
            ("Student,Mark\nPoints Possible,0.00\nAda,\n", "maximum is `0.00`"),
            ('Name,Mark\n"Ada,\nBo,\n', "can't be read"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), r"\.xlsx"),
            (zipped({"content.xml": b""}), r"\.xlsx"),
            (b"", "can't be read|no column"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(Problem, cause):
                self.roster(text)
