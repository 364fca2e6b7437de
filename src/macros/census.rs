//! Lets a check's census count a function's calls, whether or not the function is watched.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, ImplItemFn, Item, ItemFn, ReturnType, Signature, Type};

use crate::body::verbatim;
use crate::macro_calls::has_name;

/// Adds the census to each function that it visits. A watched function gets it from its attribute.
pub struct Counted;

impl VisitMut for Counted {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        self.add_to(&function.attrs, &function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut ImplItemFn) {
        self.add_to(&method.attrs, &method.sig, &mut method.block);
    }
}

impl Counted {
    fn add_to(&mut self, attributes: &[Attribute], signature: &Signature, body: &mut Block) {
        let mut names = attributes.iter().filter_map(|it| it.path().segments.last());
        if names.any(|name| name.ident == "watch") || !runs_on_this_thread(signature) {
            return;
        }
        self.visit_block_mut(body);
        let (census, visit) = (path(), Ident::new("visit", Span::mixed_site()));
        let (outline, cut) = (outline(signature, body), cut(&visit, signature));
        let opening = quote! {
            let #visit = #census::Visit::start({
                static BOARDWORK_OUTLINE: #census::Outline = #outline;
                &BOARDWORK_OUTLINE
            });
            #cut
        };
        body.stmts.insert(0, verbatim(opening));
    }
}

/// Returns `false` for a `const fn`, which may run in the compiler, and an `async fn`, which may run
/// anywhere. Neither can use this thread's recorder.
pub fn runs_on_this_thread(signature: &Signature) -> bool {
    signature.constness.is_none() && signature.asyncness.is_none()
}

/// Returns the code for the function's `Outline`.
pub fn outline(signature: &Signature, body: &mut Block) -> TokenStream {
    let (census, name, mut loops) = (path(), signature.ident.to_string(), Loops(0));
    loops.visit_block_mut(body);
    let Loops(loops) = loops;
    quote!(#census::Outline { name: #name, loops: #loops })
}

/// Returns the code that leaves the function at once, if the census has cut this call.
pub fn cut(call: &Ident, signature: &Signature) -> TokenStream {
    let census = path();
    match nameable(&signature.output) {
        Some(result) => quote!(if #call.is_cut() { return #census::Stub::<#result>::NEW.value(); }),
        None => quote!(if #call.is_cut() { #census::give_up(); }),
    }
}

/// The type of the result, if a `let` can have it.
pub fn nameable(output: &ReturnType) -> Option<TokenStream> {
    match output {
        ReturnType::Default => Some(quote!(())),
        ReturnType::Type(_, of) if matches!(**of, Type::Never(_)) => None,
        ReturnType::Type(_, of) => {
            Some(of.to_token_stream()).filter(|of| !has_name(of.clone(), "impl"))
        }
    }
}

fn path() -> TokenStream {
    quote!(::boardwork::hooks::census)
}

/// Counts a function's loops, apart from those of the functions inside it.
struct Loops(usize);

impl VisitMut for Loops {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if matches!(expression, Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_)) {
            self.0 += 1;
        }
        visit_mut::visit_expr_mut(self, expression);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
