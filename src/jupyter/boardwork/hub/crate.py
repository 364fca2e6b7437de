"""Where a notebook in a student's home finds the crate.

A handout's first cells say `..`. A home has no crate, so there they name the hub's crate in
full. An update sees `..` again, so the difference is nobody's edit.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from boardwork.notebook import crates, lessons
from boardwork.notebook.lessons import Lesson


@dataclass
class Crate:
    shared: Path
    home: Path

    def point(self, lesson: Lesson, path: Path, at: str) -> bool:
        """Returns whether that changed the lesson, which belongs at `path`."""

        def is_students_own(crate: str) -> bool:
            manifest = (path.parent / crate / "Cargo.toml").resolve()
            is_at_home = manifest.is_relative_to(self.home.resolve()) and manifest.is_file()
            return is_at_home and b'name = "boardwork"' in manifest.read_bytes()

        before = [cell.source for cell in lesson.cells]
        for cell in (cell for cell in lesson.cells if cell.is_code):
            cell.source = crates.pointed_at(cell.source, at, unless=is_students_own)
        return before != [cell.source for cell in lesson.cells]

    def read(self, path: Path) -> Lesson:
        lesson = lessons.read(path)
        # The home stands where a handout has its top folder.
        self.point(lesson, path, os.path.relpath(self.home, path.parent))
        return lesson

    def write(self, lesson: Lesson, path: Path) -> None:
        self.point(lesson, path, str(self.shared))
        lessons.write(lesson, path)
