"""nbgrader for the course. Its folders are under `grading`, beside `notebooks`."""

import os
from pathlib import Path

from traitlets.config import get_config

c = get_config()

root = Path(os.environ["BOARDWORK_COURSE"]) / "grading"
root.mkdir(exist_ok=True)
c.CourseDirectory.root = str(root)
c.CourseDirectory.course_id = "boardwork"

# The source is a handout, whose exercise cells already hold the starters.
c.ClearSolutions.enabled = False

c.Autograde.autograde_preprocessors = [
    "grading.ExecuteRust",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Execute.kernel_name = "rust"
c.Execute.timeout = 60
