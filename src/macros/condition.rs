//! What must be true of the variables' types for a read to be sound.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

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

    /// Code that runs `then` if the condition holds and `otherwise` if it doesn't. When it doesn't,
    /// the borrow checker skips `then`.
    pub fn guarding(&self, then: TokenStream, otherwise: TokenStream) -> TokenStream {
        let (name, fact) = (Ident::new("fact", Span::mixed_site()), self.fact());
        match self {
            Self::Always => then,
            Self::Never => otherwise,
            _ => quote!({
                let #name = #fact;
                if #name.holds() { #name.assume(); #then } else { #otherwise }
            }),
        }
    }

    fn fact(&self) -> TokenStream {
        let (subject, predicate) = match self {
            Self::Always | Self::Never => return TokenStream::new(),
            Self::Scalar(id) => return ask(*id, quote!(is_scalar)),
            Self::Owned(id) => return ask(*id, quote!(is_owned)),
            Self::And(a, b) => (a.fact(), [quote!(and), b.fact()]),
            Self::Or(a, b) => (a.fact(), [quote!(or), b.fact()]),
        };
        let [joint, other] = predicate;
        quote!(#subject.#joint(#other))
    }
}

fn ask(id: Id, question: TokenStream) -> TokenStream {
    let kind = kind_of(id);
    quote!(#kind.#question())
}
