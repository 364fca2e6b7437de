//! Rejects an answer's forbidden tokens, such as `unsafe`, before the compiler acts on any of it.
//!
//! A macro can't create a keyword, so scanning the tokens is enough.

use std::fs;

use proc_macro2::TokenTree::{self, Group, Ident, Punct};
use proc_macro2::{Delimiter, TokenStream};
use quote::quote;
use syn::LitStr;

const FORBIDDEN: [&str; 3] = ["debugger_visualizer", "extern", "unsafe"];

/// The facades lack these macros. They are named here only to give a plainer reason.
const READERS: [&str; 5] = ["env", "include", "include_bytes", "include_str", "option_env"];

/// Returns code that includes the file, or else the compile error `screen: FILE: TOKEN`. The token
/// is empty if the file can't be split into tokens.
///
/// `std` is where the real `include!` and `compile_error!` are.
pub fn screened(std: &syn::Path, file: &LitStr) -> TokenStream {
    let forbidden = match tokens_in(file).map(|tokens| first_forbidden(tokens, false)) {
        Some(None) => return quote!(#std::include!(#file);),
        found => found.flatten().unwrap_or_default(),
    };
    let message = format!("screen: {}: {forbidden}", file.value());
    quote!(#std::compile_error!(#message);)
}

fn tokens_in(file: &LitStr) -> Option<TokenStream> {
    let code = fs::read_to_string(file.value()).ok()?;
    // The compiler skips such lines at the start of a file, and might then read the rest otherwise.
    let start = code.trim_start_matches(|c: char| !c.is_ascii_graphic());
    code.parse().ok().filter(|_| !start.starts_with("#!") && !start.starts_with("---"))
}

/// Describes the first forbidden token at any depth.
///
/// A module without braces reads a file, which `#[path]` can choose. A macro could take a module's
/// braces away, so `mod` is forbidden in a macro too.
fn first_forbidden(tokens: TokenStream, is_in_macro: bool) -> Option<String> {
    let is_bang = |token: &TokenTree| matches!(token, Punct(sign) if sign.as_char() == '!');
    let tokens = Vec::from_iter(tokens);
    (0..tokens.len()).find_map(|index| match tokens.split_at(index) {
        // A macro's tokens follow `name!` or `macro_rules! name`.
        (before, [Group(group), ..]) => {
            let is_macros = before.iter().rev().take(2).any(is_bang);
            first_forbidden(group.stream(), is_in_macro || is_macros)
        }
        (_, [Ident(word), after @ ..]) => {
            match (word.to_string().trim_start_matches("r#"), after) {
                (word, _) if FORBIDDEN.contains(&word) => Some(format!("`{word}`")),
                (word, [bang, Group(_), ..]) if READERS.contains(&word) && is_bang(bang) => {
                    Some(format!("`{word}!`"))
                }
                _ if word != "mod" => None,
                _ if is_in_macro => Some("`mod` inside a macro".into()),
                (_, [Ident(_), Group(body), ..]) if body.delimiter() == Delimiter::Brace => None,
                _ => Some("`mod` without `{ }`".into()),
            }
        }
        _ => None,
    })
}
