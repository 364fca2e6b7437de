//! What the syntax tree says about each site. The clues and the quiz use these facts, so that they
//! never have to read the source as text.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, Stmt};

use crate::effects::{Callee, How, Mention};
use crate::macro_calls::{self, Behaviour};

/// The variants are those of `boardwork::hooks::watch::Kind`, which describes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Entry,
    Exit,
    Marker,
    Let,
    Branch,
    Jump,
    Panic,
    DiscardedRecursion,
    Other,
    NextItem,
    While,
    Loop,
    InnerLoop,
}

impl Kind {
    /// Returns the kind of the site before a statement of this function, or `None` if the statement
    /// needs no site. A `while` or a `loop` has a site of its own, inside the loop.
    pub fn of(statement: &Stmt, function: &str) -> Option<Self> {
        let is_own = |name: &syn::Path| name.segments.last().is_some_and(|it| it.ident == function);
        Some(match (statement, macro_calls::called_by(statement)) {
            (_, Some(call)) if macro_calls::makes_a_step(call) => Self::Marker,
            (_, Some(call)) if macro_calls::only_feeds_the_recorder(call) => return None,
            (_, Some(call)) if macro_calls::behaviour(call) == Behaviour::Panics => Self::Panic,
            (Stmt::Item(_), _) => return None,
            (Stmt::Local(_), _) => Self::Let,
            (Stmt::Macro(_), _) => Self::Other,
            (Stmt::Expr(expression, semicolon), _) => match expression {
                Expr::Block(_) | Expr::Unsafe(_) | Expr::Loop(_) | Expr::While(_) => return None,
                Expr::If(_) | Expr::Match(_) => Self::Branch,
                Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => Self::Jump,
                Expr::Call(call) if semicolon.is_some() => match &*call.func {
                    Expr::Path(name) if is_own(&name.path) => Self::DiscardedRecursion,
                    _ => Self::Other,
                },
                _ => Self::Other,
            },
        })
    }

    /// Returns whether the player has a step each time that a site of this kind is reached.
    pub fn is_a_line(self) -> bool {
        !matches!(self, Self::Entry | Self::Exit | Self::Marker | Self::InnerLoop)
    }

    /// Returns the variant as code.
    pub fn description(self) -> TokenStream {
        let name = format_ident!("{}", format!("{self:?}"));
        quote!(::boardwork::hooks::watch::Kind::#name)
    }
}

/// Returns the code for what a line does with a variable, given the line's mentions of it.
pub fn access<'a>(mentions: impl Iterator<Item = &'a Mention>) -> TokenStream {
    let rank = |mention: &Mention| match mention.how {
        How::Reborrowed => 1,
        How::Assigned if !mention.path.index && !mention.path.field => 2,
        How::Assigned | How::Updated | How::Edited => 3,
        _ => 4,
    };
    let names = ["None", "Passes", "Overwrites", "Edits", "Reads"];
    let name = format_ident!("{}", names[mentions.map(rank).max().unwrap_or(0)]);
    quote!(::boardwork::hooks::watch::Access::#name)
}

/// Returns the code for a callee, unless its name shows that it is in the standard library.
pub fn callee(callee: &Callee) -> Option<TokenStream> {
    const STANDARD: &str = "std core alloc cmp iter mem drop max min swap bool char str f32 f64 \
                            i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    let callee = match callee {
        Callee::Function(path) => {
            let first = path.first()?;
            let is_a_type = first.starts_with(char::is_uppercase) && first != "Self";
            let name = path.strip_prefix(&["Self".into()]).unwrap_or(path).join("::");
            let is_standard = is_a_type || STANDARD.split(' ').any(|name| name == first);
            (!is_standard).then(|| quote!(Function(#name)))?
        }
        Callee::Method { receiver, name } => {
            let receiver = receiver.as_ref()?;
            quote!(Method { receiver: #receiver, name: #name })
        }
    };
    Some(quote!(::boardwork::hooks::watch::Item::#callee))
}
