//! Finds the effects of an expression, as far as its syntax tells.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Ident, Macro, Pat, Token, UnOp};

use crate::effects::{Callee, Effects, How, Jump, Mention, Path};
use crate::macro_calls::{self, Behaviour};
use crate::variables::{Variables, has_capital};

const READING_METHODS: &str = "bytes char_indices chars clone contains contains_key entry first \
    get get_mut is_empty iter iter_mut keys len lines peek split to_string to_vec values windows";
const EDITING_METHODS: &str = "clear extend insert pop pop_back pop_front push push_back \
    push_front push_str remove reverse sort swap";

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
                let Some(name) = name.path.get_ident() else { return };
                self.add(name, how, path, true);
                if !name.to_string().contains(char::is_lowercase) && has_capital(name) {
                    self.effects.constants.push(name.to_string());
                }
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

    fn add(&mut self, name: &Ident, how: How, path: Path, is_use: bool) {
        let Some(variable) = self.variables.find(name) else { return };
        let Within { branch, closure, moving_closure, .. } = self.within;
        let (how, path) = match how {
            _ if moving_closure => (How::Matched, Path::default()),
            How::Assigned | How::Updated if closure => (How::Borrowed, path),
            _ => (how, path),
        };
        let is_certain = !branch && !closure && self.effects.jumps.is_empty();
        let is_use = is_use && !closure;
        self.effects.mentions.push(Mention {
            variable,
            span: name.span(),
            how,
            path,
            is_use,
            is_certain,
        });
    }

    fn all_named(&mut self, tokens: &impl ToTokens, how: How) {
        let names = macro_calls::names_in(tokens.to_token_stream());
        self.inside(Within { branch: true, ..self.within }, |reader| {
            names.iter().for_each(|name| reader.add(name, how, Path::default(), false));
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
                let path = call.func.to_token_stream().to_string();
                let is_recursive = path.trim_start_matches("Self :: ") == self.variables.function;
                let callee = Callee::Function(self.path_of_function(&call.func));
                self.effects.calls.push(callee);
                self.arguments(&mut call.args, is_recursive);
            }
            Expr::MethodCall(call) => {
                let is_among = |names: &str| names.split(' ').any(|name| call.method == name);
                let how = match (is_among(READING_METHODS), is_among(EDITING_METHODS)) {
                    (true, _) => How::Consulted,
                    (_, true) => How::Edited,
                    _ => How::Called,
                };
                self.mention(&mut call.receiver, how);
                let receiver = match &*call.receiver {
                    Expr::Path(name) => name.path.get_ident().map(Ident::to_string),
                    _ => None,
                };
                let is_own = receiver.as_deref() == Some("self");
                let receiver = receiver.filter(|_| how == How::Called);
                self.effects.calls.push(Callee::Method { receiver, name: call.method.to_string() });
                self.arguments(&mut call.args, is_own && call.method == self.variables.function);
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
            Expr::Try(attempt) => {
                self.effects.has_question_mark |= !self.within.closure;
                self.visit_expr_mut(&mut attempt.expr);
            }
            Expr::Verbatim(tokens) => self.all_named(tokens, How::Matched),
            _ => visit_mut::visit_expr_mut(self, expression),
        }
    }

    fn path_of_function(&self, function: &Expr) -> Vec<String> {
        let is_a_variable = |name| self.variables.find(name).is_some();
        match function {
            Expr::Path(name) if !name.path.get_ident().is_some_and(is_a_variable) => {
                name.path.segments.iter().map(|segment| segment.ident.to_string()).collect()
            }
            _ => Vec::new(),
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

    /// A `&mut` that is passed to an unknown function may be moved. In a recursive call, the
    /// signature shows that it is only lent.
    fn arguments(&mut self, arguments: &mut Punctuated<Expr, Token![,]>, is_recursive: bool) {
        let takes_reference = self.variables.takes_reference.clone();
        let skipped = takes_reference.len().checked_sub(arguments.len()).filter(|_| is_recursive);
        for (at, argument) in arguments.iter_mut().enumerate() {
            let is_lent = skipped.is_some_and(|skipped| takes_reference[skipped + at]);
            self.mention(argument, if is_lent { How::Reborrowed } else { How::Passed });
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
        let behaviour = macro_calls::behaviour(call);
        // Whether `assert!`'s message or a label is worked out depends on the run.
        let is_plain = ["answer", "vec"].contains(&macro_calls::name(call).as_str());
        let within =
            Within { macro_call: true, branch: self.within.branch || !is_plain, ..self.within };
        self.inside(within, |reader| {
            let how = if behaviour == Behaviour::Takes { How::Passed } else { How::Read };
            arguments.iter_mut().for_each(|argument| reader.mention(argument, how));
        });
        self.effects.never_ends |=
            behaviour == Behaviour::Panics && !self.within.branch && !self.within.closure;
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
