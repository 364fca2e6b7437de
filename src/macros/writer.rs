//! Writes the code of each site: the reads, the picture, and the call that makes them a step.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use crate::facts::Kind;
use crate::formulas::{Formulas, words};
use crate::options::Options;
use crate::reads::Reads;
use crate::sites::{Site, frame};

pub struct Writer<'a> {
    reads: &'a Reads<'a>,
    formulas: Formulas<'a>,
    label: Option<&'a Expr>,
}

impl<'a> Writer<'a> {
    pub fn new(reads: &'a Reads<'a>, options: &'a Options, sites: &[Site]) -> syn::Result<Self> {
        let formulas = Formulas::new(reads, options);
        formulas.check(sites)?;
        Ok(Self { reads, formulas, label: options.label.as_ref() })
    }

    /// The code that comes first in the body.
    pub fn opening(&self, sites: &[Site]) -> TokenStream {
        [self.reads.stand_ins(sites), self.formulas.picture_macros()].into_iter().collect()
    }

    pub fn code(&self, index: usize, site: &Site) -> TokenStream {
        let (watch, frame) = (quote!(::boardwork::hooks::watch), frame());
        let (this, picture) = (quote!(&BOARDWORK_SITES[#index]), self.formulas.picture(site));
        let [reads, result] = [false, true].map(|of_result| self.reads.code(site, of_result));
        match site.kind {
            Kind::Entry => {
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
            Kind::Marker => quote!(if #frame.is_noted() && #watch::notes_steps() {
                #watch::begin(#this); #reads #picture
            }),
            Kind::Exit => quote!(if #frame.is_noted() {
                #watch::begin(#this);
                if #watch::notes_steps() { #reads #picture }
                #result
                #watch::returning();
            }),
            Kind::InnerLoop => TokenStream::new(),
            _ => {
                let choice = self.formulas.choice(site);
                quote!(if #frame.reaches(#this) { #reads #picture #watch::line(); } #choice)
            }
        }
    }
}
