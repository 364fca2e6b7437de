"""Marking. A handout has only the modules that `progress` and the kernel's relay need."""
