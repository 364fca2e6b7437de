//! What must be true of the variables' types for a read to be sound.

use std::cell::RefCell;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::variables::{Id, kind_of};

#[derive(Clone, PartialEq)]
pub enum Condition {
    Always,
    Never,
    /// The variable is copied when it is used, and borrows nothing.
    Scalar(Id),
    /// The variable borrows nothing.
    Owned(Id),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

impl Condition {
    pub fn given(holds: bool) -> Self {
        if holds { Self::Always } else { Self::Never }
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().fold(Self::Always, Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        if self.implies(&other) {
            self
        } else if other.implies(&self) {
            other
        } else {
            Self::And(self.into(), other.into())
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self.implies(&other) {
            other
        } else if other.implies(&self) {
            self
        } else {
            Self::Or(self.into(), other.into())
        }
    }

    /// It may miss an implication, which only leaves the compiler a little more to do.
    fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Never, _) | (_, Self::Always) => true,
            (Self::Scalar(a), Self::Owned(b)) => a == b,
            (_, Self::And(a, b)) => self.implies(a) && self.implies(b),
            (Self::Or(a, b), _) => a.implies(other) && b.implies(other),
            (_, Self::Or(a, b)) => self.implies(a) || self.implies(b),
            (Self::And(a, b), _) => a.implies(other) || b.implies(other),
            _ => self == other,
        }
    }

    fn fact(&self) -> TokenStream {
        let (subject, method, argument) = match self {
            Self::Always | Self::Never => unreachable!("`and` and `or` leave neither inside"),
            Self::Scalar(id) => (kind_of(*id).into_token_stream(), quote!(is_scalar), None),
            Self::Owned(id) => (kind_of(*id).into_token_stream(), quote!(is_owned), None),
            Self::And(a, b) => (a.fact(), quote!(and), Some(b.fact())),
            Self::Or(a, b) => (a.fact(), quote!(or), Some(b.fact())),
        };
        quote!(#subject.#method(#argument))
    }
}

/// The conditions in use. Each is put to the compiler once, since it slows down with every question
/// that it has to keep open.
#[derive(Default)]
pub struct Gates(RefCell<Vec<Condition>>);

impl Gates {
    /// Code that runs `then` if the condition holds and `otherwise` if it doesn't. When it doesn't,
    /// the borrow checker skips `then`.
    pub fn guard(
        &self,
        condition: Condition,
        then: TokenStream,
        otherwise: TokenStream,
    ) -> TokenStream {
        let mut known = self.0.borrow_mut();
        let gate = match known.iter().position(|other| *other == condition) {
            _ if condition == Condition::Always => return then,
            _ if condition == Condition::Never => return otherwise,
            Some(index) => gate(index),
            None => {
                known.push(condition);
                gate(known.len() - 1)
            }
        };
        quote!(if #gate.is_open { (#gate.pass)(); #then } else { #otherwise })
    }

    pub fn definitions(&self) -> TokenStream {
        let known = self.0.borrow();
        let (names, facts) = ((0..known.len()).map(gate), known.iter().map(Condition::fact));
        quote!(#(let #names = #facts.gate();)*)
    }
}

fn gate(index: usize) -> Ident {
    format_ident!("gate_{index}", span = Span::mixed_site())
}
