"""Marking. Only `preprocessors` and `runner` need nbgrader, so the rest is tested without it."""
