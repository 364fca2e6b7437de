"""The runs of five lessons' quizzes, written again in Python, and a student who answers from them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, product


@dataclass(eq=False)
class Call:
    steps: list
    label: str
    parent: "Call | None"
    variables: dict
    # How many pieces each place of the board has now.
    board: object = dict
    children: list = field(default_factory=list)
    result: object = None

    def __post_init__(self):
        if self.parent:
            self.parent.children.append(self)
        self.start = len(self.steps)
        self.step("call", 1)

    def step(self, kind, line):
        values = {name: debug(value) for name, value in self.variables.items()}
        self.steps.append(Step(kind, self, line, values, self.board()))

    def lines(self, *numbers, **news):
        self.variables |= news
        for number in numbers:
            self.step("line", number)

    def returns(self, result=None):
        self.result, self.end = result, len(self.steps)
        self.step("return", None)
        return result


@dataclass
class Step:
    kind: str
    call: Call
    line: int | None
    values: dict
    board: dict


class Char(str):
    pass


def debug(value):
    if isinstance(value, str):
        return f"'{value}'" if isinstance(value, Char) else f'"{value}"'
    if isinstance(value, list):
        return f"[{', '.join(map(debug, value))}]"
    return str(value)


def ways(steps, parent, n):
    call = Call(steps, f"ways({n})", parent, {"n": n})
    if n <= 1:
        call.lines(2, 3)
        return call.returns(1)
    call.lines(2, 5)
    first = ways(steps, call, n - 1)
    return call.returns(first + ways(steps, call, n - 2))


def cover(steps, parent, covered, corner, side, missing):
    own = {"corner": corner, "side": side, "missing": missing}
    call = Call(steps, f"{side}x{side}", parent, dict(own), lambda: dict.fromkeys(covered, 1))
    if side == 1:
        call.lines(2, 3)
        return call.returns()
    half, parts = side // 2, []
    for down, across in product((0, 1), repeat=2):
        top, left = corner[0] + down * half, corner[1] + across * half
        has_it = top <= missing[0] < top + half and left <= missing[1] < left + half
        centre = (corner[0] + half - 1 + down, corner[1] + half - 1 + across)
        parts.append(((top, left), missing if has_it else centre))
    call.lines(2, 5)
    covered |= {str(square) for _, square in parts if square != missing}
    call.lines(6)
    for at, square in parts:
        call.lines(7, corner=at, missing=square)
        cover(steps, call, covered, at, half, square)
        call.lines(6, **own)
    return call.returns()


def arrange(steps, parent, chosen, rest, found):
    call = Call(steps, f"{chosen}|{rest}", parent, dict(chosen=chosen, rest=rest, found=found))
    call.lines(2)
    if not rest:
        call.lines(3, 4)
        found.append(chosen)
    call.lines(6)
    for at, letter in enumerate(rest):
        others = rest[:at] + rest[at + 1 :]
        call.lines(7, position=at, letter=Char(letter))
        call.lines(8, others=others)
        arrange(steps, call, chosen + letter, others, found)
        call.lines(6)
    return call.returns()


def place(steps, parent, n, queens):
    def board():
        return {str(square): 1 for square in enumerate(queens)}

    label, row = "".join(map(str, queens)) or "start", len(queens)
    call = Call(steps, label, parent, {"n": n, "queens": queens}, board)
    call.lines(2)
    call.lines(3, row=row)
    if row == n:
        call.lines(4, 5)
        return call.returns()
    for col in range(n):
        call.lines(7)
        call.lines(8, col=col)
        if all(c != col and abs(c - col) != row - r for r, c in enumerate(queens)):
            call.lines(9)
            queens.append(col)
            call.lines(10)
            place(steps, call, n, queens)
            call.lines(11)
            queens.pop()
    call.lines(7)
    return call.returns()


def hanoi(steps, parent, n, source, target, pegs):
    def board():
        return {f"peg {number}": len(peg) for number, peg in enumerate(pegs)}

    variables = {"n": n, "from": source, "to": target, "pegs": pegs}
    call = Call(steps, f"{n}: {source}→{target}", parent, variables, board)
    if n == 0:
        call.lines(2, 3)
        return call.returns()
    call.lines(2, 5)
    call.lines(6, spare=(spare := 3 - source - target))
    hanoi(steps, call, n - 1, source, spare, pegs)
    call.lines(7)
    call.lines(8, disc=(disc := pegs[source].pop()))
    pegs[target].append(disc)
    call.lines(10)
    hanoi(steps, call, n - 1, spare, target, pegs)
    return call.returns()


def traced(function, *arguments):
    steps = []
    function(steps, None, *arguments)
    return steps


LESSONS = {
    "00-start-here": traced(ways, 5),
    "03-trominoes": traced(cover, set(), (0, 0), 8, (6, 1)),
    "04-permutations": traced(arrange, "", "CATS", []),
    "06-backtracking": traced(place, 5, []),
    "11-divide-and-conquer": traced(hanoi, 3, 1, 0, [[], [3, 2, 1], []]),
}


def right_answers(steps, at, prompt):
    """The texts that would be right for this prompt, when step `at` is on show."""
    stack, later = [steps[at].call], steps[at + 1 :]
    while stack[-1].parent:
        stack.append(stack[-1].parent)

    def named(label):
        [call] = [call for call in stack if call.label == label]
        return call

    if prompt == "Which call starts next?":
        calls = (step.call for step in later if step.kind == "call")
        texts = (f"{call.parent.label} calls {call.label}" for call in calls)
        return [next(texts, "None: the recursion is over")]
    if found := re.match(r"When (.*) returns, where", prompt):
        call = named(found[1])
        line = next(s.line for s in steps[call.start - 1 :: -1] if s.call is call.parent)
        return [f"In {call.parent.label}, at line {line}"]
    if prompt.startswith("In which order"):
        return [", then ".join(call.label for call in stack[1:4])]
    if found := re.match(r"What does (.*) return", prompt):
        return [debug(named(found[1]).result)]
    if found := re.match(r"How many times does (.*) itself", prompt):
        return [str(len(named(found[1]).children))]
    if found := re.match(r"What will the argument (\w+) of (.*) hold", prompt):
        return [steps[named(found[2]).end].values[found[1]]]
    if found := re.match(r"What will (\w+) hold when (.*) gets to line (\d+)", prompt):
        there = (s for s in later if s.call is named(found[2]) and s.line == int(found[3]))
        return [next(there).values[found[1]]]
    if found := re.match(r"The next turn in (.*) has", prompt):
        ends = (s for s in later if s.kind == "call" or s.line == steps[at].line)
        return ["Taken: it calls place" if next(ends).kind == "call" else "Rejected: it doesn't"]
    assert prompt.startswith("From here on, which of these"), prompt
    boards = pairwise(step.board for step in steps[at:])
    gains = ([place for place in new if new[place] > old.get(place, 0)] for old, new in boards)
    return next(filter(None, gains))
