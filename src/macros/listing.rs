//! The function's text as its author laid it out, comments and all.

use proc_macro::{TokenStream, TokenTree};
use proc_macro2::{Delimiter, Span};
use quote::ToTokens;
use syn::Expr;

pub struct Listing {
    pub text: String,
    /// The line of the body's `{`, in the file and in the text.
    body_line: (usize, usize),
    /// The lines of the text, with every character in the column that it has in the file.
    lines_in_place: Vec<String>,
}

impl Listing {
    pub fn of(function: TokenStream) -> Self {
        let is_attribute = |token: &TokenTree| !matches!(token, TokenTree::Ident(_));
        let tokens = function.into_iter().skip_while(is_attribute).collect::<Vec<_>>();
        let indent = tokens.first().map_or(1, |token| token.span().column());
        let (mut text, mut body_line) = (String::new(), (0, 0));
        let mut cursor =
            tokens.first().map(|token| (token.span().line(), indent)).unwrap_or_default();
        // Stable Rust can't join spans, so the signature is put together token by token.
        for token in &tokens {
            let span = token.span();
            let (line, column) = (span.line(), span.column());
            if line == cursor.0 && column < cursor.1 && text.contains('\'') {
                continue; // The two tokens of a lifetime share one span.
            }
            if line == cursor.0 {
                text += &" ".repeat(column.checked_sub(cursor.1).unwrap_or(1));
            } else {
                text += &format!("\n{}", " ".repeat(column.saturating_sub(1)));
            }
            body_line = (line, text.matches('\n').count());
            text += &span.source_text().unwrap_or_else(|| token.to_string());
            cursor = (span.end().line(), span.end().column());
        }
        let outdented = text.split('\n').map(|line| {
            let blanks = line.len() - line.trim_start_matches([' ', '\t']).len();
            line[blanks.min(indent.saturating_sub(1))..].replace('\t', "    ")
        });
        let in_place = " ".repeat(indent.saturating_sub(1)) + &text;
        let lines_in_place = in_place.split('\n').map(String::from).collect();
        Self { text: outdented.collect::<Vec<_>>().join("\n"), body_line, lines_in_place }
    }

    /// The line of the text on which this piece of the body starts, from 0.
    pub fn line_of(&self, span: Span) -> usize {
        let below_brace = span.unwrap().line().saturating_sub(self.body_line.0);
        (self.body_line.1 + below_brace).min(self.last_line())
    }

    /// Returns this piece of the body as it is written, as far as its first line goes. A comment
    /// after it is left out, and so is a `{` that is closed on a later line.
    pub fn code_of(&self, piece: &impl ToTokens) -> String {
        let tokens = piece.to_token_stream();
        let Some(start) = tokens.clone().into_iter().next().map(|token| token.span()) else {
            return String::new();
        };
        let (line, column) = (start.unwrap().line(), start.unwrap().column());
        let mut end = column;
        let ellipsis = if reach(tokens, line, &mut end) { "" } else { " …" };
        let from_start =
            self.lines_in_place[self.line_of(start)].chars().skip(column.saturating_sub(1));
        from_start.take(end - column).collect::<String>() + ellipsis
    }

    /// Returns the first line of a loop, or nothing for any other expression.
    pub fn head_of_loop(&self, expression: &Expr) -> String {
        let is_a_loop = matches!(expression, Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_));
        if is_a_loop { self.code_of(expression) } else { String::new() }
    }

    pub fn last_line(&self) -> usize {
        self.text.matches('\n').count()
    }
}

/// Moves `end` to the column after the last of the tokens on this line. Returns whether they end
/// there, or go on only with a block.
fn reach(tokens: proc_macro2::TokenStream, line: usize, end: &mut usize) -> bool {
    for token in tokens {
        let span = token.span().unwrap();
        match token {
            _ if span.end().line() == line => *end = span.end().column().max(*end),
            proc_macro2::TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                return true;
            }
            proc_macro2::TokenTree::Group(group) if span.line() == line => {
                *end = (span.column() + 1).max(*end);
                reach(group.stream(), line, end);
                return false;
            }
            _ => return false,
        }
    }
    true
}
