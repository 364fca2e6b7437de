//! Writes the code of each site: the reads, the picture, and the call that makes them a step.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Lit};

use crate::condition::{Condition, Gates};
use crate::effects::{How, Mention};
use crate::flow::Flow;
use crate::mentions;
use crate::options::Options;
use crate::proof::Proof;
use crate::variables::{Id, Role, Variables, kind_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Entry,
    Line,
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
}

/// A picture or a choice, and the variables that it reads.
pub struct Formula<'a> {
    expression: &'a Expr,
    /// An argument, or else any variable of the name.
    reads: Vec<Id>,
}

pub struct Writer<'a> {
    flow: &'a Flow,
    variables: &'a Variables,
    result: Option<Id>,
    proofs: Vec<Option<Proof<'a>>>,
    pub gates: Gates,
    label: Option<&'a Expr>,
    pictures: Vec<Formula<'a>>,
    choice: Option<Formula<'a>>,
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

impl<'a> Writer<'a> {
    pub fn new(
        flow: &'a Flow,
        variables: &'a Variables,
        result: Option<Id>,
        options: &'a Options,
    ) -> Self {
        let proof = |id: Id| variables.all[id].has_kind.then(|| Proof::new(id, flow, variables));
        Self {
            flow,
            variables,
            result,
            proofs: (0..variables.all.len()).map(proof).collect(),
            gates: Gates::default(),
            label: options.label.as_ref(),
            pictures: options
                .pictures
                .iter()
                .map(|picture| Formula::new(picture, variables))
                .collect(),
            choice: options.choice.as_ref().map(|choice| Formula::new(choice, variables)),
        }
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

    /// The code that comes first in the body. A picture of the arguments is defined there as a
    /// macro, so that it still sees an argument after a `let` or a `for` has taken its name.
    pub fn opening(&self, sites: &[Site]) -> TokenStream {
        let exit = sites.iter().find(|site| site.purpose == Purpose::Exit);
        let stand_ins =
            self.proofs.iter().zip(&self.variables.all).filter_map(|(proof, variable)| {
                let name = &variable.ident;
                proof
                    .as_ref()?
                    .needs_a_stand_in(exit?.node)
                    .then(|| quote!(let #name = &mut *#name;))
            });
        let pictures =
            self.pictures.iter().enumerate().filter(|(_, picture)| self.reads_arguments(picture));
        let macros = pictures.map(|(index, Formula { expression, .. })| {
            let name = format_ident!("boardwork_picture_{index}");
            quote!(#[allow(unused_macros)] macro_rules! #name { () => { #expression } })
        });
        stand_ins.chain(macros).collect()
    }

    /// The site as the recorder knows it.
    pub fn description(&self, site: &Site) -> TokenStream {
        let variables = self.listed(site).map(|id| {
            let name = if Some(id) == self.result {
                "return".into()
            } else {
                self.variables.all[id].name()
            };
            let usage = self.usage(id, site);
            quote!((#name, ::boardwork::hooks::watch::Usage::#usage))
        });
        let line = site.line;
        quote!(::boardwork::hooks::watch::Site { function: &BOARDWORK_FUNCTION, line: #line, variables: &[#(#variables),*] })
    }

    pub fn code(&self, index: usize, site: &Site) -> TokenStream {
        let (watch, frame) = (quote!(::boardwork::hooks::watch), frame());
        let (this, picture) = (quote!(&BOARDWORK_SITES[#index]), self.picture(site));
        let [reads, result] = [false, true].map(|of_result| self.reads(site, of_result));
        match site.purpose {
            Purpose::Entry => {
                let label =
                    self.label.map(words).map_or(quote!(None), |label| quote!(Some(#label)));
                // The tree needs the arguments only to make a label of them.
                let needs_a_label = self.label.is_none();
                quote! {
                    if #frame.is_wanted() {
                        if #needs_a_label || #watch::notes_steps() { #reads }
                        #picture
                        #frame.enter(::core::option::Option::#label);
                    }
                }
            }
            Purpose::Line => {
                let choice = self.choice(site);
                quote!(if #frame.reaches(#this) { #reads #picture #watch::line(); } #choice)
            }
            Purpose::Mark => quote!(if #frame.is_noted() && #watch::notes_steps() {
                #watch::begin(#this); #reads #picture
            }),
            Purpose::Exit => quote!(if #frame.is_noted() {
                #watch::begin(#this);
                if #watch::notes_steps() { #reads #picture }
                #result
                #watch::returning();
            }),
            Purpose::Turn => TokenStream::new(),
        }
    }

    fn listed(&self, site: &'a Site) -> impl Iterator<Item = Id> {
        let is_shown = |&id: &Id| {
            self.variables.all[id].has_kind && !self.variables.all[id].name().starts_with('_')
        };
        site.visible.iter().copied().filter(is_shown)
    }

    fn condition(&self, id: Id, site: &Site) -> Condition {
        match (site.purpose, &self.proofs[id]) {
            _ if site.purpose == Purpose::Entry || Some(id) == self.result => Condition::Always,
            _ if self.variables.all[id].is_lost => Condition::Never,
            (Purpose::Exit, Some(proof)) => proof.condition_at_exit(site.node, self.result),
            (_, Some(proof)) => proof.condition(site.node),
            (_, None) => Condition::Never,
        }
    }

    fn reads(&self, site: &Site, of_result: bool) -> TokenStream {
        let listed = self.listed(site).enumerate();
        let reads =
            listed.filter(|&(_, id)| (Some(id) == self.result) == of_result).map(|(index, id)| {
                let blame = self.proofs[id].as_ref().and_then(|proof| proof.next_use(site.node));
                let (kind, value) = (kind_of(id), self.variables.borrowed(id, blame));
                self.gates.guard(
                    self.condition(id, site),
                    quote!(#kind.read(#index, #value);),
                    TokenStream::new(),
                )
            });
        reads.collect()
    }

    fn picture(&self, site: &Site) -> TokenStream {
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
            self.gates.guard(self.can_read(Some(reads), site), draw, otherwise)
        })
    }

    fn choice(&self, site: &Site) -> TokenStream {
        let Some(choice) = self.choice.as_ref().filter(|_| self.chooses(site)) else {
            return TokenStream::new();
        };
        let (frame, words) = (frame(), words(choice.expression));
        let choose = quote!(if #frame.is_noted() { ::boardwork::hooks::watch::choose(#words); });
        self.gates.guard(
            self.can_read(self.by_name(choice, site), site),
            choose,
            TokenStream::new(),
        )
    }

    /// Whether the line makes the recursive call. If the function never calls itself, any call is.
    fn chooses(&self, site: &Site) -> bool {
        let is_own = |call: &String| *call == self.variables.function;
        let calls_itself = self.flow.nodes.iter().any(|node| node.effects.calls.iter().any(is_own));
        let mut calls = self.flow.effects_of_line(site.node).flat_map(|effects| &effects.calls);
        site.purpose == Purpose::Line && calls.any(|call| is_own(call) || !calls_itself)
    }

    fn reads_arguments(&self, formula: &Formula<'_>) -> bool {
        formula.reads.iter().all(|&id| id < self.variables.arguments)
    }

    fn in_scope(&self, formula: &Formula<'_>, site: &Site) -> Option<Vec<Id>> {
        if self.reads_arguments(formula) {
            Some(formula.reads.clone())
        } else {
            self.by_name(formula, site)
        }
    }

    fn by_name(&self, formula: &Formula<'_>, site: &Site) -> Option<Vec<Id>> {
        let name = |id: Id| self.variables.all[id].name();
        let visible = || site.visible.iter().copied().filter(|&id| Some(id) != self.result);
        formula.reads.iter().map(|&read| visible().find(|&id| name(id) == name(read))).collect()
    }

    fn can_read(&self, ids: Option<Vec<Id>>, site: &Site) -> Condition {
        ids.map_or(Condition::Never, |ids| {
            Condition::all(ids.into_iter().map(|id| self.condition(id, site)))
        })
    }

    /// What the line does with the variable before its calls have returned.
    fn usage(&self, id: Id, site: &Site) -> Ident {
        let variable = &self.variables.all[id];
        let is_mutable = variable.is_mut || variable.role == Role::MutableReference;
        let rank = |mention: &Mention, is_last: bool| match mention.how {
            _ if variable.role == Role::SharedReference => 0,
            How::Read | How::Shared => 0,
            How::Assigned | How::Updated if is_last && mention.is_certain => 0,
            How::Taken | How::Passed if !variable.is_reference() => 1,
            How::Taken if !mention.path.is_empty() => 0,
            _ => 1 + usize::from(is_mutable),
        };
        let ranks = self.flow.effects_of_line(site.node).flat_map(|effects| {
            let mentions = effects
                .mentions
                .iter()
                .rev()
                .enumerate()
                .filter(|(_, mention)| mention.variable == id);
            mentions.map(|(from_end, mention)| rank(mention, from_end == 0))
        });
        format_ident!("{}", ["Untouched", "Taken", "Changed"][ranks.max().unwrap_or(0)])
    }
}
