//! Notices when an answer has one of the crate's solvers do its work, so that its check can say so.
//! When the answer is marked, the compiler refuses it: see `grading`.

use std::cell::Cell;

use crate::trace;

/// The modules that have solvers.
pub const MODULES: [&str; 6] = ["data", "generals", "permutations", "queens", "radix", "tromino"];

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub offered: [bool; MODULES.len()],
    /// Where a judge calls the answer itself, only watched code is known to be the learner's.
    pub only_watched: bool,
}

thread_local! {
    static RULES: Cell<Option<Rules>> = const { Cell::new(None) };
    static CALLED: Cell<Option<(&'static str, &'static str)>> = const { Cell::new(None) };
}

/// Each solver starts with this.
#[inline]
pub fn note(module: &'static str, function: &'static str) {
    if let Some(rules) = RULES.get()
        && !rules.offers().any(|offered| offered == module)
        && (!rules.only_watched || trace::is_in_a_call())
    {
        // Any later one may be the first one's own call.
        CALLED.set(CALLED.get().or(Some((module, function))));
    }
}

impl Rules {
    pub fn offers(self) -> impl Iterator<Item = &'static str> {
        MODULES.into_iter().zip(self.offered).filter_map(|(module, is)| is.then_some(module))
    }

    /// The answer's result, or else the first solver that it called and wasn't offered.
    pub fn applied_to<T>(self, answer: impl FnOnce() -> T) -> Result<T, String> {
        RULES.set(Some(self));
        let result = answer();
        RULES.set(None);
        CALLED.take().map_or(Ok(result), |(module, function)| Err(format!("{module}::{function}")))
    }
}
