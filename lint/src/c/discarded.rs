//! Expressions whose value is computed and then thrown away.

use rcfe_ast::{
    AttributeKind, BinaryOperator, Call, CastKind, DeclId, Expr, ExprKind, Qualifiers, Stmt,
    StmtKind, Type, TypeKind, UnaryOperator,
};
use rcfe_base::{Location, messages};

use crate::checker::{Checker, Operation, as_written};

messages! {
    UNUSED_VALUE: Warning("unused-value") "the value of this expression is not used";
    POINTLESS_CALL: Warning("unused-value") "this call does nothing: `{}` only computes a value, which is not used";
    UNUSED_RESULT: Warning("unused-result") "the result of `{}` should not be ignored";
    UNUSED_COMPARISON: Warning("unused-comparison") "the result of this comparison is not used";
}

/// How far [`Checker::pointless_part`] follows both operands of `&&`, `||` and `?:`.
const GREATEST_DEPTH: u32 = 64;

/// Whether it names one of the builtins that do nothing but give a value.
fn only_computes(name: &str) -> bool {
    const STEMS: [&str; 12] = [
        "abs",
        "bitreverse",
        "bswap",
        "clrsb",
        "clz",
        "constant_p",
        "ctz",
        "expect",
        "ffs",
        "parity",
        "popcount",
        "rotate",
    ];
    name.strip_prefix("__builtin_").is_some_and(|rest| STEMS.iter().any(|it| rest.starts_with(it)))
}

/// The statement inside any labels.
fn without_labels<'a>(mut stmt: &'a Stmt<'a>) -> &'a Stmt<'a> {
    while let StmtKind::Label { body, .. } = &stmt.kind {
        stmt = body;
    }
    stmt
}

/// The last statement of a statement expression, which gives its value.
pub(crate) fn result_statement<'a>(expr: &'a Expr<'a>) -> Option<&'a Stmt<'a>> {
    let ExprKind::Statement(Stmt { kind: StmtKind::Compound(items), .. }) = &expr.kind else {
        return None;
    };
    items.iter().rfind(|item| !matches!(item.kind, StmtKind::Null)).map(without_labels)
}

impl<'a> Checker<'_, 'a> {
    /// Checks the expression statements of a block, but for one whose value is the `result`.
    pub(crate) fn check_items(&mut self, items: &'a [Stmt<'a>], result: Option<&'a Stmt<'a>>) {
        for item in items.iter().map(without_labels) {
            if !result.is_some_and(|result| std::ptr::eq(result, item)) {
                self.check_statement(item);
            }
        }
    }

    #[inline]
    pub(crate) fn check_statement(&mut self, stmt: &'a Stmt<'a>) {
        if let StmtKind::Expr(expr) = &without_labels(stmt).kind {
            self.check_discarded(expr);
        }
    }

    pub(crate) fn check_discarded(&mut self, expr: &'a Expr<'a>) {
        self.count_assignment(expr);
        match expr.kind {
            ExprKind::Binary { operator: BinaryOperator::Assign, .. }
            | ExprKind::CompoundAssign(_) => {}
            ExprKind::Call(_) | ExprKind::Cast { .. } if expr.ty == Type::VOID => {}
            _ => self.check_discarded_value(expr),
        }
    }

    #[inline(never)]
    fn check_discarded_value(&mut self, expr: &'a Expr<'a>) {
        let Some((part, at)) = self.pointless_part(expr, 0) else { return };
        let (unit, whole) = (self.unit, expr.without_implicit());
        if self.is_unevaluated || (matches!(expr.kind, ExprKind::Statement(_)) && at.is_in_macro())
        {
            return;
        }
        if let Some(comparison) = Operation::binary(as_written(expr))
            && comparison.operator.is_comparison()
            && !self.is_from_macro_body(comparison.at)
        {
            return unit.warn_at(&UNUSED_COMPARISON, comparison.at, |message| {
                match comparison.operator {
                    BinaryOperator::Equal => message.at(expr.span).help("to assign, write `=`"),
                    _ => message.at(expr.span),
                }
            });
        }
        // A macro that yields a value may well be used as a statement.
        let is_quiet = self.is_from_macro_body(whole.location())
            || unit.sources.is_in_system_macro(whole.location());
        if let ExprKind::Call(call) = &part.kind {
            let name = self.callee(call).map_or("", |callee| unit.name(callee));
            match self.reason_to_use_result(call, part) {
                Some(reason) => unit.warn_at(&UNUSED_RESULT, at, |message| {
                    let warning =
                        message.with(part.span, &[&name]).help("use it, or cast it to `void`");
                    if reason.is_empty() { warning } else { warning.note(reason) }
                }),
                None if is_quiet => {}
                None => {
                    unit.warn_at(&POINTLESS_CALL, at, |message| message.with(part.span, &[&name]))
                }
            }
        } else if !is_quiet {
            self.warn_if_reachable(expr, &UNUSED_VALUE, at, |message| {
                message.at(part.span).help("remove it, or cast it to `void`")
            });
        }
    }

    fn is_from_macro_body(&self, at: Location) -> bool {
        self.unit.sources.expansion(at).is_some_and(|(it, _)| it.name.is_some())
    }

    fn callee(&self, call: &Call<'a>) -> Option<DeclId> {
        match call.callee.without_implicit().kind {
            ExprKind::DeclRef(decl) | ExprKind::Member { field: decl, .. } => Some(decl),
            _ => None,
        }
    }

    /// The message of a `warn_unused_result` attribute on the function or on the type of its result.
    fn reason_to_use_result(&self, call: &Call<'a>, result: &Expr<'a>) -> Option<&'a str> {
        let (types, decls) = (self.unit.types, self.unit.decls);
        let named = match types.written_kind(result.ty) {
            TypeKind::Typedef { decl, .. } => Some(decl),
            _ => None,
        };
        let tag = match types.kind(result.ty) {
            TypeKind::Record(id) => types.record(id).decl,
            TypeKind::Enum(id) => types.enumeration(id).decl,
            _ => None,
        };
        let bearers = [self.callee(call), named, tag].into_iter().flatten();
        bearers.flat_map(|decl| decls[decl].attributes).find_map(|attribute| match attribute.kind {
            AttributeKind::WarnUnusedResult { message, .. } => Some(message),
            _ => None,
        })
    }

    /// The part of a discarded expression that serves no purpose, and the token to point at.
    fn pointless_part(
        &self,
        mut expr: &'a Expr<'a>,
        depth: u32,
    ) -> Option<(&'a Expr<'a>, Location)> {
        use BinaryOperator::{Assign, Comma, LogicalAnd, LogicalOr};
        use UnaryOperator::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        let types = self.unit.types;
        let is_pointless =
            |part| depth < GREATEST_DEPTH && self.pointless_part(part, depth + 1).is_some();
        loop {
            expr = expr.without_parens();
            if expr.ty.is_error() {
                return None;
            }
            expr = match &expr.kind {
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                    if types.qualifiers(operand.ty).contains(Qualifiers::VOLATILE) =>
                {
                    return None;
                }
                ExprKind::ImplicitCast { operand, .. } | ExprKind::WithCleanups(operand) => operand,
                ExprKind::Binary { operator: Assign, .. }
                | ExprKind::Unary {
                    operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
                    ..
                }
                | ExprKind::CompoundAssign(_)
                | ExprKind::VaArg(_)
                | ExprKind::Atomic { .. }
                | ExprKind::PseudoObject(_)
                | ExprKind::Recovery(_) => return None,
                // `(work(), 0)` is the usual way to give an expression a type.
                ExprKind::Binary { operator: Comma, right, .. } => {
                    match right.without_parens().kind {
                        ExprKind::IntegerLiteral(value) if value.get() == 0 => return None,
                        _ => right,
                    }
                }
                ExprKind::Binary { operator: LogicalAnd | LogicalOr, left, right, at } => {
                    return (is_pointless(right) && is_pointless(left)).then_some((expr, *at));
                }
                ExprKind::Conditional(it) => is_pointless(it.then).then_some(&*it.otherwise)?,
                ExprKind::BinaryConditional { selection, .. } => selection.otherwise,
                ExprKind::Statement(_) => match &result_statement(expr)?.kind {
                    StmtKind::Expr(result) => result,
                    _ => return None,
                },
                ExprKind::Unary { .. } => return Some((expr, expr.location())),
                _ if types.is_void(expr.ty) => return None,
                ExprKind::Call(call) => {
                    let is_pure =
                        |kind: &_| matches!(kind, AttributeKind::Pure | AttributeKind::Const);
                    let is_pointless = self.callee(call).is_some_and(|it| {
                        self.unit.has_attribute(it, is_pure) || only_computes(self.unit.name(it))
                    }) || self.reason_to_use_result(call, expr).is_some();
                    return is_pointless.then_some((expr, call.callee.span.first));
                }
                ExprKind::Subscript { .. } => return Some((expr, expr.span.last)),
                _ => return Some((expr, expr.location())),
            };
        }
    }
}
