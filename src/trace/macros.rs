//! The lines that a student adds to a function. All do nothing outside `record`.

/// Marks a call. Put it first in the function, with a label written as for `format!`.
///
/// The call lasts until the enclosing block ends, so early returns need no care. Labels and
/// pictures are only computed for the calls that are kept, so they must have no side effects.
/// A function with [`watch`](crate::watch) is a call already, so there this only sets the label.
///
/// ```
/// use boardwork::prelude::*;
///
/// fn count_down(n: u32) {
///     call!("n = {n}");
///     if n > 0 {
///         count_down(n - 1);
///     }
/// }
/// assert_eq!(record(|| count_down(3)).calls(), 4);
/// ```
#[macro_export]
macro_rules! call {
    () => {
        $crate::call!("");
    };
    ($($label:tt)+) => {
        let _frame = if $crate::hooks::notes_next_call() {
            $crate::hooks::enter_noted(format_args!($($label)+))
        } else {
            $crate::hooks::enter()
        };
    };
}

/// Marks the current call as a solution.
///
/// ```
/// use boardwork::prelude::*;
///
/// let run = record(|| {
///     call!("done");
///     solution!();
/// });
/// assert_eq!(run.solutions(), 1);
/// ```
#[macro_export]
macro_rules! solution {
    () => {
        $crate::hooks::solution()
    };
}

/// Marks the current call as a dead end. A call that rejects all of its choices is marked anyway.
///
/// ```
/// use boardwork::prelude::*;
///
/// let run = record(|| {
///     call!("over budget");
///     dead_end!();
/// });
/// assert!(run.tree().figure().svg().unwrap().contains("dead end"));
/// ```
#[macro_export]
macro_rules! dead_end {
    () => {
        $crate::hooks::dead_end()
    };
}

/// Notes a choice that the current call considered and didn't take.
///
/// ```
/// use boardwork::prelude::*;
///
/// let run = record(|| {
///     call!("row 1");
///     reject!("column {}", 0);
/// });
/// assert_eq!(run.rejections(), 1);
/// ```
#[macro_export]
macro_rules! reject {
    () => {
        $crate::reject!("a choice")
    };
    ($($label:tt)+) => {
        if $crate::hooks::reject() {
            $crate::hooks::note_rejection(format_args!($($label)+))
        }
    };
}

/// Names the choice that leads to the next call. A tree writes it on the edge.
///
/// ```
/// use boardwork::prelude::*;
///
/// fn flip(coins: usize) {
///     call!("{coins} left");
///     for side in ["heads", "tails"].iter().filter(|_| coins > 0) {
///         choice!("{side}");
///         flip(coins - 1);
///     }
/// }
/// assert!(record(|| flip(2)).tree().figure().svg().unwrap().contains("tails"));
/// ```
#[macro_export]
macro_rules! choice {
    ($($label:tt)+) => {
        if $crate::hooks::notes_this_call() {
            $crate::hooks::note_choice(format_args!($($label)+))
        }
    };
}

/// Counts one event of the given name, which is a string literal.
///
/// ```
/// use boardwork::prelude::*;
///
/// let run = record(|| (0..5).for_each(|_| count!("checks")));
/// assert_eq!(run.count("checks"), 5);
/// ```
#[macro_export]
macro_rules! count {
    ($name:expr) => {
        $crate::hooks::count($name)
    };
}

/// Draws the state. Just after a `call!`, `reject!`, `solution!` or `dead_end!`, the picture
/// illustrates that step. Anywhere else it is a step of its own.
///
/// ```
/// use boardwork::prelude::*;
///
/// let run = record(|| {
///     call!("two queens");
///     picture!(draw::queens(4, &[1, 3]));
/// });
/// assert!(run.tree().pictures().figure().svg().unwrap().contains("#queen"));
/// ```
#[macro_export]
macro_rules! picture {
    ($drawing:expr) => {
        if $crate::hooks::notes_picture() {
            $crate::hooks::note_picture($crate::Draw::into_shared($drawing))
        }
    };
}

/// Passes a value through, and notes it as what the current call returns.
///
/// ```
/// use boardwork::prelude::*;
///
/// fn factorial(n: u64) -> u64 {
///     call!("{n}!");
///     answer!(if n == 0 { 1 } else { n * factorial(n - 1) })
/// }
/// assert!(record(|| factorial(3)).tree().figure().svg().unwrap().contains("= 6"));
/// ```
#[macro_export]
macro_rules! answer {
    ($value:expr) => {{
        let value = $value;
        if $crate::hooks::notes_this_call() {
            $crate::hooks::note_answer(format_args!("{value:?}"));
        }
        value
    }};
}
