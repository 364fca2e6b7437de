//! The function's variables, and which of them are in scope.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FnArg, Pat, PatIdent, ReceiverKind, Type};

const SCALARS: [&str; 8] = ["bool", "char", "i32", "i64", "u8", "u32", "u64", "usize"];

/// A position in `Variables::all`.
pub type Id = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Local,
    /// What it borrows outlives the call, and it can't borrow anything of the call's.
    Argument,
    /// An argument declared as `&T`, which can always be read.
    SharedReference,
    /// An argument declared as `&mut T`. With no name for its lifetime, it can be lent to nothing
    /// that outlives the call, except the result.
    MutableReference,
    /// A value with no name, such as the iterator of a `for`.
    Temporary,
}

#[derive(Clone)]
pub struct Variable {
    pub ident: Ident,
    pub role: Role,
    pub is_mut: bool,
    /// Its declaration shows that it is a number or the like, so the compiler needn't be asked.
    pub is_scalar: bool,
    /// The compiler has been asked to sort it by its type.
    pub has_kind: bool,
    /// A macro may have declared another of its name, so its uses can't be told apart.
    pub is_lost: bool,
}

#[derive(Clone, Default)]
pub struct Variables {
    /// The function's name, and whether each of its parameters is a reference.
    pub function: String,
    pub takes_reference: Vec<bool>,
    pub all: Vec<Variable>,
    /// How many of those, from the first, come from the signature.
    pub arguments: usize,
    /// Innermost last.
    pub scope: Vec<Id>,
}

impl Variable {
    pub fn is_reference(&self) -> bool {
        matches!(self.role, Role::SharedReference | Role::MutableReference)
    }

    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }
}

impl Variables {
    pub fn find(&self, name: &Ident) -> Option<Id> {
        self.scope.iter().copied().rfind(|&id| self.all[id].ident.unraw() == name.unraw())
    }

    /// Those in scope that aren't shadowed, outermost first.
    pub fn visible(&self) -> Vec<Id> {
        let is_visible = |&id: &Id| self.find(&self.all[id].ident) == Some(id);
        self.scope.iter().copied().filter(is_visible).collect()
    }

    /// Returns the names that more than one of the function's variables have.
    pub fn redeclared(&self) -> BTreeSet<String> {
        let names = self.all.iter().filter(|variable| variable.has_kind).map(Variable::name);
        let mut seen = BTreeSet::new();
        names.filter(|name| !seen.insert(name.clone())).collect()
    }

    /// Adds a variable that isn't in scope yet.
    pub fn add(&mut self, ident: Ident, role: Role, is_mut: bool) -> Id {
        self.all.push(Variable {
            ident,
            role,
            is_mut,
            is_scalar: false,
            has_kind: false,
            is_lost: false,
        });
        self.all.len() - 1
    }

    pub fn temporary(&mut self) -> Id {
        self.add(Ident::new("temporary", Span::mixed_site()), Role::Temporary, false)
    }

    /// Adds the variables that a pattern binds. They aren't in scope yet.
    pub fn bound_by(&mut self, pattern: &mut Pat, can_fail: bool) -> Vec<Id> {
        let mut names = Names(Vec::new());
        names.visit_pat_mut(pattern);
        // In a pattern that can fail, a capital means a constant or a variant, such as `None`.
        names.0.retain(|PatIdent { ident, .. }| {
            !can_fail || !has_capital(ident) || self.find(ident).is_some()
        });
        let add = |name: PatIdent| self.add(name.ident, Role::Local, name.mutability.is_some());
        names.0.into_iter().map(add).collect()
    }

    pub fn declare_argument(&mut self, argument: &mut FnArg) {
        let added = match argument {
            FnArg::Receiver(receiver) => {
                let role = match &receiver.kind {
                    ReceiverKind::Reference(_, _, None) => Role::SharedReference,
                    ReceiverKind::Reference(_, None, Some(_)) => Role::MutableReference,
                    _ => Role::Argument,
                };
                vec![self.add(receiver.self_token.into(), role, receiver.mutability.is_some())]
            }
            FnArg::Typed(typed) if typed.attrs.iter().any(|a| a.path().is_ident("cfg")) => vec![],
            FnArg::Typed(typed) => match lone_name(&typed.pat) {
                Some(name) => {
                    let role = match &*typed.ty {
                        _ if name.mutability.is_some() => Role::Argument,
                        Type::Reference(to) if to.mutability.is_none() => Role::SharedReference,
                        Type::Reference(to) if to.lifetime.is_none() => Role::MutableReference,
                        _ => Role::Argument,
                    };
                    vec![self.add(name.ident.clone(), role, name.mutability.is_some())]
                }
                None => self.bound_by(&mut typed.pat, false),
            },
        };
        let is_reference =
            matches!(argument, FnArg::Typed(typed) if matches!(*typed.ty, Type::Reference(_)));
        self.takes_reference.push(is_reference);
        if let FnArg::Typed(typed) = argument
            && lone_name(&typed.pat).is_some()
        {
            let is_scalar = SCALARS.contains(&typed.ty.to_token_stream().to_string().as_str());
            added.iter().for_each(|&id| self.all[id].is_scalar = is_scalar);
        }
        self.scope.extend(added);
    }

    /// A reference to the variable's value. For a reference argument, that is what it refers to.
    /// Any error about it is reported at `blame`.
    pub fn borrowed(&self, id: Id, blame: Option<Span>) -> TokenStream {
        let mut name = self.all[id].ident.clone();
        let span = blame.map_or(Span::call_site(), |blame| name.span().located_at(blame));
        name.set_span(name.span().located_at(span));
        let star = self.all[id].is_reference().then(|| quote_spanned!(span=> *));
        quote_spanned!(span=> & #star #name)
    }

    /// Tells the compiler the types of those variables that can be named here.
    pub fn typed(&mut self, ids: &[Id]) -> TokenStream {
        let visible = self.visible();
        let links = ids.iter().filter(|id| visible.contains(id)).map(|&id| {
            self.all[id].has_kind = true;
            let (of_type, value) = (type_of(id), self.borrowed(id, None));
            quote!(#of_type.is_that_of(#value);)
        });
        let links = links.collect::<Vec<_>>();
        if links.is_empty() {
            return TokenStream::new();
        }
        quote!(if false { ::boardwork::hooks::watch::never(); #(#links)* })
    }
}

pub fn type_of(id: Id) -> Ident {
    format_ident!("type_{id}", span = Span::mixed_site())
}

pub fn kind_of(id: Id) -> Ident {
    format_ident!("kind_{id}", span = Span::mixed_site())
}

/// The pattern's name, if it is only a name that takes the whole value.
pub fn lone_name(pattern: &Pat) -> Option<&PatIdent> {
    match pattern {
        Pat::Ident(name) if name.by_ref.is_none() && name.subpat.is_none() => Some(name),
        Pat::Type(typed) => lone_name(&typed.pat),
        _ => None,
    }
}

pub fn has_capital(name: &Ident) -> bool {
    name.to_string().starts_with(char::is_uppercase)
}

struct Names(Vec<PatIdent>);

impl VisitMut for Names {
    fn visit_pat_ident_mut(&mut self, name: &mut PatIdent) {
        // Each side of an `|` binds the same names.
        if self.0.iter().all(|known| known.ident != name.ident) {
            self.0.push(name.clone());
        }
        visit_mut::visit_pat_ident_mut(self, name);
    }

    fn visit_expr_mut(&mut self, _guard: &mut Expr) {}
}
