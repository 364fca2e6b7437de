//! Facts about types, which decide whether a read is compiled at all.
//!
//! Some reads are sound only if a variable is a plain number, say, and a macro can't see types. So
//! it writes `if gate.is_open { (gate.pass)(); read(&x) }`. If the fact is false, `pass` returns a
//! type that has no values. The compiler then knows that the read can't be reached, and the borrow
//! checker doesn't look at it.

use std::convert::Infallible;
use std::marker::PhantomData;

pub trait Truth {
    const HOLDS: bool;
    type Proof;
    type And<Other: Truth>: Truth;
    type Or<Other: Truth>: Truth;

    fn proof() -> Self::Proof;
}

pub struct True;
pub struct False;

impl Truth for True {
    const HOLDS: bool = true;
    type Proof = ();
    type And<Other: Truth> = Other;
    type Or<Other: Truth> = True;

    #[inline(always)]
    fn proof() {}
}

impl Truth for False {
    const HOLDS: bool = false;
    type Proof = Infallible;
    type And<Other: Truth> = False;
    type Or<Other: Truth> = Other;

    fn proof() -> Infallible {
        unreachable!("a gate is only passed when it is open")
    }
}

pub struct Fact<T>(pub(super) PhantomData<T>);

impl<T: Truth> Fact<T> {
    #[inline(always)]
    pub fn and<U: Truth>(self, _: Fact<U>) -> Fact<T::And<U>> {
        Fact(PhantomData)
    }

    #[inline(always)]
    pub fn or<U: Truth>(self, _: Fact<U>) -> Fact<T::Or<U>> {
        Fact(PhantomData)
    }

    #[inline(always)]
    pub fn gate(self) -> Gate<T::Proof> {
        Gate { is_open: T::HOLDS, pass: T::proof }
    }
}

pub struct Gate<Proof> {
    pub is_open: bool,
    pub pass: fn() -> Proof,
}
