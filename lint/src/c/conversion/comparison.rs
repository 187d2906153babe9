//! Comparisons whose result the range of an operand fixes, and those in which a negative operand
//! would be converted to a large unsigned one.

use rcfe_analysis::cfg::{holds, mirrored};
use rcfe_analysis::range::{Estimate, Range};
use rcfe_ast::{BinaryOperator, BuiltinType, DeclKind, Expr, ExprKind, TypeKind};
use rcfe_base::{Location, Message, messages};

use crate::Unit;
use crate::checker::{Checker, Operation};

messages! {
    SIGN_COMPARE: Off("sign-compare") "this compares the signed `{}` with the unsigned `{}`";
    OUT_OF_RANGE: Warning("tautological-constant-out-of-range-compare") "this comparison with {} is always {}";
    OF_TRUTH: Warning("tautological-constant-compare") "this comparison with {} is always {}";
    AT_TYPE_LIMIT: Off("tautological-type-limit-compare") "this comparison with {} is always {}";
    UNSIGNED_ZERO: Off("tautological-unsigned-zero-compare") "this comparison with {} is always {}";
    CHAR_ZERO: Off("tautological-unsigned-char-zero-compare") "this comparison with {} is always {}";
    ENUM_ZERO: Off("tautological-unsigned-enum-zero-compare") "this comparison with {} is always {}";
    BY_VALUE_RANGE: Off("tautological-value-range-compare") "this comparison with {} is always {}";
}

/// The warnings for which every comparison of integers must be looked at.
pub(crate) static ABOUT_COMPARISONS: &[&Message] =
    &[&SIGN_COMPARE, &AT_TYPE_LIMIT, &UNSIGNED_ZERO, &CHAR_ZERO, &ENUM_ZERO, &BY_VALUE_RANGE];

/// Whether a token comes from the macro `true` or `false`.
pub(crate) fn is_truth_macro(unit: Unit<'_, '_>, at: Location) -> bool {
    let name = unit.sources.expansion(at).and_then(|(expansion, _)| expansion.name);
    name.is_some_and(|name| matches!(unit.symbols.name(name), "true" | "false"))
}

/// The result of `operand operator constant` for every operand of a range, if it is one, and whether
/// the constant is in that range. `common` is the range of the type that they are compared in.
fn fixed_result(
    range: Range,
    common: Range,
    operator: BinaryOperator,
    constant: i128,
) -> Option<(bool, bool)> {
    let (least, greatest) =
        if range.width >= common.width { common.bounds() } else { range.bounds() };
    let top = common.bounds().1;
    // Negative values become the greatest unsigned ones.
    let wraps = least < 0 && common.is_non_negative;
    let is_in_range = (least..=greatest).contains(&constant) || wraps && constant > top + least;
    let (least, greatest) = if wraps { (0, top) } else { (least, greatest) };
    let result = holds(operator, least, constant);
    match operator {
        BinaryOperator::Equal | BinaryOperator::NotEqual if !is_in_range => {
            Some((operator == BinaryOperator::NotEqual, false))
        }
        BinaryOperator::Equal | BinaryOperator::NotEqual => {
            (least == greatest).then_some((result, true))
        }
        _ => (result == holds(operator, greatest, constant)).then_some((result, is_in_range)),
    }
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_compared_ranges(&mut self, expr: &'a Expr<'a>, comparison: Operation<'a>) {
        let (unit, Operation { left, right, .. }) = (self.unit, comparison);
        let common = unit.scalar_part(left.ty);
        if !unit.types.is_integer(common) || self.is_unevaluated {
            return;
        }
        let is_thorough = self.state.gates.comparisons || self.state.gates.conversions;
        // A constant of the operand's own type is never outside that type.
        let is_narrow = |operand: &'a Expr<'a>| {
            let operand = operand.without_implicit();
            !matches!(operand.kind, ExprKind::IntegerLiteral(_))
                && (unit.types.integer_width(operand.ty) < unit.types.integer_width(common)
                    || unit.is_truth_value(operand))
        };
        if !is_thorough && !is_narrow(left) && !is_narrow(right) {
            return;
        }
        let is_fixed = match (unit.evident_integer(left), unit.evident_integer(right)) {
            (Some(_), Some(_)) => true,
            (None, Some(value)) => self.check_against_constant(expr, comparison, value),
            (Some(value), None) => {
                let operator = mirrored(comparison.operator);
                self.check_against_constant(
                    expr,
                    Operation { operator, left: right, right: left, ..comparison },
                    value,
                )
            }
            (None, None) => false,
        };
        if is_thorough && !is_fixed && !unit.types.is_signed(common) {
            self.check_signs(expr, comparison);
        }
    }

    /// Returns whether the result is fixed in a way that deserves a warning. The constant is on the right.
    fn check_against_constant(
        &mut self,
        expr: &'a Expr<'a>,
        Operation { operator, at, left, right }: Operation<'a>,
        value: i128,
    ) -> bool {
        let (unit, types) = (self.unit, self.unit.types);
        let (operand, constant, common) =
            (left.without_implicit(), right.without_implicit(), unit.range_of_type(left.ty));
        let is_enum = |ty| matches!(types.kind(ty), TypeKind::Enum(_));
        if common.width >= 128
            || is_enum(constant.ty) && types.same_unqualified(constant.ty, operand.ty)
        {
            return false;
        }
        let is_truth = unit.is_truth_value(operand);
        let of_type = if is_truth { Range::TRUTH } else { unit.range_of_type(operand.ty) };
        let by_type = fixed_result(of_type, common, operator, value);
        let is_thorough = self.state.gates.comparisons || self.state.gates.conversions;
        let range = if by_type.is_none() && is_thorough {
            unit.range_of(operand, Estimate::Certain)
        } else {
            of_type
        };
        let by_value = || fixed_result(range, common, operator, value).filter(|_| range.width > 0);
        let Some((result, is_in_range)) = by_type.or_else(by_value) else { return false };
        // A named limit may differ in another configuration.
        let is_named = matches!(constant.kind, ExprKind::DeclRef(it) if matches!(unit.decls[it].kind, DeclKind::Enumerator { .. }))
            || constant.span.first.is_in_macro() && !is_truth_macro(unit, constant.span.first);
        if is_in_range && is_named {
            return false;
        }
        let is_unsigned_zero = value == 0 && (of_type.is_non_negative || common.is_non_negative);
        let message = match types.builtin(operand.ty) {
            _ if by_type.is_none() && !(is_unsigned_zero && unit.bit_field(operand).is_some()) => {
                &BY_VALUE_RANGE
            }
            _ if !is_in_range => &OUT_OF_RANGE,
            _ if is_truth => &OF_TRUTH,
            _ if !is_unsigned_zero => &AT_TYPE_LIMIT,
            _ if is_enum(operand.ty) => &ENUM_ZERO,
            Some(BuiltinType::Char) => &CHAR_ZERO,
            _ => &UNSIGNED_ZERO,
        };
        let make = |message: &'static Message| {
            let (least, greatest) = range.bounds();
            let reason = match least < 0 && common.is_non_negative {
                true => format!("this is compared as `{}`", unit.spell(left.ty)),
                false => format!("this is between {least} and {greatest}"),
            };
            message.with(at, &[&value, &result]).also(operand.span, reason)
        };
        match by_type.is_some() && (!is_in_range || is_truth) {
            true => self.warn_if_reachable(expr, message, at, make),
            false => unit.warn_at(message, at, make),
        }
        true
    }

    fn check_signs(&mut self, expr: &'a Expr<'a>, comparison: Operation<'a>) {
        let (unit, common) = (self.unit, comparison.left.ty);
        let (left, right) = (self.compared(comparison.left), self.compared(comparison.right));
        let is_signed = |it: &Expr<'a>| unit.types.is_signed(unit.scalar_part(it.ty));
        let (signed, unsigned) = match (is_signed(left), is_signed(right)) {
            (true, _) => (left, right),
            (_, true) => (right, left),
            _ => return,
        };
        // The change of sign is this warning's matter alone.
        if self.state.gates.conversions {
            self.mark_judged(comparison.left);
            self.mark_judged(comparison.right);
        }
        if !unit.is_enabled(&SIGN_COMPARE, comparison.at)
            || unit.range_of(signed, Estimate::Likely).is_non_negative
        {
            return;
        }
        // A negative value becomes one with its highest bit set, which a narrower one can't equal.
        if matches!(comparison.operator, BinaryOperator::Equal | BinaryOperator::NotEqual)
            && unit.range_of(unsigned, Estimate::Likely).width < unit.range_of_type(common).width
        {
            return;
        }
        self.warn_if_reachable(expr, &SIGN_COMPARE, comparison.at, |message| {
            let effect = format!(
                "converted to `{}`, so -1 counts as the greatest value",
                unit.spell(common)
            );
            message
                .with(comparison.at, &[&unit.spell(signed.ty), &unit.spell(unsigned.ty)])
                .also(signed.span, effect)
                .help("give both operands the same signedness, or cast one")
        });
    }

    /// The operand before its conversions. Macros such as `MIN` copy theirs into variables declared
    /// with `typeof`, so then the original is what counts.
    fn compared(&self, operand: &'a Expr<'a>) -> &'a Expr<'a> {
        let operand = operand.without_implicit();
        match self.unit.types.written_kind(operand.ty) {
            TypeKind::TypeOfExpr { operand, .. } => operand.0.without_implicit(),
            _ => operand,
        }
    }
}
