//! The places in a function where code is put in.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::facts::Kind;
use crate::variables::Id;

pub struct Site {
    pub kind: Kind,
    pub line: usize,
    /// The statement as it is written, as far as its first line goes.
    pub code: String,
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
