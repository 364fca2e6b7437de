//! Lets the compiler sort each variable into one of four kinds, by its type.
//!
//! A type may not be known where its variable is declared, as in `let mut found = vec![];`. So the
//! attribute declares a [`Kind`] for it at the top of the function, uses that everywhere, and only
//! says what it is after the function's last line. That code is never reached, but it takes part in
//! type inference.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Deref, Range, RangeInclusive};

use super::facts::{Fact, False, True, Truth};
use super::snapshot::{self, Stability};

/// Data that is copied when it is used, and borrows nothing.
pub trait ScalarData: Copy + Debug {}
/// Data that borrows nothing and holds no `Cell`.
pub trait OwnedData: Debug {}

/// Stable Rust can only name `!`, the type of a `todo!()`, as what a function returns.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

macro_rules! data {
    ($kind:ident: $([$($part:ident),*] $type:ty),+) => {
        $(impl<$($part: $kind),*> $kind for $type {})+
    };
    ($($tokens:tt)+) => {
        data!(ScalarData: $($tokens)+);
        data!(OwnedData: $($tokens)+);
    };
}

data!([] u8, [] u16, [] u32, [] u64, [] u128, [] usize, [] f32, [] f64, [] bool, [] char);
data!([] i8, [] i16, [] i32, [] i64, [] i128, [] isize, [] (), [] <fn() -> ! as Returns>::Output);
data!([A] Option<A>, [A, B] Result<A, B>, [A, B] (A, B), [A, B, C] (A, B, C));
data!([A, B, C, D] (A, B, C, D), [] std::cmp::Ordering);
data!(OwnedData: [] str, [] String, [A] [A], [A] Vec<A>, [A] VecDeque<A>, [A] BinaryHeap<A>);
data!(OwnedData: [A] HashSet<A>, [A] BTreeSet<A>, [A, B] HashMap<A, B>, [A, B] BTreeMap<A, B>);
data!(OwnedData: [A] Box<A>, [A] Range<A>, [A] RangeInclusive<A>);
impl<A: ScalarData, const N: usize> ScalarData for [A; N] {}
impl<A: OwnedData, const N: usize> OwnedData for [A; N] {}

pub trait Sort {
    type IsScalar: Truth;
    type IsOwned: Truth;
}

pub trait Reads<T: ?Sized> {
    fn read(index: usize, value: &T);
}

/// Defines a kind, and the probe that finds it. A probe whose bound isn't met has no method `kind`,
/// so the compiler follows `Deref` to the next.
macro_rules! kind {
    ($name:ident($scalar:ty, $owned:ty), $probe:ident $(or $next:ident)?, $($bound:ident)?,
     |$index:ident, $value:pat_param| $read:expr) => {
        pub struct $name;
        pub struct $probe<T: ?Sized>(PhantomData<T>);

        impl Sort for $name {
            type IsScalar = $scalar;
            type IsOwned = $owned;
        }

        impl<T: ?Sized $(+ $bound)?> Reads<T> for $name {
            #[inline(always)]
            fn read($index: usize, $value: &T) {
                $read
            }
        }

        impl<T: ?Sized $(+ $bound)?> $probe<T> {
            pub fn kind(&self) -> Kind<$name> {
                Kind(PhantomData)
            }
        }

        $(impl<T: ?Sized> Deref for $probe<T> {
            type Target = $next<T>;

            fn deref(&self) -> &$next<T> {
                &$next(PhantomData)
            }
        })?
    };
}

kind!(Scalar(True, True), Type or OwnedProbe, ScalarData, |index, value| {
    snapshot::read(index, &value, Stability::Scalar)
});
kind!(Owned(False, True), OwnedProbe or DebugProbe, OwnedData, |index, value| {
    snapshot::read(index, &value, Stability::Owned)
});
kind!(Debugged(False, False), DebugProbe or OpaqueProbe, Debug, |index, value| {
    snapshot::read(index, &value, Stability::Unknown)
});
kind!(Opaque(False, False), OpaqueProbe, , |index, _| snapshot::lacks_debug(index));

/// A variable's type and kind, both still to be inferred.
#[inline(always)]
pub fn variable<T: ?Sized, K>() -> (Type<T>, Kind<K>) {
    (Type(PhantomData), Kind(PhantomData))
}

/// What follows a call of this is checked for types, but not for borrows.
pub fn never() -> ! {
    unreachable!("this is only called under `if false`")
}

impl<T: ?Sized> Type<T> {
    pub fn is_that_of(&self, _: &T) {}
}

pub struct Kind<K>(PhantomData<K>);

impl<K: Sort> Kind<K> {
    pub fn is(&self, _: Self) {}

    #[inline(always)]
    pub fn is_scalar(&self) -> Fact<K::IsScalar> {
        Fact(PhantomData)
    }

    #[inline(always)]
    pub fn is_owned(&self) -> Fact<K::IsOwned> {
        Fact(PhantomData)
    }

    #[cold]
    #[inline(never)]
    pub fn read<T: ?Sized>(&self, index: usize, value: &T)
    where
        K: Reads<T>,
    {
        K::read(index, value);
    }
}
