//! What an answer gets as `std` and as `core`, when it is marked.

// All else is here too, but private, so that the compiler can name what an answer reached for.
#[allow(unused_imports)]
use std::*;
pub use std::{
    any, array, ascii, borrow, boxed, cell, char, clone, cmp, collections, convert, default, error,
    f32, f64, fmt, hash, hint, iter, marker, mem, num, ops, option, panic, pin, primitive, ptr, rc,
    result, slice, str, string, sync, time, vec,
};
#[allow(deprecated_in_future, clippy::legacy_numeric_constants)]
pub use std::{i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize};

pub use macros::*;

/// Only printing.
pub mod io {
    #[allow(unused_imports)]
    use std::io::*;
    pub use std::io::{
        BufWriter, Error, Result, Stderr, Stdout, StdoutLock, Write, stderr, stdout,
    };

    /// For `write!` and `flush`.
    pub mod prelude {
        pub use std::io::Write;
    }
}

/// All but those that read files or the environment.
mod macros {
    pub use std::{
        assert, assert_eq, assert_ne, cfg, column, concat, dbg, debug_assert, debug_assert_eq,
        debug_assert_ne, eprint, eprintln, file, format, format_args, line, matches, print,
        println, stringify, thread_local, todo, unimplemented, unreachable, write, writeln,
    };
}

/// The compiler brings this into every module.
pub mod prelude {
    /// The standard one, with only our macros.
    pub mod rust_2024 {
        pub use std::prelude::rust_2024::{
            AsMut, AsRef, Box, Clone, Copy, Debug, Default, DoubleEndedIterator, Drop, Eq, Err,
            ExactSizeIterator, Extend, Fn, FnMut, FnOnce, From, FromIterator, Hash, Into,
            IntoIterator, Iterator, None, Ok, Option, Ord, PartialEq, PartialOrd, Result, Send,
            Sized, Some, String, Sync, ToOwned, ToString, TryFrom, TryInto, Unpin, Vec, align_of,
            derive, drop, panic, size_of, size_of_val, test, vec,
        };

        pub use crate::macros::*;
    }
}
