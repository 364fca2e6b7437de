"""Running the compiler, or what it made, within limits that don't depend on the machine's load."""

import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import psutil  # type: ignore[import-untyped]

# A checker has tighter limits of its own, for each input. These hold for all the rest.
PROCESSOR_SECONDS = 120
MEGABYTES = 1000
GLANCE_SECONDS = 0.1
# For code that waits and doesn't compute. Glances are counted, so a sleeping laptop loses none.
GLANCES = 9000

interrupted = threading.Event()


class Exceeded(Exception):
    """Its arguments are a verdict's kind, and what was taken."""


def run(command: list[str], folder: Path, given: str = "", listens: bool = True) -> tuple[int, str]:
    """The exit code, and what it wrote to its standard error."""
    if interrupted.is_set():
        raise KeyboardInterrupt
    errors = subprocess.PIPE if listens else subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors
    ) as process:
        try:
            for glance in range(GLANCES):
                with suppress(subprocess.TimeoutExpired):
                    _, said = process.communicate(
                        None if glance else given.encode(), GLANCE_SECONDS
                    )
                    return process.returncode, (said or b"").decode(errors="replace")
                require_within_limits(process.pid)
            raise Exceeded("slow", f"{GLANCES * GLANCE_SECONDS / 60:.0f} minutes")
        finally:
            process.kill()


def require_within_limits(pid: int) -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt
    with suppress(psutil.Error):
        family = [parent := psutil.Process(pid), *parent.children(recursive=True)]
        if sum(sum(each.cpu_times()[:2]) for each in family) > PROCESSOR_SECONDS:
            raise Exceeded("slow", f"{PROCESSOR_SECONDS} seconds of processor time")
        if sum(each.memory_info().rss for each in family) > MEGABYTES * 1_000_000:
            raise Exceeded("large", f"{MEGABYTES:,} MB of memory")


def workers() -> int:
    """How many answers to mark at once."""
    room = psutil.virtual_memory().available // (MEGABYTES * 1_000_000)
    return int(max(1, min(psutil.cpu_count() or 1, room, 4)))
