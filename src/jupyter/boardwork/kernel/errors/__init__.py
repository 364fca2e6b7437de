"""Errors that a beginner can read, in place of evcxr's."""
