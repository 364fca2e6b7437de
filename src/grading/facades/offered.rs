//! What an answer gets as `boardwork`, when it is marked. It is compiled for each exercise, with
//! `--cfg NAME` for each module that the exercise offers, or with `--cfg every_module`.

#![allow(unexpected_cfgs, unused_imports)]

// All else is here too, but private, so that the compiler can name what an answer reached for.
use boardwork::*;
pub use boardwork::{
    Draw, Error, Figure, Result, Run, Square, Stop, answer, call, choice, count, dead_end, draw,
    hooks, in_range, picture, record, record_for, reject, row, solution, sudoku, watch,
};

/// Each module, with the helpers that it has even if it isn't offered.
macro_rules! modules {
    ($($module:ident { $($helper:ident)* })+) => {$(
        /// Its helpers, or all of it.
        pub mod $module {
            #[cfg(not(any($module, every_module)))]
            use boardwork::$module::*;
            #[cfg(any($module, every_module))]
            pub use boardwork::$module::*;
            pub use boardwork::$module::{$($helper),*};
        }
    )+};
}

modules! {
    check {}
    data {}
    generals {}
    permutations {}
    queens { is_peaceful word }
    radix { product }
    tromino { flaw Flaw }
}

/// As in a lesson.
pub mod prelude {
    pub use boardwork::prelude::{Itertools, Rng, iproduct, predict, slider};

    pub use crate::{
        Draw, Figure, Run, Square, answer, call, check, choice, count, data, dead_end, draw,
        generals, in_range, permutations, picture, queens, radix, record, record_for, reject, row,
        solution, sudoku, tromino, watch,
    };
}
