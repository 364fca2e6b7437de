"""Copies that each stored format's own command handed out, with every exercise answered."""

import os
import shutil
import subprocess
import sys

from boardwork.handout import course as handout
from boardwork.handout import update
from boardwork.notebook import crates, lessons, rust
from boardwork.notebook.files import notebooks_in
from support import boardwork
from test_students import ROOT, InFolder, sources
from test_update import snapshot, unpack_release

FORMAT_1, FORMAT_2, FORMAT_3 = "8ec4b45", "5899aa1", "0faf432"
PARTS = ["data", "docs", "src", "README.md", *handout.FILES]
# Running them all takes a quarter of an hour.
LESSONS = os.environ.get("BOARDWORK_TEST_LESSONS", "04").split()


class Formats(InFolder):
    def setUp(self):
        super().setUp()
        self.copy, self.python = self.folder / "copy", self.course / "src/bin/boardwork/glue"
        handout.write(ROOT, self.out)

    def old(self, *arguments):
        env = os.environ | {"PYTHONPATH": str(self.python)}
        subprocess.run([sys.executable, "-B", *arguments], env=env, check=True, capture_output=True)

    def answer_everything(self):
        """Returns what was written in each lesson."""
        written = {}
        for file in notebooks_in(self.copy / "notebooks"):
            mine = lessons.read(self.copy / "notebooks" / file)
            teachers = lessons.read(self.notebooks / file).exercises
            written[file] = [f"// Mine.\n{each.solution}".rstrip() for each in teachers]
            for exercise, answer in zip(mine.exercises, written[file], strict=True):
                code, check = exercise.cell.parts
                kept = [item.text for item in rust.items(code) if item.kind != "fn"]
                kept = [text for text in kept if text not in answer]
                exercise.cell.source = "\n\n".join([*kept, answer, check]).strip()
            lessons.write(mine, self.copy / "notebooks" / file)
        return written

    def assert_whole_and_running(self, written):
        self.assertGreater(sum(map(len, written.values())), 20)
        for folder in ("src", "data", "docs"):
            self.assertEqual(snapshot(self.copy / folder), snapshot(self.out / folder))
        for file in notebooks_in(self.out / "notebooks"):
            mine, new = (lessons.read(top / "notebooks" / file) for top in (self.copy, self.out))
            text = "\n".join(cell.source for cell in mine.cells)
            for wanted in [*written.get(file, []), *(e.checks[0] for e in new.exercises)]:
                self.assertIn(wanted, text)
            others = [cell.source for cell in new.cells if not cell.is_exercise]
            self.assertEqual(
                [s for s in sources(self.copy / "notebooks" / file) if s in others], others
            )
            # The crate is the same as this checkout's, for which the kernel is already built.
            for cell in mine.cells:
                cell.source = crates.pointed_at(cell.source, str(ROOT))
            if file.name[:2] in LESSONS:
                lessons.write(mine, path := self.folder / file)
                boardwork("run", "--save", path)
                outputs = [str(e.cell.outputs) for e in lessons.read(path).exercises]
                self.assertGreaterEqual(
                    sum("Passed." in o for o in outputs), len(written.get(file, [])) - 1
                )
                self.assertNotIn("Not yet.", "".join(outputs))

    def test_format_1(self):
        unpack_release(self.course, FORMAT_1)
        shutil.copytree(self.course, self.copy, ignore=shutil.ignore_patterns("notebooks"))
        self.old(self.python / "handout.py", self.notebooks, self.copy)
        written = self.answer_everything()
        list(update.bring_course(self.out, self.copy))
        self.assert_whole_and_running(written)

    def test_format_2_by_its_own_command_or_todays(self):
        unpack_release(self.course, FORMAT_2)
        self.old("-m", "boardwork.handout", self.course, self.copy, *PARTS)
        written = self.answer_everything()
        later = self.folder / "later"
        handout.write(ROOT, later)
        other = shutil.copytree(self.copy, self.folder / "other")
        self.old("-m", "boardwork.update", later, other, *PARTS)
        list(update.bring_course(later, self.copy))
        self.assert_whole_and_running(written)
        self.assertEqual(snapshot(other / "src"), snapshot(self.copy / "src"))
        list(update.bring_course(later, other))
        for file in written:
            self.assertEqual(*(sources(top / "notebooks" / file) for top in (other, self.copy)))

    def test_format_3_by_its_own_command(self):
        unpack_release(self.course, FORMAT_3)
        self.python = self.course / "src/jupyter"
        self.old("-m", "boardwork", "handout.course", self.course, self.copy)
        written = self.answer_everything()
        handout.write(ROOT, later := self.folder / "later")
        self.old("-m", "boardwork", "handout.update", later, self.copy)
        self.assert_whole_and_running(written)

    def test_format_2s_course_is_handed_out_with_all_of_its_command(self):
        unpack_release(self.course, FORMAT_2)
        self.assertEqual(handout.write(self.course, self.copy, ["01"]).named, [])
        self.assertEqual(snapshot(self.copy / "src"), snapshot(self.course / "src"))
