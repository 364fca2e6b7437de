//! Finds the effects of an expression, as far as its syntax tells.

use proc_macro2::Span;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Macro, Pat, UnOp, parse_quote_spanned};

use crate::effects::{Effects, How, Jump, Mention, Path};
use crate::macro_calls::{self, Family};
use crate::variables::{Id, Role, Variables};

/// Also writes each `f(list)` as `f(&mut *list)` if `list` is a `&mut` argument. That means the
/// same, but can't move `list`, so it can still be read afterwards.
pub fn effects(expression: &mut Expr, how: How, variables: &mut Variables) -> Effects {
    let outer = variables.all.len();
    let mut reader = Reader { variables, effects: Effects::default(), within: Within::default() };
    reader.scoped(Within::default(), |reader| reader.mention(expression, how));
    // The expression's own variables are gone by its end.
    reader.variables.all.truncate(outer);
    reader.effects.mentions.retain(|mention| mention.variable < outer);
    reader.effects
}

#[derive(Clone, Copy, Default)]
struct Within {
    branch: bool,
    closure: bool,
    moving_closure: bool,
    macro_call: bool,
    /// Of loops inside the expression, which a bare `break` or `continue` belongs to.
    inner_loop: bool,
}

struct Reader<'a> {
    variables: &'a mut Variables,
    effects: Effects,
    within: Within,
}

impl Reader<'_> {
    fn mention(&mut self, expression: &mut Expr, how: How) {
        self.place(expression, how, Path::default());
    }

    fn matched(&mut self, expression: &mut Expr) {
        self.mention(expression, How::Matched);
    }

    fn place(&mut self, expression: &mut Expr, how: How, path: Path) {
        match expression {
            Expr::Path(name) => {
                let variable = name.path.get_ident().and_then(|name| self.variables.find(name));
                variable.into_iter().for_each(|variable| self.add(variable, how, path, true));
            }
            Expr::Paren(inner) => self.place(&mut inner.expr, how, path),
            Expr::Group(inner) => self.place(&mut inner.expr, how, path),
            Expr::Field(of) => self.place(&mut of.base, how, Path { field: true, ..path }),
            Expr::Index(of) => {
                self.mention(&mut of.index, How::Taken);
                self.place(&mut of.expr, how, Path { index: true, ..path });
            }
            Expr::Unary(of) if matches!(of.op, UnOp::Deref(_)) => {
                self.place(&mut of.expr, how, Path { deref: true, ..path });
            }
            // `(a, b) = (b, a)` assigns to both.
            Expr::Tuple(parts) if how == How::Assigned => {
                parts.elems.iter_mut().for_each(|part| self.mention(part, how));
            }
            Expr::Array(_) | Expr::Call(_) | Expr::Struct(_)
                if how == How::Assigned && path.is_empty() =>
            {
                self.all_named(expression, How::Assigned);
            }
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) | Expr::Try(_) => {
                let is_consumed = matches!(how, How::Taken | How::Passed | How::Matched);
                self.effects.keeps_temporaries |= !is_consumed || !path.is_empty();
                self.value(expression);
            }
            _ => self.value(expression),
        }
    }

    fn add(&mut self, variable: Id, how: How, path: Path, is_use: bool) {
        let Within { branch, closure, moving_closure, .. } = self.within;
        let (how, path) = match how {
            _ if moving_closure => (How::Matched, Path::default()),
            How::Assigned | How::Updated if closure => (How::Borrowed, path),
            _ => (how, path),
        };
        let is_certain = !branch && !closure && self.effects.jumps.is_empty();
        let is_use = is_use && !closure;
        self.effects.mentions.push(Mention { variable, how, path, is_use, is_certain });
    }

    fn all_named(&mut self, tokens: &impl ToTokens, how: How) {
        let names = macro_calls::names_in(tokens.to_token_stream());
        let found: Vec<Id> = names.iter().filter_map(|name| self.variables.find(name)).collect();
        self.inside(Within { branch: true, ..self.within }, |reader| {
            found.into_iter().for_each(|id| reader.add(id, how, Path::default(), false));
        });
    }

    fn value(&mut self, expression: &mut Expr) {
        let branch = Within { branch: true, ..self.within };
        let looping = Within { inner_loop: true, ..branch };
        match expression {
            Expr::Reference(to) if to.mutability.is_some() => {
                self.mention(&mut to.expr, How::Borrowed)
            }
            Expr::Reference(to) => self.mention(&mut to.expr, How::Shared),
            Expr::RawAddr(of) => self.matched(&mut of.expr),
            Expr::Unary(of) => self.mention(&mut of.expr, How::Taken),
            Expr::Binary(both) => self.operation(&mut both.left, both.op, &mut both.right),
            Expr::Range(ends) => {
                let ends = [&mut ends.start, &mut ends.end].into_iter().flatten();
                ends.for_each(|end| self.mention(end, How::Taken));
            }
            Expr::Assign(both) => {
                self.mention(&mut both.right, How::Passed);
                self.mention(&mut both.left, How::Assigned);
            }
            Expr::Call(call) => {
                self.mention(&mut call.func, How::Called);
                if let Expr::Path(name) = &*call.func {
                    self.effects
                        .calls
                        .extend(name.path.segments.last().map(|s| s.ident.to_string()));
                }
                self.arguments(call.args.iter_mut().collect());
            }
            Expr::MethodCall(call) => {
                self.mention(&mut call.receiver, How::Called);
                self.effects.calls.push(call.method.to_string());
                self.arguments(call.args.iter_mut().collect());
            }
            Expr::Struct(literal) => {
                literal.fields.iter_mut().for_each(|field| self.visit_expr_mut(&mut field.expr));
                literal.rest.iter_mut().for_each(|rest| self.matched(rest));
            }
            Expr::Macro(call) => self.visit_macro_mut(&mut call.mac),
            Expr::Let(test) => {
                self.matched(&mut test.expr);
                self.visit_pat_mut(&mut test.pat);
            }
            Expr::Match(choice) => {
                self.matched(&mut choice.expr);
                for arm in &mut choice.arms {
                    self.scoped(branch, |reader| visit_mut::visit_arm_mut(reader, arm));
                }
            }
            Expr::If(choice) => {
                self.scoped(self.within, |reader| {
                    reader.mention(&mut choice.cond, How::Taken);
                    reader.visit_block_mut(&mut choice.then_branch);
                });
                if let Some((_, other)) = &mut choice.else_branch {
                    self.scoped(branch, |reader| reader.visit_expr_mut(other));
                }
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.scoped(looping, |reader| {
                    reader.visit_pat_mut(&mut each.pat);
                    reader.visit_block_mut(&mut each.body);
                });
            }
            Expr::Loop(_) | Expr::While(_) => {
                self.scoped(looping, |reader| visit_mut::visit_expr_mut(reader, expression));
            }
            Expr::Closure(syn::ExprClosure { capture, .. })
            | Expr::Async(syn::ExprAsync { capture, .. }) => {
                let moving_closure = self.within.moving_closure || capture.is_some();
                let closure = Within { closure: true, moving_closure, ..self.within };
                self.scoped(closure, |reader| visit_mut::visit_expr_mut(reader, expression));
            }
            Expr::Break(jump) => {
                jump.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                self.jump(Jump::Break(jump.label.clone()));
            }
            Expr::Continue(jump) => self.jump(Jump::Continue(jump.label.clone())),
            Expr::Return(jump) => {
                jump.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                self.jump(Jump::Return);
            }
            Expr::Verbatim(tokens) => self.all_named(tokens, How::Matched),
            _ => visit_mut::visit_expr_mut(self, expression),
        }
    }

    fn operation(&mut self, left: &mut Expr, operator: BinOp, right: &mut Expr) {
        use BinOp::*;
        match operator {
            Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) => {
                [left, right].into_iter().for_each(|side| self.mention(side, How::Read));
            }
            And(_) | Or(_) => {
                self.mention(left, How::Taken);
                let branch = Within { branch: true, ..self.within };
                self.inside(branch, |reader| reader.mention(right, How::Taken));
            }
            _ if operator.to_token_stream().to_string().ends_with('=') => {
                self.mention(right, How::Taken);
                self.mention(left, How::Updated);
            }
            _ => [left, right].into_iter().for_each(|side| self.mention(side, How::Taken)),
        }
    }

    fn arguments(&mut self, mut arguments: Vec<&mut Expr>) {
        for at in 0..arguments.len() {
            let reference = match &*arguments[at] {
                Expr::Path(name) if !self.within.moving_closure => name.path.get_ident().cloned(),
                _ => None,
            };
            let role = |name: &_| self.variables.find(name).map(|id| self.variables.all[id].role);
            let Some(name) = reference.filter(|name| role(name) == Some(Role::MutableReference))
            else {
                self.mention(arguments[at], How::Passed);
                continue;
            };
            // `sort(list, list.len())` only compiles as it is written, and there `list` isn't moved.
            let later = arguments[at + 1..].iter().map(|argument| argument.to_token_stream());
            let is_named_again = macro_calls::names_in(later.collect()).contains(&name);
            if !is_named_again && !self.within.macro_call {
                let span = Span::call_site().located_at(name.span());
                *arguments[at] = parse_quote_spanned!(span=> &mut *#name);
            }
            self.mention(arguments[at], How::Passed);
        }
    }

    fn jump(&mut self, jump: Jump) {
        let is_bare = matches!(jump, Jump::Break(None) | Jump::Continue(None));
        if !(self.within.closure || is_bare && self.within.inner_loop) {
            self.effects.never_ends |= !self.within.branch;
            self.effects.has_unknown_macro |= self.within.macro_call;
            self.effects.jumps.push(jump);
        }
    }

    fn inside(&mut self, within: Within, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.within, within);
        read(self);
        self.within = outer;
    }

    fn scoped(&mut self, within: Within, read: impl FnOnce(&mut Self)) {
        let outer = self.variables.scope.len();
        self.inside(within, read);
        self.variables.scope.truncate(outer);
    }
}

impl VisitMut for Reader<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        self.mention(expression, How::Passed);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let branch = Within { branch: true, ..self.within };
        self.scoped(branch, |reader| visit_mut::visit_block_mut(reader, block));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.matched(&mut init.expr);
            init.diverge.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let bound = self.variables.bound_by(pattern, true);
        self.variables.scope.extend(bound);
        if let Pat::Guard(guarded) = pattern {
            self.mention(&mut guarded.guard, How::Taken);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let Some(mut arguments) = macro_calls::arguments(call) else {
            self.effects.has_unknown_macro |= macro_calls::name(call) != "matches";
            return self.all_named(&call.tokens, How::Matched);
        };
        let family = macro_calls::family(call);
        // Whether `assert!`'s message or a label is worked out depends on the run.
        let is_plain = ["answer", "vec"].contains(&macro_calls::name(call).as_str());
        let within =
            Within { macro_call: true, branch: self.within.branch || !is_plain, ..self.within };
        self.inside(within, |reader| {
            let how = if family == Family::Takes { How::Passed } else { How::Read };
            arguments.iter_mut().for_each(|argument| reader.mention(argument, how));
        });
        self.effects.never_ends |=
            family == Family::Panics && !self.within.branch && !self.within.closure;
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
