//! The places in a function where code is put in.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::variables::Id;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Entry,
    Line,
    /// Between the turns of a loop.
    Loop,
    /// Before a `solution!` or the like.
    Mark,
    Exit,
    /// Only names a loop, in case it has to be stopped.
    Turn,
}

pub struct Site {
    pub purpose: Purpose,
    pub line: usize,
    pub node: usize,
    pub visible: Vec<Id>,
    /// The site of the branch or loop that it lies in.
    pub within: Option<usize>,
}

pub fn frame() -> Ident {
    Ident::new("call", Span::mixed_site())
}

/// The code that starts each turn of the loop at this site.
pub fn turn(site: usize, is_in_closure: bool) -> TokenStream {
    // A loop comes after those around it, but one in a closure may run inside any other.
    let nesting = site + if is_in_closure { 1 << 16 } else { 0 };
    quote!(::boardwork::hooks::watch::turn(&BOARDWORK_SITES[#site], #nesting);)
}
