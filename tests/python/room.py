"""Three weeks of a class on a real JupyterHub, over TLS on loopback.

Run this on demand, as root on a Linux machine that can spare some accounts:

    cargo run -- python tests/python/room.py [STUDENTS]

It installs a hub in a temporary folder, with temporary Unix accounts, and removes both afterwards.
It prints the memory and processor time that a student takes.
"""

import argparse
import asyncio
import grp
import os
import pwd
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

import psutil
from boardwork.hub.homes import NOTE
from boardwork.notebook import lessons
from boardwork.run.notebooks import staleness
from room_server import Server, install, run, wait_until
from room_student import Student, execute
from secrets_course import leaks, markdown, plant, plant_beside
from support import ROOT

LESSON, NEXT = "06-backtracking.ipynb", "07-counting-calls.ipynb"


def may(student: Student, test: str, path: Path) -> bool:
    account = pwd.getpwnam(student.name)
    groups = os.getgrouplist(student.name, account.pw_gid)
    who = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": groups}
    return subprocess.run(["test", test, path], check=False, **who).returncode == 0


async def all_at_once(room: list[Student]):
    notebooks = asyncio.gather(*(student.run(LESSON) for student in room))
    idle, peak = psutil.virtual_memory().used, 0
    while not notebooks.done():
        peak = max(peak, psutil.virtual_memory().used - idle)
        await asyncio.sleep(0.5)
    return await notebooks, peak / 1e6


def builds_of_the_crate(folder: Path) -> set[tuple[str, float]]:
    return {(path.name, path.stat().st_mtime) for path in folder.rglob("libboardwork*")}


def run_the_lesson(server: Server, room: list[Student]) -> None:
    before = [student.usage() for student in room]
    started = time.monotonic()
    notebooks, peak = asyncio.run(all_at_once(room))
    elapsed = time.monotonic() - started
    [template] = server.folder.glob("tools/build-*/kernel-*")
    warm = builds_of_the_crate(template)
    for student, notebook in zip(room, notebooks, strict=True):
        saved = lessons.read(ROOT / "notebooks" / LESSON)
        kept = {cell.id for cell in notebook.cells}
        saved.cells = [cell for cell in saved.cells if cell.id in kept]
        assert staleness(saved, notebook) is None, staleness(saved, notebook)
        assert warm and builds_of_the_crate(server.home(student.name)) == warm, "it was built again"
        [prelude] = server.home(student.name).glob(".cache/*/*/settings/prelude.rs")
        assert template.parent.name in prelude.read_text(), "the crate wasn't loaded ahead"

    idle_memory, idle_seconds = map(mean, zip(*before, strict=True))
    memory, seconds = map(mean, zip(*(student.usage() for student in room), strict=True))
    disk = run("du", "-sm", server.home(room[0].name)).split()[0]
    print(f"{len(room)} students ran {LESSON} at once in {elapsed:.0f} s, with the right outputs.")
    print(f"Each student: {idle_memory:.0f} MB for the server, {memory:.0f} MB with a kernel,")
    print(f"  {idle_memory + peak / len(room):.0f} MB at the peak, and {disk} MB of disk;")
    print(f"  {idle_seconds:.0f} processor seconds to log in,", end=" ")
    print(f"and {seconds - idle_seconds:.0f} for the lesson.")


def check_privacy(server: Server, room: list[Student]) -> None:
    served = server.folder / "tools/hub-handout"
    assert leaks(served) == []
    [program] = server.folder.glob("tools/unpacked/*/hub-*/boardwork")
    assert b"<summary>Solution" in (server.folder / "cargo/bin/boardwork").read_bytes()
    assert b"<summary>Solution" not in program.read_bytes()
    for student, other in zip(room, [*room[1:], room[0]], strict=True):
        assert leaks(server.home(student.name)) == []
        assert "SECRET" not in str([p.environ() for p in server.processes(student.name)])
        assert (student.copy / LESSON).owner() == student.name
        assert not may(student, "-r", other.copy / LESSON)
        assert student.session.get(f"{other.url}/api/contents/{LESSON}").status_code in (403, 404)
        assert not may(student, "-r", server.course / "notebooks" / LESSON)
        assert not may(student, "-r", server.folder / "cargo/bin/boardwork")
        assert not may(student, "-r", server.folder / "tools/hub/hub.lock")
        assert may(student, "-r", served / "src/lib.rs")
        assert not may(student, "-w", served / "src/lib.rs")


def first_week(server: Server, room: list[Student]) -> None:
    """The whole room runs a lesson. One student logs out, and Ctrl-C stops the hub."""
    assert "no lesson `42`" in server.refusal(server.command("--lessons=42"))
    with server.hub("--lessons=06,90", stop=signal.SIGINT):
        said = server.log.read_text()
        assert "Withheld:" in said and "solutions.rs" in said
        assert "Closed" in said, "the command that is tested has the shipped solutions"
        assert room[0].log_in("not the password") == 403
        assert Student(server, server.add_account("guest", is_member=False)).log_in() == 403
        assert "already running" in server.refusal(server.command())
        for student in room:
            assert student.arrive() == f"/lab/tree/{LESSON}"
            assert not (student.copy / NEXT).exists()
        run_the_lesson(server, room)
        check_privacy(server, room)

        notebook = room[0].read(LESSON)
        notebook["cells"].append(markdown("My own words"))
        room[0].save(LESSON, notebook)
        assert all(student.kernels() for student in room)
        room[0].log_out()
        wait_until(lambda: not server.processes(room[0].name), "logging out left a process")
        assert room[1].kernels()


def second_week(server: Server, first: Student, second: Student) -> None:
    """A correction and a new lesson arrive while one update hangs. Then the hub is killed."""
    path = server.course / "notebooks" / LESSON
    notebook = lessons.read(path)
    notebook.cells[0].source += "\n\nA correction"
    lessons.write(notebook, path)
    run("mkfifo", second.copy / NEXT, user=second.name)
    with server.hub("--lessons=06,07,90", stop=signal.SIGKILL):
        second.ask_for_server()
        assert first.arrive() == f"/lab/tree/{NOTE}"
        assert server.processes(second.name), "the update that should hang has ended"
        assert "Updated" not in (second.copy / NOTE).read_text()
        assert f"Updated {LESSON}, keeping your work" in first.read(NOTE)
        cells = first.read(LESSON)["cells"]
        assert "A correction" in cells[0]["source"] and cells[-1]["source"] == "My own words"
        assert first.read(NEXT) and leaks(first.copy) == []
        asyncio.run(first.connect())
        assert first.kernels()


async def leave_a_tab_open(student: Student) -> None:
    socket = await student.connect()
    assert await execute(socket, "6 * 7") and student.kernels()
    failure = "an idle kernel lives on"
    await asyncio.to_thread(wait_until, lambda: not student.kernels(), failure, 120)
    socket.close()


def third_week(server: Server, first: Student, second: Student) -> None:
    """An update fails, and a kernel is left idle. SIGTERM stops the hub."""
    second.copy.rename(second.copy.with_name("moved"))
    run("touch", second.copy, user=second.name)
    with server.hub(stop=signal.SIGTERM, BOARDWORK_IDLE_MINUTES="0.6"):
        assert second.arrive() == "/lab" and second.read(f"moved/{LESSON}")
        first.arrive()
        asyncio.run(leave_a_tab_open(first))
        asyncio.run(first.connect())


def play(server: Server, students: int) -> None:
    run("boardwork", "new", server.course, env=server.env)
    plant(server.course / "notebooks")
    plant_beside(server.course)
    names = ["Ada", *map(str, range(1, students))]
    room = [Student(server, server.add_account(name)) for name in names]
    first_week(server, room)
    second_week(server, *room[:2])
    third_week(server, *room[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("students", type=int, nargs="?", default=10)
    if (students := parser.parse_args().students) < 2:
        parser.error("it takes two students or more")
    os.umask(0o022)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="boardwork-room-")))
        folder.chmod(0o755)
        install(folder)
        server = Server(stack, folder)
        play(server, students)
        owners = {pwd.getpwnam(name).pw_uid for name in server.passwords}

    left = [entry[0] for entry in (*pwd.getpwall(), *grp.getgrall()) if server.group in entry[0]]
    shared = (path for top in ("/tmp", "/var/tmp", "/dev/shm") for path in Path(top).glob("*"))
    left += [path for path in shared if path == folder or owner_of(path) in owners]
    assert not left, f"These were left behind: {left}"
    print("Every check passed, and no process, account or file was left behind.")


def owner_of(path: Path) -> int | None:
    try:
        return path.lstat().st_uid
    except FileNotFoundError:
        return None  # Another program's temporary file.


if __name__ == "__main__":
    main()
