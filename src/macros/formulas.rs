//! The code for the attribute's options: where each can be worked out, and how it is written.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Lit};

use crate::condition::Condition;
use crate::effects::{Callee, How};
use crate::mentions;
use crate::options::Options;
use crate::reads::Reads;
use crate::sites::{Site, frame};
use crate::variables::{Id, Variables};

/// A picture or a choice, and the variables that it reads.
struct Formula<'a> {
    expression: &'a Expr,
    /// An argument, or else any variable of the name.
    reads: Vec<Id>,
}

impl<'a> Formula<'a> {
    fn new(expression: &'a Expr, variables: &Variables) -> Self {
        let mut everything = variables.clone();
        everything.scope =
            (0..variables.all.len()).rev().filter(|&id| variables.all[id].has_kind).collect();
        let effects = mentions::effects(&mut expression.clone(), How::Passed, &mut everything);
        Self {
            expression,
            reads: effects.mentions.iter().map(|mention| mention.variable).collect(),
        }
    }
}

/// Something that writes a label when it is displayed. A string is a format, as in `format!`.
pub fn words(expression: &Expr) -> TokenStream {
    let span = Span::mixed_site().located_at(expression.span());
    match expression {
        Expr::Lit(text) if matches!(text.lit, Lit::Str(_)) => formatted(text.to_token_stream()),
        _ => {
            quote_spanned!(span=> &::core::fmt::from_fn(|f| ::boardwork::hooks::watch::label(&(#expression)).write(f)))
        }
    }
}

pub fn formatted(arguments: TokenStream) -> TokenStream {
    quote_spanned!(Span::mixed_site()=> &::core::fmt::from_fn(|f| f.write_fmt(::core::format_args!(#arguments))))
}

/// A function's pictures and its choice.
pub struct Formulas<'a> {
    reads: &'a Reads<'a>,
    pictures: Vec<Formula<'a>>,
    choice: Option<Formula<'a>>,
}

impl<'a> Formulas<'a> {
    pub fn new(reads: &'a Reads<'a>, options: &'a Options) -> Self {
        let formula = |expression| Formula::new(expression, reads.variables);
        let pictures = options.pictures.iter().map(formula).collect();
        Self { reads, pictures, choice: options.choice.as_ref().map(formula) }
    }

    /// An option that could never be used is a mistake, and would otherwise pass without a word.
    pub fn check(&self, sites: &[Site]) -> syn::Result<()> {
        let is_unused = |formula: &Formula<'_>, wanted: &dyn Fn(&Site) -> bool| {
            !sites.iter().any(|site| wanted(site) && self.in_scope(formula, site).is_some())
        };
        let picture = self.pictures.iter().find(|picture| is_unused(picture, &|_| true));
        let choice =
            self.choice.iter().find(|choice| is_unused(choice, &|site| self.chooses(site)));
        let (unused, problem) = match (picture, choice) {
            (Some(picture), _) => {
                (picture, "there is no line where all of this picture's variables are in scope")
            }
            (_, Some(choice)) => (
                choice,
                "there is no recursive call where all of this choice's variables are in scope",
            ),
            _ => return Ok(()),
        };
        Err(Error::new_spanned(unused.expression, problem))
    }

    /// A picture of the arguments is also defined as a macro. That way it still sees an argument
    /// after a `let` or a `for` has taken its name.
    pub fn picture_macros(&self) -> TokenStream {
        let pictures =
            self.pictures.iter().enumerate().filter(|(_, picture)| self.reads_arguments(picture));
        let macros = pictures.map(|(index, Formula { expression, .. })| {
            let name = format_ident!("boardwork_picture_{index}");
            quote!(#[allow(unused_macros)] macro_rules! #name { () => { #expression } })
        });
        macros.collect()
    }

    pub fn picture(&self, site: &Site) -> TokenStream {
        self.pictures.iter().enumerate().rfold(TokenStream::new(), |otherwise, (index, picture)| {
            let Some(reads) = self.in_scope(picture, site) else { return otherwise };
            let span = Span::call_site().located_at(picture.expression.span());
            let draw =
                |drawing| quote_spanned!(span=> ::boardwork::hooks::watch::draw(&|| #drawing););
            let draw = if reads.iter().all(|id| site.visible.contains(id)) {
                draw(picture.expression.to_token_stream())
            } else {
                let name = format_ident!("boardwork_picture_{index}");
                draw(quote!(#name!()))
            };
            self.reads.gates.guard(self.can_read(Some(reads), site), draw, otherwise)
        })
    }

    pub fn choice(&self, site: &Site) -> TokenStream {
        let Some(choice) = self.choice.as_ref().filter(|_| self.chooses(site)) else {
            return TokenStream::new();
        };
        let (frame, words) = (frame(), words(choice.expression));
        let choose = quote!(if #frame.is_noted() { ::boardwork::hooks::watch::choose(#words); });
        self.reads.gates.guard(
            self.can_read(self.by_name(choice, site), site),
            choose,
            TokenStream::new(),
        )
    }

    /// Whether the line makes the recursive call. If the function never calls itself, any call is.
    fn chooses(&self, site: &Site) -> bool {
        let is_own = |call: &Callee| call.is_named(&self.reads.variables.function);
        let calls_itself =
            self.reads.flow.nodes.iter().any(|node| node.effects.calls.iter().any(is_own));
        let mut calls =
            self.reads.flow.effects_of_line(site.node).flat_map(|effects| &effects.calls);
        site.kind.is_a_line() && calls.any(|call| is_own(call) || !calls_itself)
    }

    fn reads_arguments(&self, formula: &Formula<'_>) -> bool {
        formula.reads.iter().all(|&id| id < self.reads.variables.arguments)
    }

    fn in_scope(&self, formula: &Formula<'_>, site: &Site) -> Option<Vec<Id>> {
        if self.reads_arguments(formula) {
            Some(formula.reads.clone())
        } else {
            self.by_name(formula, site)
        }
    }

    fn by_name(&self, formula: &Formula<'_>, site: &Site) -> Option<Vec<Id>> {
        let name = |id: Id| self.reads.variables.all[id].name();
        let visible = || site.visible.iter().copied().filter(|&id| Some(id) != self.reads.result);
        formula.reads.iter().map(|&read| visible().find(|&id| name(id) == name(read))).collect()
    }

    fn can_read(&self, ids: Option<Vec<Id>>, site: &Site) -> Condition {
        ids.map_or(Condition::Never, |ids| {
            Condition::all(ids.into_iter().map(|id| self.reads.condition(id, site)))
        })
    }
}
