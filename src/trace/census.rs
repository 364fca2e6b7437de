//! Counts the calls of each function while a check judges an answer's method.
//!
//! A census can also *cut* the recursion short. If a function's answers stay right even then, they
//! never depended on its recursive calls.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Deref;

use super::notes::any_is_recording;
pub use super::site::Outline;
use super::tally::{Detail, Tally, with_tally};

/// A cut leaves this many nested calls of one function. With only one, a function could pass for
/// recursive by calling itself once, and doing all the work in that second call.
const UNCUT_LEVELS: usize = 2;

/// What one function did.
pub struct Count {
    pub function: &'static Outline,
    pub calls: u64,
    /// It was called while another call of it was open, directly or through other functions.
    pub has_recursed: bool,
    open_calls: usize,
}

/// The functions that ran on one input.
#[derive(Default)]
pub struct Census {
    pub counts: Vec<Count>,
    /// Some call was cut.
    pub has_cut: bool,
    cuts: bool,
    /// The position among the counts of each open call's function.
    stack: Vec<usize>,
}

thread_local! {
    static CENSUS: RefCell<Option<Census>> = const { RefCell::new(None) };
}

impl Census {
    /// Returns a census that cuts the recursion short.
    pub fn cutting() -> Self {
        Self { cuts: true, ..Self::default() }
    }

    /// Counts the calls that are recorded during the work.
    pub fn of<T>(self, work: impl FnOnce() -> T) -> (T, Self) {
        replace(Some(self));
        (work(), replace(None).unwrap_or_default())
    }

    /// Returns the number of calls of the functions that recursed. Other functions are left out,
    /// so that moving some code into a helper costs nothing.
    pub fn recursive_calls(&self) -> u64 {
        self.counts.iter().filter(|count| count.has_recursed).map(|count| count.calls).sum()
    }

    /// Opens a call, unless it is cut. Returns whether it is open.
    fn enter(&mut self, function: &'static Outline) -> bool {
        let known = self.counts.iter().position(|it| std::ptr::eq(it.function, function));
        let position = known.unwrap_or_else(|| {
            self.counts.push(Count { function, calls: 0, has_recursed: false, open_calls: 0 });
            self.counts.len() - 1
        });
        let count = &mut self.counts[position];
        if self.cuts && count.open_calls == UNCUT_LEVELS {
            self.has_cut = true;
            return false;
        }
        count.calls += 1;
        count.has_recursed |= count.open_calls > 0;
        count.open_calls += 1;
        self.stack.push(position);
        true
    }
}

/// Gives this thread a census or none, and returns the one that it had.
pub(super) fn replace(census: Option<Census>) -> Option<Census> {
    with_tally(|tally| tally.has_census.set(census.is_some()));
    CENSUS.replace(census)
}

/// Returns whether a call that starts or ends now on this thread belongs in a census.
#[inline(always)]
pub(super) fn is_on(tally: &Tally) -> bool {
    tally.has_census.get() && tally.detail.get() != Detail::Off
}

/// Opens a call, unless it is cut. Returns whether it is open.
pub(super) fn enter(function: &'static Outline) -> bool {
    CENSUS.with_borrow_mut(|census| census.as_mut().is_none_or(|it| it.enter(function)))
}

/// Closes the latest open call.
pub(super) fn leave() {
    CENSUS.with_borrow_mut(|census| {
        let census = census.as_mut()?;
        census.counts[census.stack.pop()?].open_calls -= 1;
        Some(())
    });
}

/// A call of a function that isn't watched, which only a census sees. Dropping it is the return.
pub enum Visit {
    Unseen,
    Open,
    Cut,
}

impl Visit {
    #[inline(always)]
    pub fn start(function: &'static Outline) -> Self {
        match any_is_recording() && with_tally(is_on) {
            false => Self::Unseen,
            true if enter(function) => Self::Open,
            true => Self::Cut,
        }
    }

    #[inline(always)]
    pub fn is_cut(&self) -> bool {
        matches!(self, Self::Cut)
    }
}

impl Drop for Visit {
    #[inline(always)]
    fn drop(&mut self) {
        if matches!(self, Self::Open) {
            leave();
        }
    }
}

/// Gives the result of a call that is cut: the default value of its type, such as 0 or `false`.
///
/// For a type that has no default there is no method `value`, so the compiler follows `Deref`.
pub struct Stub<T>(PhantomData<T>);

/// Stands in for a [`Stub`] whose type has no default value.
pub struct NoStub<T>(PhantomData<T>);

impl<T> Stub<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T: Default> Stub<T> {
    pub fn value(&self) -> T {
        T::default()
    }
}

impl<T> Deref for Stub<T> {
    type Target = NoStub<T>;

    fn deref(&self) -> &NoStub<T> {
        &NoStub(PhantomData)
    }
}

impl<T> NoStub<T> {
    pub fn value(&self) -> T {
        give_up()
    }
}

/// Ends a run whose call can't be cut. Its recursion then counts as real.
pub fn give_up() -> ! {
    panic!("this call has no result to give when it is cut")
}
