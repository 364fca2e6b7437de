"""Explains what evcxr reports when a cell fails for some other reason than a compile error."""

import re

LOST = (
    "The kernel has forgotten your variables, and all that this cell defined. It still has the "
    "functions of other cells. Run the cells with your `let` lines again."
)
FETCHING = ":offline 0\n:build_env CARGO_NET_OFFLINE=false"
# What was printed last, and how the cell's process ended.
ENDING = re.compile(r"(?s)(.*)Subprocess terminated with (?:status: )?(.*)")

# How a process ends on Linux, on macOS and on Windows, and what that means.
CAUSES = {
    r"SIGSEGV|SIGBUS|0xc00000fd|0xc0000005": (
        "The cell crashed. The usual cause is a recursion that never ends, or a very large array.\n"
        "Check that every call gets closer to a base case. To see the calls, put `#[watch]` above "
        "the function, and call it inside `record(|| ...)`."
    ),
    r"SIGABRT|0xc0000409": (
        "The cell crashed. The usual cause is a recursion that never ends, or a list that needs "
        "more memory than there is.\nCheck the base case, and try a smaller input."
    ),
    r"SIGKILL|^signal 9\.|^exit code: 1$": (
        "The cell was stopped before it had finished. Either you interrupted it, or it used too "
        "much memory.\nIf it seemed endless, check its loops and base cases, and try a smaller input."
    ),
    # The crate's `isolate/thread.rs` has already said why.
    r"^exit code: 88$": "To stop that code, the kernel had to end the whole cell.",
}

# What else evcxr says, and what to say instead.
OTHERS = {
    r"(?s).*(?:--offline|offline mode).*": (
        "This crate isn't on your computer yet, and the kernel works offline.\n"
        f"To download it, put these two lines above the `:dep` line:\n{FETCHING}"
    ),
    r"(?s)warning: patch .*?\nerror: (.*)": r"The crate couldn't be added: \1",
    r"(?s)The variable `(\w+)` .*(?:cannot|can't) be persisted.*": (
        r"The kernel can't keep `\1` for later cells, because of its type.\n"
        "Put `{` above the lines that use it, and `}` below them."
    ),
}


def explained(said: str) -> str:
    """Returns what happened and what to do, or nothing if this isn't a known failure."""
    if ending := ENDING.fullmatch(said):
        printed, status = ending.groups()
        causes = (cause for pattern, cause in CAUSES.items() if re.search(pattern, status))
        return f"{printed}{next(causes, f'The cell ended its own process ({status}).')}\n{LOST}"
    found = ((re.fullmatch(pattern, said), text) for pattern, text in OTHERS.items())
    return next((match.expand(text) for match, text in found if match), "")
