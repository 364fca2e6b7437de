//! Reads an answer with the compiler's own lexer, before the compiler acts on any of it.
//!
//! No macro can make a word, so an answer can't do what it has no word for.

use std::collections::BTreeSet;
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

/// The facades lack these macros. They are named here only to give a plainer reason.
const READERS: [&str; 5] = ["env!", "include!", "include_bytes!", "include_str!", "option_env!"];

/// `std` is where the real `include!` and `compile_error!` are.
pub fn screened(std: &syn::Path, files: &[LitStr]) -> TokenStream {
    let mut words = BTreeSet::new();
    for file in files {
        match tokens_in(file) {
            Some(tokens) => collect(tokens, &mut words),
            None => return quote!(#std::compile_error!("the code can't be read");),
        }
    }
    let has = |word: &&str| words.contains(*word);
    let barred = ["unsafe", "extern"].into_iter().chain(READERS).find(has);
    // With one of these two attributes, a module reads any file.
    let reader = ["path", "debugger_visualizer"].into_iter().find(has).filter(|_| has(&"mod"));
    let reader = reader.map(|word| format!("`mod` together with the word `{word}`"));
    match barred.map(|word| format!("`{word}`")).or(reader) {
        Some(word) => {
            let message = format!("refused: {word}");
            quote!(#std::compile_error!(#message);)
        }
        None => files.iter().map(|file| quote!(#std::include!(#file);)).collect(),
    }
}

fn tokens_in(file: &LitStr) -> Option<TokenStream> {
    let code = fs::read_to_string(file.value()).ok()?;
    // The compiler skips such lines at the start of a file, and might then read the rest otherwise.
    let start = code.trim_start_matches(|c: char| !c.is_ascii_graphic());
    code.parse().ok().filter(|_| !start.starts_with("#!") && !start.starts_with("---"))
}

fn collect(tokens: TokenStream, words: &mut BTreeSet<String>) {
    let tokens = Vec::from_iter(tokens);
    for start in 0..tokens.len() {
        match &tokens[start..] {
            [TokenTree::Group(group), ..] => collect(group.stream(), words),
            [TokenTree::Ident(word), rest @ ..] => {
                let word = word.to_string().replace("r#", "");
                if matches!(rest, [TokenTree::Punct(p), TokenTree::Group(_), ..] if p.as_char() == '!')
                {
                    words.insert(format!("{word}!"));
                }
                words.insert(word);
            }
            _ => {}
        }
    }
}
