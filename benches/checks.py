"""Times the check of each shipped solution on the real kernel. `cargo bench` runs this."""

from statistics import median

from boardwork.notebook import lessons
from timing import NOTEBOOKS, started

TURNS = 3
# The compiler's time is left out.
TIMED = """{solution}
{{
    let start = std::time::Instant::now();
    assert!({{ {check}\n}}.passed());
    println!("{{}}", start.elapsed().as_secs_f64());
}}"""


def main() -> None:
    checks, cells = [], []
    for path, lesson in lessons.read_all(NOTEBOOKS).items():
        solutions = {exercise.cell.id: exercise.solution for exercise in lesson.exercises}
        with started() as kernel:
            for cell in (cell for cell in lesson.cells if cell.is_code):
                kernel.seconds(cell.source)
                if solution := solutions.get(cell.id):
                    place, check = f"{path.stem}, {lesson.place(cell)}", cell.parts[1]
                    cells.append((kernel.seconds(f"{solution}\n\n{check}"), place))
                    times = []
                    for _ in range(TURNS):
                        kernel.seconds(TIMED.format(solution=solution, check=check))
                        times.append(float(kernel.last.outputs[0].text))
                    checks.append((median(times), place))
    for name, found in [("a check alone", checks), ("its whole cell", cells)]:
        print(f"{name}: the median of {len(found)} is {median(s for s, _ in found):.2f} s")
        print(*(f"    {s:.2f} s: {place}" for s, place in sorted(found)[:-6:-1]), sep="\n")


if __name__ == "__main__":
    main()
