//! The kinds of panic that learners meet. Rust tells them apart only by their messages, so this is
//! the one place that reads those.

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panic<'a> {
    Todo,
    Underflow,
    Overflow,
    LongShift,
    ZeroDivisor,
    OutOfBounds {
        length: u64,
        position: u64,
    },
    InsideCharacter,
    Missing,
    TooLong,
    /// The words of an `assert!`, a `panic!` or an unwrapped error.
    Said(&'a str),
}

impl<'a> Panic<'a> {
    pub fn of(message: &'a str) -> Self {
        let starts = |start: &str| message.starts_with(start);
        let numbers = message.split([' ', ',']).filter_map(|word| word.parse().ok());
        match numbers.collect_tuple() {
            Some((length, position)) if starts("index out of bounds") => {
                Self::OutOfBounds { length, position }
            }
            _ if starts("not yet implemented") || starts("not implemented") => Self::Todo,
            _ if starts("attempt to subtract with overflow") => Self::Underflow,
            _ if starts("attempt to shift") => Self::LongShift,
            _ if starts("attempt to") && message.ends_with("overflow") => Self::Overflow,
            _ if starts("attempt to") && message.ends_with("zero") => Self::ZeroDivisor,
            _ if starts("called `Option::unwrap()`") => Self::Missing,
            _ if starts("capacity overflow") => Self::TooLong,
            _ if message.contains("is_char_boundary")
                || message.contains("not a char boundary") =>
            {
                Self::InsideCharacter
            }
            _ => {
                let error = message.strip_prefix("called `Result::unwrap()` on an `Err` value: ");
                Self::Said(error.unwrap_or(message))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;
    use crate::sandbox::{Stop, caught, on_large_stack};

    #[test]
    fn real_panics_are_told_apart() {
        let cases: [(fn(), Panic); 12] = [
            (|| todo!("later"), Panic::Todo),
            (|| unimplemented!(), Panic::Todo),
            (|| _ = black_box(0_usize) - 1, Panic::Underflow),
            (|| _ = black_box(u8::MAX) * 2, Panic::Overflow),
            (|| _ = 1_u32 << black_box(40), Panic::LongShift),
            (|| _ = 1 % black_box(0), Panic::ZeroDivisor),
            (|| _ = [0; 3][black_box(7)], Panic::OutOfBounds { length: 3, position: 7 }),
            (|| _ = &"将"[black_box(1)..], Panic::InsideCharacter),
            (|| black_box(None).unwrap(), Panic::Missing),
            (|| _ = vec![1_u64; black_box(usize::MAX)], Panic::TooLong),
            (|| black_box(Err(5)).unwrap(), Panic::Said("5")),
            (|| panic!("too many"), Panic::Said("too many")),
        ];
        for (code, kind) in cases {
            let Ok(Err(Stop::Panic { message })) = on_large_stack(|| caught(code)) else {
                panic!("{kind:?} didn't panic");
            };
            assert_eq!(Panic::of(&message), kind);
        }
    }
}
