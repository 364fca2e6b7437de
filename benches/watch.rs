//! What `#[watch]` costs a 12-queens search, outside a recording and inside one.

use std::hint::black_box;

use boardwork::prelude::*;

use crate::race;

/// Defines the searches, with the attribute in front of each or with nothing.
macro_rules! searches {
    ($($watch:ident)?) => {
        use boardwork::prelude::*;

        fn is_safe(queens: &[usize], row: usize, col: usize) -> bool {
            queens.iter().enumerate().all(|(r, &c)| c != col && r + c != row + col && r + col != row + c)
        }

        $(#[$watch(
            label = queens::word(queens),
            picture = draw::queens(n, queens).trying((row, col)),
            picture = draw::queens(n, queens),
        )])?
        pub fn lesson_06(n: usize, queens: &mut Vec<usize>) -> u64 {
            let row = queens.len();
            if row == n {
                return 1;
            }
            let mut solutions = 0;
            for col in 0..n {
                if is_safe(queens, row, col) {
                    queens.push(col);
                    solutions += lesson_06(n, queens);
                    queens.pop();
                }
            }
            solutions
        }

        $(#[$watch])?
        pub fn inner_loop(n: usize, queens: &mut Vec<usize>) -> u64 {
            let row = queens.len();
            if row == n {
                return 1;
            }
            let mut solutions = 0;
            'columns: for col in 0..n {
                for (r, &c) in queens.iter().enumerate() {
                    if c == col || r + c == row + col || r + col == row + c {
                        continue 'columns;
                    }
                }
                queens.push(col);
                solutions += inner_loop(n, queens);
                queens.pop();
            }
            solutions
        }

        $(#[$watch])?
        pub fn masks(all: u32, down: u32, right: u32, left: u32) -> u64 {
            if down == all {
                return 1;
            }
            let (mut free, mut solutions) = (all & !(down | right | left), 0);
            while free != 0 {
                let bit = free & free.wrapping_neg();
                free ^= bit;
                solutions += masks(all, down | bit, (right | bit) << 1, (left | bit) >> 1);
            }
            solutions
        }
    };
}

#[allow(unused_imports)]
mod plain {
    searches!();
}

mod watched {
    searches!(watch);
}

pub fn ratios() {
    let list =
        |search: fn(usize, &mut Vec<usize>) -> u64| move || search(black_box(12), &mut vec![]);
    let bits = |search: fn(u32, u32, u32, u32) -> u64| move || search(black_box(0xfff), 0, 0, 0);
    compare("lesson 06's search", &list(plain::lesson_06), &list(watched::lesson_06));
    compare("with its test as an inner loop", &list(plain::inner_loop), &list(watched::inner_loop));
    compare("on bit masks", &bits(plain::masks), &bits(watched::masks));
}

fn compare(name: &str, plain: &dyn Fn() -> u64, watched: &(dyn Fn() -> u64 + Sync)) {
    let recorded = || {
        let mut solutions = 0;
        let run = record(|| solutions = watched());
        assert_eq!(Ok(run.calls()), data::oeis("A319283", 12));
        solutions
    };
    let [plain, outside, inside] = race(21, 14_200, [plain, watched, &recorded]);
    println!(
        "12 queens, {name}: {:.0} ms plain, {:.2}x watched, {:.2}x recorded",
        1000.0 * plain,
        outside / plain,
        inside / plain
    );
}
