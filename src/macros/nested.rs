//! The changes that reach into an expression that is otherwise one step.

use proc_macro2::Span;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprBreak, Lifetime, Stmt, Token};

use crate::facts::Kind;
use crate::listing::Listing;
use crate::sites::{Site, turn};

/// The block that holds the function's body. Leaving it leads to the last site.
pub fn body_label() -> Lifetime {
    Lifetime::new("'watched", Span::mixed_site())
}

pub struct Nested<'a> {
    pub listing: &'a Listing,
    pub sites: &'a mut Vec<Site>,
    /// Whether a `return` is to leave the body's block, and not the function.
    pub redirects_returns: bool,
    pub has_a_value: bool,
    pub is_in_closure: bool,
}

impl Nested<'_> {
    fn guard(&mut self, keyword: Span, code: String, body: &mut Block) {
        let guard = turn(self.sites.len(), self.is_in_closure);
        body.stmts.insert(0, Stmt::Expr(Expr::Verbatim(guard), None));
        let line = self.listing.line_of(keyword);
        let visible = Vec::new();
        self.sites.push(Site { kind: Kind::InnerLoop, line, code, node: 0, visible, within: None });
    }
}

impl VisitMut for Nested<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let is_in_closure = self.is_in_closure;
        let code = self.listing.head_of_loop(expression);
        match expression {
            // These run in the compiler.
            Expr::Const(_) => return,
            Expr::Repeat(list) => return self.visit_expr_mut(&mut list.expr),
            Expr::Closure(_) | Expr::Async(_) => self.is_in_closure = true,
            Expr::ForLoop(each) => self.guard(each.for_token.span, code, &mut each.body),
            Expr::Loop(endless) => self.guard(endless.loop_token.span, code, &mut endless.body),
            Expr::While(test) => self.guard(test.while_token.span, code, &mut test.body),
            // The compiler has a better message for this mistake than for its `break`.
            Expr::Return(exit) if exit.expr.is_none() && self.has_a_value => {}
            Expr::Return(exit) if self.redirects_returns && !is_in_closure => {
                *expression = leaving(exit)
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expression);
        self.is_in_closure = is_in_closure;
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
}

pub fn leaving(exit: &mut syn::ExprReturn) -> Expr {
    let mut label = body_label();
    label.set_span(label.span().located_at(exit.return_token.span));
    Expr::Break(ExprBreak {
        attrs: std::mem::take(&mut exit.attrs),
        break_token: Token![break](exit.return_token.span),
        label: Some(label),
        expr: exit.expr.take(),
    })
}
