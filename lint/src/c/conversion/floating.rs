//! Conversions from, to and between floating types.

use rcfe_analysis::Constant;
use rcfe_analysis::range::Estimate;
use rcfe_ast::{CompoundAssign, Expr, ExprKind, FloatValue, Type, UnaryOperator};
use rcfe_base::messages;
use rcfe_platform::target::FloatFormat;

use super::Conversion;
use crate::Unit;
use crate::checker::Checker;

messages! {
    CHANGED_LITERAL: Warning("literal-conversion") "as `{}`, {} becomes {}";
    LITERAL_OVERFLOWS: Warning("literal-conversion") "{} is outside the range of `{}`, so converting it is undefined";
    OVERFLOWS: Off("float-overflow-conversion") "{} is outside the range of `{}`, so converting it is undefined";
    REACHES_LIMIT: Off("float-overflow-conversion") "as `{}`, {} becomes {}";
    BECOMES_ZERO: Off("float-zero-conversion") "as `{}`, {} becomes {}";
    DROPS_FRACTION: Off("float-conversion") "converting `{}` to `{}` drops any fraction";
    LOSES_PRECISION: Off("implicit-float-conversion") "converting `{}` to `{}` loses precision";
    RESULT_LOSES_PRECISION: Off("implicit-float-conversion") "this is computed as `{}`, and loses precision when it is stored as `{}`";
    PROMOTED: Off("double-promotion") "this `{}` is widened to `{}`, which may be far slower";
    ROUNDS_CONSTANT: Warning("implicit-const-int-float-conversion") "`{}` has too few digits for {}, which is rounded";
    ROUNDS_INTEGER: Off("implicit-int-float-conversion") "converting `{}` to `{}` may round it";
}

/// How many binary digits a floating type has.
fn digits(unit: Unit<'_, '_>, ty: Type) -> u32 {
    unit.types.float_format(ty).map_or(0, |format| match format {
        FloatFormat::BrainHalf => 8,
        FloatFormat::Half => 11,
        FloatFormat::Single => 24,
        FloatFormat::Double => 53,
        FloatFormat::X87Extended => 64,
        FloatFormat::Quad => 113,
    })
}

fn fold_floating<'a>(unit: Unit<'_, 'a>, expr: &'a Expr<'a>) -> Option<FloatValue> {
    match unit.fold(expr)? {
        Constant::Float(value) => Some(value),
        Constant::Integer(_) => None,
    }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn check_floating_conversion(
        &mut self,
        conversion: Conversion<'a>,
        from: Type,
        to: Type,
    ) {
        let unit = self.unit;
        if !self.state.gates.conversions {
            return;
        }
        let is_exact = || {
            let both = fold_floating(unit, conversion.source).zip(unit.types.float_format(to));
            both.is_some_and(|(value, format)| {
                FloatValue::rounded(value.to_quad(), format) == value
            })
        };
        if digits(unit, from) < digits(unit, to) {
            let help = "write constants with `f`, as in `0.5f`, or cast it if that is meant";
            self.warn_of_types(conversion, &PROMOTED, Some(help));
        } else if digits(unit, from) > digits(unit, to) && !is_exact() {
            self.warn_of_types(conversion, &LOSES_PRECISION, None);
        }
    }

    pub(super) fn check_floating_to_integer(&mut self, conversion: Conversion<'a>, to: Type) {
        use UnaryOperator::{Minus, Plus};
        let (unit, source) = (self.unit, conversion.source);
        let unsigned = match &source.kind {
            ExprKind::Unary { operator: Minus | Plus, operand } => operand.without_implicit(),
            _ => source,
        };
        let is_literal = matches!(unsigned.kind, ExprKind::FloatingLiteral(_));
        if !is_literal && !self.state.gates.conversions {
            return;
        }
        let Some(value) = fold_floating(unit, source).map(FloatValue::to_f64) else {
            return self.warn_of_types(conversion, &DROPS_FRACTION, None);
        };
        let ((least, greatest), is_bool) =
            (unit.range_of_type(to).bounds(), unit.types.is_bool(to));
        let (whole, name) =
            (value as i128, || unit.spell(unit.types.unqualified(conversion.target)));
        let fits = value.is_finite() && (least..=greatest).contains(&whole);
        // A `float` is shown with the digits that were written.
        let shown = || match unit.types.float_format(source.ty) {
            Some(FloatFormat::Single) => format!("{:?}", value as f32),
            _ => format!("{value:?}"),
        };
        if !fits && !is_bool {
            let message = if is_literal { &LITERAL_OVERFLOWS } else { &OVERFLOWS };
            return self.warn_of_conversion(conversion, message, false, |it| {
                it.with(source.span, &[&shown(), &name()])
            });
        }
        let is_exact = fits && value.fract() == 0.0 && (value != 0.0 || value.is_sign_positive());
        let message = match whole.clamp(least, greatest) {
            _ if is_literal && is_exact => return,
            _ if is_literal => &CHANGED_LITERAL,
            0 if value != 0.0 => &BECOMES_ZERO,
            limit if !is_exact && limit != 0 && (limit == least || limit == greatest) => {
                &REACHES_LIMIT
            }
            _ => return self.warn_of_types(conversion, &DROPS_FRACTION, None),
        };
        self.warn_of_conversion(conversion, message, false, |message| {
            let result = if is_bool { (value != 0.0).into() } else { whole };
            message
                .with(source.span, &[&name(), &shown(), &result])
                .help("write the integer, or use a floating type")
        });
    }

    pub(super) fn check_integer_to_floating(&mut self, conversion: Conversion<'a>, to: Type) {
        let (unit, source) = (self.unit, conversion.source);
        let available = digits(unit, to);
        match unit.evident_integer(source) {
            Some(value) => {
                let magnitude = value.unsigned_abs();
                if magnitude.leading_zeros() + magnitude.trailing_zeros() + available < 128 {
                    self.warn_of_conversion(conversion, &ROUNDS_CONSTANT, true, |message| {
                        message
                            .with(source.span, &[&unit.spell(to), &value])
                            .help("cast it, if that is meant")
                    });
                }
            }
            None if self.state.gates.conversions
                && unit.range_of(source, Estimate::Likely).width > available =>
            {
                self.warn_of_types(conversion, &ROUNDS_INTEGER, None);
            }
            None => {}
        }
    }

    /// The result of a compound assignment is converted back with no cast in the tree.
    pub(crate) fn check_stored_result(&mut self, expr: &'a Expr<'a>, it: &'a CompoundAssign<'a>) {
        let (unit, types, target) = (self.unit, self.unit.types, it.left.ty);
        if self.is_unevaluated
            || !types.is_floating(it.result_type)
            || types.builtin(target).is_none()
        {
            return;
        }
        let (message, source) = match types.is_integer(target) {
            true => (&DROPS_FRACTION, expr),
            false if digits(unit, target) < digits(unit, it.result_type) => {
                (&RESULT_LOSES_PRECISION, &*it.right)
            }
            false => return,
        };
        let conversion = Conversion { whole: it.right, source, target, is_listed: false };
        self.warn_of_conversion(conversion, message, false, |message| {
            message.with(
                expr.span,
                &[&unit.spell(it.result_type), &unit.spell(types.unqualified(target))],
            )
        });
    }
}
