//! Searches and their costs, in lessons 06, 07, 08 and 10.

use itertools::{Itertools, iproduct};

use super::Exercise;
use crate::check::{Verdict, attempt, cases, each_once};
use crate::queens::{attacks, is_peaceful, search, solutions};
use crate::tromino::is_l;
use crate::{Draw, Square, draw};

/// Lesson 06: the subsets of `1..=n` with `k` members. Subsets and members may be in any order.
pub fn combinations(f: fn(usize, usize) -> Vec<Vec<usize>>) -> Verdict {
    let given = move |n, k| {
        f(n, k).into_iter().map(|set| set.into_iter().sorted().collect_vec()).collect_vec()
    };
    let inputs = (0..=7).flat_map(|n| (0..=n + 1).map(move |k| (n, k)));
    cases("(n, k)", inputs, move |&(n, k)| {
        each_once(&given(n, k), &(1..=n).combinations(k).collect_vec())
    })
    .diagnosed(move |_| match attempt(|| given(4, 2))? {
        sets if sets.len() == 16 => Some("every subset is kept. Keep only those with k members."),
        sets if sets.iter().sorted().cloned().eq((0..4).combinations(2)) => {
            Some("the members start at 0, not at 1.")
        }
        sets if sets.iter().sorted().cloned().eq((1..=3).combinations(2)) => Some(
            "the last item is never in a subset. Test for k members before you test for running \
             out of items.",
        ),
        sets if !sets.is_empty() && sets.iter().all(|set| *set == [1, 2]) => Some(
            "there is no undo. Once 1 and 2 are chosen they never leave the list. Pop after \
             exploring.",
        ),
        _ => None,
    })
}

/// Lesson 07: the calls of a search that tries all `n` columns in each of `n` rows.
pub fn full_tree_calls(f: fn(usize) -> u64) -> Verdict {
    fn calls(&n: &usize) -> u64 {
        (0..=n as u32).map(|level| (n as u64).pow(level)).sum()
    }
    Exercise::new("n", 1..=8, calls)
        .mistake(
            |&n| (n as u64).pow(n as u32),
            "only the leaves are counted. Every level above them is calls too.",
        )
        .mistake(
            |n| calls(n) - 1,
            "the root is missing. The first call, with an empty board, counts.",
        )
        .mistake(
            |&n| calls(&n) - (n as u64).pow(n as u32),
            "the last level is missing. The levels are 0 to n.",
        )
        .check(move |&n| f(n))
}

/// Lesson 07: the calls that backtracking makes up to its first solution, or in all if there is none.
pub fn calls_to_first(f: fn(usize) -> u64) -> Verdict {
    /// Calls are made in the dictionary order of their boards.
    fn calls(n: usize, until: Option<&Vec<usize>>) -> u64 {
        let boards = (0..=n).flat_map(|rows| search(n, rows, &attacks));
        boards.filter(|board| until.is_none_or(|last| board <= last)).count() as u64
    }
    fn answer(&n: &usize) -> u64 {
        calls(n, solutions(n).unwrap_or_default().first())
    }
    Exercise::new("n", 1..=9, answer)
        .mistake(
            |&n| calls(n, None),
            "the search goes on after a solution. Each caller has to learn of it, and stop too.",
        )
        .mistake(
            |n| answer(n) - 1,
            "one call is missing. The root counts, and so does the call with the full board.",
        )
        .check(move |&n| f(n))
}

/// Lesson 08: the size of a tree in which every call on level `k` makes `choices[k]` calls.
pub fn estimate(f: fn(&[usize]) -> u64) -> Verdict {
    fn size(choices: &[usize]) -> u64 {
        choices.iter().rev().fold(1, |below, &children| 1 + children as u64 * below)
    }
    let inputs: [&[usize]; 8] =
        [&[], &[3], &[2, 2], &[3, 0], &[2, 3], &[4, 2, 1], &[8, 5, 4, 3, 2], &[9; 6]];
    Exercise::new("choices", inputs, |choices| size(choices))
        .mistake(
            |choices| choices.iter().map(|&c| c as u64).product(),
            "only the last level is counted. Add up all the levels.",
        )
        .mistake(|choices| size(choices) - 1, "the root is missing.")
        .mistake(
            |choices| 1 + choices.iter().sum::<usize>() as u64,
            "the choices are added. Every call of a level has that many children, so they \
             multiply.",
        )
        .check(move |choices| f(choices))
}

/// Lesson 08: the estimate of the number of solutions from a probe that ended with these queens.
pub fn solution_estimate(f: fn(usize, &[usize]) -> u64) -> Verdict {
    fn choices(n: usize, above: &[usize]) -> u64 {
        (0..n).filter(|&col| is_peaceful(&[above, &[col]].concat())).count() as u64
    }
    fn weight((n, probe): &(usize, Vec<usize>)) -> u64 {
        (0..probe.len()).map(|row| choices(*n, &probe[..row])).product()
    }
    let boards = (1..=6)
        .flat_map(|n| (1..=n).flat_map(move |rows| search(n, rows, &attacks)).map(move |b| (n, b)));
    let probes = boards.filter(|(n, board)| choices(*n, board) == 0);
    Exercise::new(
        "(n, queens)",
        probes,
        |probe| if probe.1.len() == probe.0 { weight(probe) } else { 0 },
    )
    .mistake(weight, "a probe that gets stuck is counted. It saw no solution, so it estimates 0.")
    .mistake(
        |(n, probe)| u64::from(probe.len() == *n),
        "a solution counts as 1. It stands for all the boards that the probe could have \
             reached instead.",
    )
    .picture(|(n, probe)| draw::queens(*n, probe).figure())
    .check(move |(n, probe)| f(*n, probe))
}

const NO_BASE_CASE: &str =
    "every count is 0. A board with no bare square has been tiled in 1 way, not 0.";
const NO_UNDO: &str = "there is no undo. It finds tilings of a board that can't have any, so tiles \
                       must be overlapping. Take each tile off after exploring.";

/// The ways to divide the squares into pieces of `size` squares that `fits` accepts.
fn partitions(squares: &[Square], size: usize, fits: fn(&[Square]) -> bool) -> u64 {
    let Some((&first, rest)) = squares.split_first() else {
        return 1;
    };
    let near = rest.iter().copied().filter(|s| s.0 <= first.0 + 1 && s.1.abs_diff(first.1) <= 1);
    let pieces = near.combinations(size - 1).map(|others| [vec![first], others].concat());
    let without =
        |piece: &[Square]| rest.iter().copied().filter(|s| !piece.contains(s)).collect_vec();
    pieces.filter(|piece| fits(piece)).map(|piece| partitions(&without(&piece), size, fits)).sum()
}

/// Lesson 10: the number of L-tromino tilings of a board of any side around a hole.
pub fn tromino_count(f: fn(usize, Square) -> u64) -> Verdict {
    fn count(&(side, hole): &(usize, Square)) -> u64 {
        partitions(
            &iproduct!(0..side, 0..side).filter(|&square| square != hole).collect_vec(),
            3,
            is_l,
        )
    }
    let inputs = (1..=5).flat_map(|side| iproduct!(0..side, 0..side).map(move |hole| (side, hole)));
    Exercise::new("(side, hole)", inputs, count)
        .mistake(|_| 0, NO_BASE_CASE)
        .pattern(
            |evidence| {
                let of_side = |wanted| {
                    evidence
                        .iter()
                        .filter(move |((side, _), _)| *side == wanted)
                        .map(|(_, given)| *given)
                };
                of_side(2).all(|given| given == Some(1))
                    && of_side(3).any(|given| given > Some(0))
                    && !of_side(5).all_equal()
            },
            NO_UNDO,
        )
        .mistake(
            |input| count(input).min(1),
            "the search stops at its first tiling. Add up the counts of all the choices.",
        )
        .picture(|&(side, hole)| draw::tiling(&vec![vec![0; side]; side]).hole(hole).figure())
        .check(move |&(side, hole)| f(side, hole))
}

/// Lesson 10: the number of domino tilings of a board of `rows` by `cols`.
pub fn domino_count(f: fn(usize, usize) -> u64) -> Verdict {
    fn count(&(rows, cols): &(usize, usize)) -> u64 {
        let is_domino = |piece: &[Square]| piece[0].0 == piece[1].0 || piece[0].1 == piece[1].1;
        partitions(&iproduct!(0..rows, 0..cols).collect_vec(), 2, is_domino)
    }
    Exercise::new(
        "(rows, cols)",
        iproduct!(1..=5, 1..=6).sorted_by_key(|(rows, cols)| rows * cols),
        count,
    )
    .mistake(|_| 0, NO_BASE_CASE)
    .pattern(
        |evidence| {
            let one_at_most = evidence.iter().all(|(_, given)| matches!(given, Some(0 | 1)));
            one_at_most
                && evidence.contains(&((1, 1), Some(0)))
                && evidence.contains(&((2, 2), Some(1)))
        },
        "only one tiling is ever found. Is each domino taken back, and does the loop go on \
         afterwards?",
    )
    .check(move |&(rows, cols)| f(rows, cols))
}
