//! Writes a label with `Display` if it has that, and otherwise with `Debug`.

use std::fmt::{self, Debug, Display, Formatter};
use std::ops::Deref;

pub struct Displayed<'a, T: ?Sized>(Debugged<'a, T>);
pub struct Debugged<'a, T: ?Sized>(&'a T);

pub fn label<T: ?Sized>(value: &T) -> Displayed<'_, T> {
    Displayed(Debugged(value))
}

impl<T: ?Sized + Display> Displayed<'_, T> {
    pub fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl<'a, T: ?Sized> Deref for Displayed<'a, T> {
    type Target = Debugged<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: ?Sized> Debugged<'_, T> {
    pub fn write(&self, f: &mut Formatter<'_>) -> fmt::Result
    where
        T: Debug,
    {
        self.0.fmt(f)
    }
}
