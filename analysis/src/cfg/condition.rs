//! Conditions that can go only one way, and calls that don't come back.

use rcfe_ast::{
    AttributeKind, BinaryOperator, Call, DeclKind, Expr, ExprKind, FloatValue, Linkage,
    UnaryOperator,
};

use crate::{Constant, View};

/// The operands of an `&&` or `||` that may skip its second, after whether it is `&&`.
pub(super) fn logical_operands<'a>(
    view: &View<'_, 'a>,
    expr: &'a Expr<'a>,
) -> Option<(bool, &'a Expr<'a>, &'a Expr<'a>)> {
    use BinaryOperator::{LogicalAnd, LogicalOr};
    let ExprKind::Binary { operator: operator @ (LogicalAnd | LogicalOr), left, right, .. } =
        &expr.kind
    else {
        return None;
    };
    (!view.types.is_vector(expr.ty)).then_some((*operator == LogicalAnd, left, right))
}

/// The truth of a condition, if that is the same whatever its variables hold.
pub(super) fn known_truth<'a>(view: &View<'_, 'a>, condition: &'a Expr<'a>) -> Option<bool> {
    use BinaryOperator::{BitAnd, Multiply};
    let condition = condition.without_parens();
    if let ExprKind::Binary { operator: Multiply | BitAnd, left, right, .. } = &condition.kind
        && [left, right].iter().any(|operand| view.fold_integer(operand) == Some(0))
    {
        return Some(false);
    }
    view.fold_condition(condition).or_else(|| Some(Tautology::of(view, condition)?.value))
}

/// A condition whose result doesn't depend on the variables in it.
#[derive(Clone, Copy, Debug)]
pub struct Tautology {
    pub kind: TautologyKind,
    pub value: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TautologyKind {
    /// `x < 1 && x > 5`
    Overlap,
    /// `x || !x`
    Negation,
    /// `(x & 4) == 3`
    MaskedEquality,
    /// `x | 4`
    SetBits,
    /// `(x < y) == 2`
    TruthOutOfRange,
}

impl Tautology {
    /// Looks at the operator at the top of `expr`, and no deeper than its operands' operands.
    pub fn of<'a>(view: &View<'_, 'a>, expr: &'a Expr<'a>) -> Option<Self> {
        use BinaryOperator::*;
        let ExprKind::Binary { operator, left, right, .. } = &expr.kind else { return None };
        let (operator, left, right) = (*operator, &**left, &**right);
        let found = |kind, value| Some(Self { kind, value });
        match operator {
            LogicalAnd | LogicalOr if negates(left, right) || negates(right, left) => {
                found(TautologyKind::Negation, operator == LogicalOr)
            }
            LogicalAnd | LogicalOr => {
                found(TautologyKind::Overlap, overlap(view, operator == LogicalAnd, left, right)?)
            }
            BitOr => match [left, right].map(|operand| named_number(view, operand)) {
                [Some(Constant::Integer(bits)), None] | [None, Some(Constant::Integer(bits))] => {
                    found(TautologyKind::SetBits, true).filter(|_| bits != 0)
                }
                _ => None,
            },
            _ if operator.is_comparison() => {
                let (operator, other, value) = match written_integer(view, left) {
                    Some(value) => (mirrored(operator), right, value),
                    None => (operator, left, written_integer(view, right)?),
                };
                if view.is_truth_value(other) {
                    let results = [0, 1].map(|truth: i128| holds(operator, truth, value));
                    return found(TautologyKind::TruthOutOfRange, results[0])
                        .filter(|_| results[0] == results[1]);
                }
                let ExprKind::Binary { operator: masking, left, right, .. } =
                    &other.without_parens().kind
                else {
                    return None;
                };
                let mask = || written_integer(view, left).or_else(|| written_integer(view, right));
                let can_be_equal = match (operator, masking) {
                    (Equal | NotEqual, BitAnd) => mask()? & value == value,
                    (Equal | NotEqual, BitOr) => mask()? | value == value,
                    _ => true,
                };
                found(TautologyKind::MaskedEquality, operator == NotEqual).filter(|_| !can_be_equal)
            }
            _ => None,
        }
    }
}

/// The operator that gives the same result with the operands exchanged.
pub fn mirrored(operator: BinaryOperator) -> BinaryOperator {
    use BinaryOperator::{Greater, GreaterEqual, Less, LessEqual};
    match operator {
        Less => Greater,
        Greater => Less,
        LessEqual => GreaterEqual,
        GreaterEqual => LessEqual,
        _ => operator,
    }
}

/// The result of a comparison.
pub fn holds<T: PartialOrd>(comparison: BinaryOperator, left: T, right: T) -> bool {
    match comparison {
        BinaryOperator::Less => left < right,
        BinaryOperator::Greater => left > right,
        BinaryOperator::LessEqual => left <= right,
        BinaryOperator::GreaterEqual => left >= right,
        BinaryOperator::Equal => left == right,
        _ => left != right,
    }
}

/// The value of an integer literal with at most a sign, `~` or `!` before it.
fn written_integer<'a>(view: &View<'_, 'a>, expr: &'a Expr<'a>) -> Option<i128> {
    let literal = match &expr.without_parens().kind {
        ExprKind::Unary { operand, .. } => operand.without_parens(),
        _ => expr.without_parens(),
    };
    matches!(literal.kind, ExprKind::IntegerLiteral(_)).then(|| view.fold_integer(expr))?
}

/// The value, as converted, of a literal or an enumerator.
fn named_number<'a>(view: &View<'_, 'a>, expr: &'a Expr<'a>) -> Option<Constant> {
    let inner = match &expr.without_implicit().kind {
        ExprKind::Unary { operator: UnaryOperator::Minus, operand } => operand.without_parens(),
        _ => expr.without_implicit(),
    };
    match inner.kind {
        ExprKind::IntegerLiteral(_)
        | ExprKind::FloatingLiteral(_)
        | ExprKind::CharacterLiteral(_) => {}
        ExprKind::DeclRef(decl) if matches!(view.decls[decl].kind, DeclKind::Enumerator { .. }) => {
        }
        _ => return None,
    }
    view.fold(expr)
}

fn negates<'a>(first: &'a Expr<'a>, second: &'a Expr<'a>) -> bool {
    matches!(&first.without_parens().kind,
        ExprKind::Unary { operator: UnaryOperator::LogicalNot, operand }
            if is_same_object(operand, second))
}

/// Whether two expressions name one variable, or one member or element of it.
pub fn is_same_object<'a>(mut first: &'a Expr<'a>, mut second: &'a Expr<'a>) -> bool {
    use ExprKind::{DeclRef, IntegerLiteral, Member, Subscript};
    loop {
        (first, second) = match (&first.without_implicit().kind, &second.without_implicit().kind) {
            (DeclRef(first), DeclRef(second)) => return first == second,
            (IntegerLiteral(first), IntegerLiteral(second)) => return first == second,
            (Member { base, field, .. }, Member { base: other, field: other_field, .. })
                if field == other_field =>
            {
                (base, other)
            }
            (Subscript { base, index }, Subscript { base: other, index: other_index })
                if is_same_object(index, other_index) =>
            {
                (base, other)
            }
            _ => return false,
        };
    }
}

/// The one result of two comparisons of one operand with constants, joined by `&&` or `||`.
fn overlap<'a>(
    view: &View<'_, 'a>,
    is_and: bool,
    left: &'a Expr<'a>,
    right: &'a Expr<'a>,
) -> Option<bool> {
    let comparison = |expr: &'a Expr<'a>| match &expr.without_parens().kind {
        ExprKind::Binary { operator, left, right, .. } if operator.is_comparison() => {
            Some((*operator, &**left, &**right))
        }
        _ => None,
    };
    let with_constant_last = |(operator, left, right)| match named_number(view, right) {
        Some(value) => Some((operator, left, value)),
        None => Some((mirrored(operator), right, named_number(view, left)?)),
    };
    let (left, right) = (comparison(left)?, comparison(right)?);
    let ((first, operand, one), (second, other_operand, other)) =
        (with_constant_last(left)?, with_constant_last(right)?);
    if !is_same_object(operand, other_operand)
        || !view.types.same_unqualified(operand.ty, other_operand.ty)
    {
        return None;
    }
    // The results can change only at the two constants.
    let results: Vec<_> = match (one, other) {
        (Constant::Integer(one), Constant::Integer(other)) => {
            let near = |it: i128| [it.saturating_sub(1), it, it.saturating_add(1)];
            let samples = near(one).into_iter().chain(near(other));
            let samples = samples.filter(|&it| view.wrap_integer(it, operand.ty) == it);
            samples.map(|it| (holds(first, it, one), holds(second, it, other))).collect()
        }
        (Constant::Float(one), Constant::Float(other)) => {
            let [one, other] = [one, other].map(FloatValue::to_f64);
            let samples = [f64::NEG_INFINITY, one, one.midpoint(other), other, f64::INFINITY];
            samples.map(|it| (holds(first, it, one), holds(second, it, other))).into()
        }
        _ => return None,
    };
    let is_fixed = |result: &dyn Fn(&(bool, bool)) -> bool| {
        results.iter().all(|it| result(it) == result(&results[0]))
    };
    let joined = |it: &(bool, bool)| if is_and { it.0 && it.1 } else { it.0 || it.1 };
    // A comparison that is fixed by itself is another fault.
    (is_fixed(&joined) && !is_fixed(&|it| it.0) && !is_fixed(&|it| it.1))
        .then(|| joined(&results[0]))
}

pub fn is_noreturn_attribute(kind: &AttributeKind<'_>) -> bool {
    matches!(
        kind,
        AttributeKind::NoReturn | AttributeKind::C11NoReturn | AttributeKind::CXX11NoReturn
    )
}

pub(super) fn never_returns<'a>(view: &View<'_, 'a>, call: &Call<'a>) -> bool {
    let ty = view.types.pointee(call.callee.ty).and_then(|it| view.types.as_function(it));
    if ty.is_some_and(|ty| ty.is_noreturn) {
        return true;
    }
    let Some(callee) = call.named_callee() else { return false };
    let Some(function) = view.function(callee) else { return false };
    let is_marked =
        |kind: &_| is_noreturn_attribute(kind) || matches!(kind, AttributeKind::AnalyzerNoReturn);
    view.has_attribute(callee, is_marked)
        || match view.decls[callee].name.map_or(&[][..], |name| view.symbols.bytes(name)) {
            b"__builtin_assume" | b"__assume" => {
                call.arguments.first().and_then(|it| view.fold_condition(it)) == Some(false)
            }
            b"abort" | b"exit" | b"_exit" | b"_Exit" | b"longjmp" | b"_longjmp" | b"siglongjmp" => {
                view.language.library_builtins && function.linkage == Linkage::External
            }
            _ => false,
        }
}
