"""Binder's 2 GB hold two kernels, so one that has been left for ten minutes is ended."""

from traitlets.config import Config

c: Config = globals()["c"]  # Supplied by the program that loads this file.

c.MappingKernelManager.cull_idle_timeout = 600
c.MappingKernelManager.cull_interval = 60
c.MappingKernelManager.cull_connected = True
