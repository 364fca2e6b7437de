//! Which variables each site lists, and the code that reads those that may be read there.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::borrow_check::BorrowCheck;
use crate::condition::{Condition, Gates};
use crate::effects::{How, Mention};
use crate::facts::{self, Kind};
use crate::flow::Flow;
use crate::sites::Site;
use crate::variables::{Id, Role, Variables, kind_of};

pub struct Reads<'a> {
    pub flow: &'a Flow,
    pub variables: &'a Variables,
    pub result: Option<Id>,
    checks: Vec<Option<BorrowCheck<'a>>>,
    pub gates: Gates,
}

impl<'a> Reads<'a> {
    pub fn new(flow: &'a Flow, variables: &'a Variables, result: Option<Id>) -> Self {
        let check =
            |id: Id| variables.all[id].has_kind.then(|| BorrowCheck::new(id, flow, variables));
        let checks = (0..variables.all.len()).map(check).collect();
        Self { flow, variables, result, checks, gates: Gates::default() }
    }

    pub fn stand_ins(&self, sites: &[Site]) -> TokenStream {
        let exit = sites.iter().find(|site| site.kind == Kind::Exit);
        let stand_ins =
            self.checks.iter().zip(&self.variables.all).filter_map(|(check, variable)| {
                let name = &variable.ident;
                check
                    .as_ref()?
                    .needs_a_stand_in(exit?.node)
                    .then(|| quote!(let #name = &mut *#name;))
            });
        stand_ins.collect()
    }

    /// Returns the code of the `Site` that the recorder gets.
    pub fn description(&self, site: &Site) -> TokenStream {
        let watch = quote!(::boardwork::hooks::watch);
        let effects = || self.flow.effects_of_line(site.node).filter(|_| site.kind.is_a_line());
        let variables = self.listed(site).map(|id| {
            let name = if Some(id) == self.result {
                "return".into()
            } else {
                self.variables.all[id].name()
            };
            let mentions = effects().flat_map(|effects| &effects.mentions);
            let access = facts::access(mentions.filter(|mention| mention.variable == id));
            let usage = self.usage(id, site);
            quote!(#watch::Variable { name: #name, access: #access, usage: #watch::Usage::#usage })
        });
        let callees = effects().flat_map(|effects| &effects.calls).filter_map(facts::callee);
        let constants = effects().flat_map(|effects| &effects.constants);
        let Site { line, code, .. } = site;
        let (kind, within) = (site.kind.description(), site.within.unwrap_or(0));
        quote!(#watch::Site {
            function: &BOARDWORK_FUNCTION,
            line: #line,
            code: #code,
            kind: #kind,
            within: #within,
            variables: &[#(#variables),*],
            items: &[#(#callees,)* #(#watch::Item::Constant(#constants),)*],
        })
    }

    fn listed(&self, site: &'a Site) -> impl Iterator<Item = Id> {
        let is_shown = |&id: &Id| {
            self.variables.all[id].has_kind && !self.variables.all[id].name().starts_with('_')
        };
        site.visible.iter().copied().filter(is_shown)
    }

    pub fn condition(&self, id: Id, site: &Site) -> Condition {
        match (site.kind, &self.checks[id]) {
            _ if site.kind == Kind::Entry || Some(id) == self.result => Condition::Always,
            _ if self.variables.all[id].is_lost => Condition::Never,
            (Kind::Exit, Some(check)) => check.condition_at_exit(site.node, self.result),
            (_, Some(check)) => check.condition(site.node),
            (_, None) => Condition::Never,
        }
    }

    /// The code that reads the site's variables, or else its result.
    pub fn code(&self, site: &Site, of_result: bool) -> TokenStream {
        let listed = self.listed(site).enumerate();
        let reads =
            listed.filter(|&(_, id)| (Some(id) == self.result) == of_result).map(|(index, id)| {
                let blame = self.checks[id].as_ref().and_then(|check| check.next_use(site.node));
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
            How::Consulted | How::Edited if !is_mutable => 0,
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
