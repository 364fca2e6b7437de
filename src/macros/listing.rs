//! The function's text as its author laid it out, comments and all.

use proc_macro::{TokenStream, TokenTree};
use proc_macro2::Span;

pub struct Listing {
    pub text: String,
    /// The line of the body's `{`, in the file and in the text.
    body_line: (usize, usize),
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
        Self { text: outdented.collect::<Vec<_>>().join("\n"), body_line }
    }

    /// The line of the text on which this piece of the body starts, from 0.
    pub fn line_of(&self, span: Span) -> usize {
        let below_brace = span.unwrap().line().saturating_sub(self.body_line.0);
        (self.body_line.1 + below_brace).min(self.last_line())
    }

    pub fn last_line(&self) -> usize {
        self.text.matches('\n').count()
    }
}
