"""Codespaces forwards JupyterLab to an address of its own. The token is still needed."""

from traitlets.config import Config

c: Config = globals()["c"]  # Supplied by the program that loads this file.

c.ServerApp.allow_origin_pat = r"https://[\w.-]+\.github\.dev$"
