"""Marking. Only `preprocessors` needs nbgrader."""
