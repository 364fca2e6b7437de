//! The `#[watch]` attribute of Boardwork.
//!
//! Putting a step before each line is easy. The hard part is reading the variables there without
//! upsetting the borrow checker, since a macro sees no types. It goes like this:
//!
//! 1. `body` walks the function. It notes the `variables`, and builds a `flow` graph of the
//!    `effects` of each piece of code.
//! 2. `borrow_check` works out from the graph on what `condition` each variable may be read at each
//!    site.
//! 3. `writer` joins the `reads` and the options' `formulas` into the code for each of the `sites`,
//!    and `body` walks again to put that in.
//! 4. `expand` wraps the result in the code that opens and closes the call. It also writes the `facts`
//!    about each site into the program.
//!
//! `census` adds the little that a check needs in order to judge an answer's method.

mod body;
mod borrow_check;
mod census;
mod condition;
mod control;
mod effects;
mod expand;
mod facts;
mod flow;
mod formulas;
mod listing;
mod macro_calls;
mod mentions;
mod nested;
mod options;
mod reads;
mod screen;
mod sites;
mod variables;
mod writer;

use proc_macro::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;

/// The attribute lives in the crate `boardwork-macros`, and is used through `boardwork`.
#[proc_macro_attribute]
pub fn watch(options: TokenStream, item: TokenStream) -> TokenStream {
    let watched = || {
        let options = syn::parse(options)?;
        let function: syn::ItemFn = match syn::parse(item.clone()) {
            Ok(function) => function,
            Err(_) => return not_a_function(item.clone().into()),
        };
        if !census::runs_on_this_thread(&function.sig) {
            return Ok(function.into_token_stream());
        }
        expand::watched(function, &options, &listing::Listing::of(item.clone()))
    };
    // Keeping the item spares the student an error from each of its callers.
    watched().map_or_else(
        |error| [error.to_compile_error().into(), item].into_iter().collect(),
        Into::into,
    )
}

fn not_a_function(item: proc_macro2::TokenStream) -> syn::Result<proc_macro2::TokenStream> {
    match syn::parse2::<syn::Item>(item.clone()) {
        Ok(_) => Err(syn::Error::new(
            proc_macro2::Span::call_site(),
            "#[watch] goes just above a function or a method that has a body",
        )),
        // The compiler explains a mistake in the syntax better than we could.
        Err(_) => Ok(item),
    }
}

/// Lets a check see the calls of each function in an item, without making them part of a recording.
/// The kernel's relay and marking add this to an answer, so no rule depends on where `#[watch]` is.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn counted(_: TokenStream, item: TokenStream) -> TokenStream {
    let Ok(mut parsed) = syn::parse(item.clone()) else { return item };
    census::Counted.visit_item_mut(&mut parsed);
    parsed.into_token_stream().into()
}

/// `screen!(path::to::std "a.rs")` includes a file of an answer, unless it has a forbidden token.
#[doc(hidden)]
#[proc_macro]
pub fn screen(input: TokenStream) -> TokenStream {
    let screened =
        |input: syn::parse::ParseStream| Ok(screen::screened(&input.parse()?, &input.parse()?));
    syn::parse::Parser::parse(screened, input).unwrap_or_else(|e| e.to_compile_error()).into()
}

/// This crate's own files, as `(name, contents)`. Cargo leaves them out of the package of the
/// boardwork crate, whose command needs them to write a whole course.
#[doc(hidden)]
#[proc_macro]
pub fn own_files(_: TokenStream) -> TokenStream {
    macro_rules! files {
        ($($name:literal)+) => { [$(($name, include_str!($name))),+] };
    }
    let files = files!(
        "Cargo.toml" "body.rs" "borrow_check.rs" "census.rs" "condition.rs" "control.rs"
        "effects.rs" "expand.rs" "facts.rs" "flow.rs" "formulas.rs" "lib.rs" "listing.rs"
        "macro_calls.rs" "mentions.rs" "nested.rs" "options.rs" "reads.rs" "screen.rs" "sites.rs"
        "variables.rs" "writer.rs"
    );
    let pairs = files.map(|(name, contents)| quote!((#name, #contents)));
    quote!([#(#pairs),*]).into()
}
