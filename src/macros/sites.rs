//! Writes the code of each site: the reads, the picture, and the call that makes them a step.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Expr;

use crate::condition::{Condition, Gates};
use crate::effects::{How, Mention};
use crate::flow::Flow;
use crate::formulas::{Formula, words};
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

pub struct Writer<'a> {
    pub flow: &'a Flow,
    pub variables: &'a Variables,
    pub result: Option<Id>,
    proofs: Vec<Option<Proof<'a>>>,
    pub gates: Gates,
    label: Option<&'a Expr>,
    pub pictures: Vec<Formula<'a>>,
    pub choice: Option<Formula<'a>>,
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

    /// The code that comes first in the body.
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
        stand_ins.chain([self.picture_macros()]).collect()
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

    pub fn condition(&self, id: Id, site: &Site) -> Condition {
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

    /// What the line does with the variable before its calls have returned.
    fn usage(&self, id: Id, site: &Site) -> Ident {
        let variable = &self.variables.all[id];
        let is_mutable = variable.is_mut || variable.role == Role::MutableReference;
        let rank = |mention: &Mention, is_last: bool| match mention.how {
            _ if variable.role == Role::SharedReference => 0,
            How::Read | How::Shared => 0,
            How::Consulted if !is_mutable => 0,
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
