"""The hub's handout, and its way into a student's home. No hub, kernel or root is needed."""

import io
import os
import shutil
import subprocess
import sys
import unittest
from contextlib import redirect_stderr
from pathlib import Path
from unittest.mock import patch

from boardwork.hub import homes
from boardwork.hub.publish import main, publish
from boardwork.notebook import lessons
from boardwork.notebook.files import Problem, files_in
from secrets_course import code, exercise, leaks, markdown, plant, plant_beside, save, starter
from test_students import ROOT, InFolder, sources
from test_update import retype, snapshot, unpack_release

NOTE = f"/lab/tree/{homes.NOTE}"


def first_cell(path):
    return f':dep boardwork = {{ path = "{path}", default-features = false }}\nuse boardwork::*;'


@unittest.skipUnless(os.name == "posix", "the hub needs Unix")
class WithHome(InFolder):
    def setUp(self):
        super().setUp()
        self.served, self.home = self.folder / "served", self.folder / "home"
        self.home.mkdir()
        self.copy = self.home / "boardwork"
        self.enterContext(redirect_stderr(io.StringIO()))

    def start(self, chosen=()):
        """The hub starts, and then the student's server, twice. Returns the first page."""
        publish(self.course, self.served, chosen)
        page = homes.give(self.served, self.home)
        after = snapshot(self.home)
        self.assertNotEqual(homes.give(self.served, self.home), NOTE)
        self.assertEqual(snapshot(self.home), after)
        return page

    def note(self):
        return (self.copy / homes.NOTE).read_text()


class Homes(WithHome):
    def setUp(self):
        super().setUp()
        cells = [code(first_cell("..")), exercise("f"), markdown("42", "solution"), code("end")]
        save(self.path, *cells)
        save(self.notebooks / "02-b b.ipynb", code(first_cell("..")))
        (self.course / "Cargo.toml").write_text('name = "boardwork"')
        self.mine = self.copy / self.path.name

    def test_no_secret_is_served_or_reaches_a_home(self):
        plant(self.notebooks)
        plant_beside(self.course)
        self.start()
        self.assertEqual(leaks(self.served) + leaks(self.home), [])
        self.assertEqual(sources(self.mine), [first_cell(self.served), starter("f"), "end"])
        self.assertEqual(self.home.stat().st_mode & 0o777, 0o700)

    def test_the_handout_is_readable_whatever_the_teachers_files_are(self):
        (self.course / "Cargo.toml").chmod(0o600)
        self.addCleanup(os.umask, os.umask(0o077))
        self.start()
        modes = {path.stat().st_mode & 0o777 for path in [self.served, *self.served.rglob("*")]}
        self.assertEqual(modes, {0o755, 0o644})

    def test_a_refused_course_leaves_the_last_handout(self):
        self.start()
        before = snapshot(self.folder)
        for course, chosen in [(self.course, ["42"]), (self.served, [])]:
            with self.assertRaises(Problem):
                publish(course, self.served, chosen)
            self.assertEqual(snapshot(self.folder), before)

    def test_the_first_lesson_that_is_served_opens(self):
        self.assertEqual(self.start(["02"]), "/lab/tree/02-b%20b.ipynb")
        self.assertFalse(self.mine.exists())

    def test_a_later_week_keeps_work_and_says_what_it_did(self):
        self.start(["01"])
        retype(self.mine, 1, starter("f", "n"))
        retype(self.path, 3, "corrected")
        self.assertEqual(self.start(), NOTE)
        expected = [first_cell(self.served), starter("f", "n"), "corrected"]
        self.assertEqual(sources(self.mine), expected)
        self.assertRegex(self.note(), r"(?s)Updated 01-a.*01-a.1.ipynb.*Added 02-b.*Added 01-a")

    def test_the_crates_path_is_nobodys_edit_even_when_it_moves(self):
        deeper = save(self.notebooks / "more/c.ipynb", code(first_cell("../..")))
        self.start()
        self.served = self.folder / "elsewhere"
        retype(self.path, 0, first_cell("..") + "\n// corrected")
        retype(deeper, 0, first_cell("../..") + "\n// corrected")
        self.start()
        for path in (self.mine, self.copy / "more/c.ipynb"):
            self.assertEqual(sources(path)[0], first_cell(self.served) + "\n// corrected")
        self.assertEqual(sources(self.copy / "02-b b.ipynb"), [first_cell(self.served)])
        self.assertFalse((self.copy / "backups").exists())

    def test_an_edited_first_cell_and_a_crate_of_the_students_own_are_kept(self):
        self.start()
        shutil.copytree(self.served, self.home / "fork")
        for source in [first_cell(self.served) + "\n:dep rand", first_cell("../fork")]:
            retype(self.mine, 0, source)
            retype(self.path, 3, f"{len(source)}")
            self.start()
            self.assertEqual(sources(self.mine), [source, starter("f"), f"{len(source)}"])

    def test_an_update_that_hangs_is_stopped_and_carries_on_later(self):
        publish(self.course, self.served)
        self.copy.mkdir()
        os.mkfifo(self.mine)
        self.assertEqual(homes.give(self.served, self.home, seconds=0.5), NOTE)
        self.assertIn("more than 0.5 seconds", self.note())
        self.mine.unlink()
        self.start()
        self.assertTrue(self.mine.is_file())

    def test_a_file_in_the_folders_place_is_kept_and_raises_nothing(self):
        self.copy.write_text("mine")
        self.assertEqual(self.start(), "/lab")
        self.assertEqual(self.copy.read_text(), "mine")

    def test_whatever_holds_the_solutions_is_closed_to_other_accounts(self):
        program, clones = self.folder / "boardwork", self.folder / "cargo/git"
        program.touch()
        clones.mkdir(parents=True)
        for path in (program, clones, self.course):
            path.chmod(0o755)
        with patch.dict(os.environ, CARGO_HOME=str(clones.parent)):
            main(program, self.course, self.served)
        for path in (program, clones, self.course):
            self.assertEqual(path.stat().st_mode & 0o777, 0o700)


class Released(WithHome):
    """Homes that the first release's hub made."""

    def setUp(self):
        super().setUp()
        self.old = self.folder / "old"
        unpack_release(self.old)
        self.course = ROOT

    def run_released(self, script, *arguments):
        script = self.old / "src/bin/boardwork/glue" / script
        subprocess.run([sys.executable, "-B", script, *arguments], check=True)

    def test_only_the_lesson_that_was_worked_in_counts_as_edited(self):
        (self.old / "notebooks").rename(self.folder / "teachers")
        self.run_released("handout.py", self.folder / "teachers", self.old)
        self.run_released("student_copy.py", self.old, self.home)
        worked = self.copy / "01-two-generals.ipynb"
        at = next(i for i, source in enumerate(sources(worked)) if source.startswith("fn face"))
        retype(worked, at, sources(worked)[at].replace("todo!()", "black % 3 == red % 3"))
        shutil.copy(worked, self.copy / "mine.ipynb")
        self.assertEqual(self.start(), NOTE)

        self.assertEqual(files_in(self.copy / "backups"), [Path(f"{worked.stem}.1.ipynb")])
        self.assertRegex("".join(sources(worked)), r"fn face_each_other.*\s+black % 3 == red % 3")
        for path in self.copy.glob("*.ipynb"):
            self.assertNotIn(str(self.old), "".join(sources(path)))
            if path.stem not in (worked.stem, "mine"):
                new = sources(self.served / "notebooks" / path.name)
                pointed = [source.replace('h = ".."', f'h = "{self.served}"') for source in new]
                self.assertEqual(sources(path), pointed)

    def test_the_shipped_solutions_that_it_gave_away_are_taken_out(self):
        def has_solutions():
            notebooks = map(lessons.read, self.copy.rglob("*.ipynb"))
            return any(any(each.teachers_cells()) for each in notebooks)

        self.run_released("student_copy.py", self.old, self.home)
        self.assertTrue(has_solutions())
        self.start()
        self.assertFalse(has_solutions())
