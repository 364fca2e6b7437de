"""`python -m boardwork MODULE ARGUMENT...` calls that module's `main`, for the command."""

import sys
from importlib import import_module

from boardwork.notebook.files import Problem

try:
    import_module(f"boardwork.{sys.argv[1]}").main(*sys.argv[2:])
except (Problem, OSError) as problem:
    sys.exit(str(problem))
except KeyboardInterrupt:
    sys.exit(130)
