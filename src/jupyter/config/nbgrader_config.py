"""nbgrader for the course. Its folders are under `grading`, beside `notebooks`."""

from nbgrader.converters import GenerateAssignment
from traitlets.config import Config

c: Config = globals()["c"]  # Supplied by the program that loads this file.

# The source is a handout, whose exercise cells already hold the starters.
c.ClearSolutions.enabled = False

c.GenerateAssignment.preprocessors = [
    "boardwork.grading.preprocessors.AddCheckCells",
    *GenerateAssignment.preprocessors.default(),
    "boardwork.grading.preprocessors.DropAddedCheckCells",
]
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "boardwork.grading.preprocessors.MarkAnswers",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]

c.Autograde.autograde_preprocessors = [
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
