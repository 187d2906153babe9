//! Conversions between integers that lose bits or change the sign.

use rcfe_analysis::range::{Estimate, Range};
use rcfe_ast::{ExprKind, Type, TypeKind, UnaryOperator};
use rcfe_base::messages;

use super::Conversion;
use crate::checker::Checker;

messages! {
    CHANGED_CONSTANT: Warning("constant-conversion") "{} doesn't fit in `{}`, and becomes {}";
    SHORTENS: Off("shorten-64-to-32") "converting `{}` to `{}` drops the upper 32 bits";
    LOSES_BITS: Off("implicit-int-conversion") "converting `{}` to `{}` may drop upper bits";
    NEGATION_LOSES_BITS: Off("implicit-int-conversion-on-negation") "converting this negated `{}` to `{}` may drop upper bits";
    ZEROS_ABOVE: Off("implicit-int-conversion") "this is negated as `{}`, so as `{}` its upper bits are zeros";
    STAYS_POSITIVE: Off("sign-conversion") "this is negated as `{}`, so as `{}` it is not negative";
    CHANGES_SIGN: Off("sign-conversion") "converting `{}` to `{}` may change the sign";
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn check_integer_conversion(
        &mut self,
        conversion: Conversion<'a>,
        from: Type,
        to: Type,
    ) {
        let (unit, types, source) = (self.unit, self.unit.types, conversion.source);
        let (whole, target) = (unit.range_of_type(from), unit.range_of_type(to));
        let is_thorough = self.state.gates.conversions;
        if target.width >= whole.width && !is_thorough || types.is_bool(to) {
            return;
        }
        if target.width < whole.width
            && unit.may_be_constant(source)
            && let Some(value) = unit.fold_integer(source)
        {
            let needed = Range::of_value(value);
            let fills_sign_bit = needed == Range::new(target.width, true)
                && !target.is_non_negative
                && !whole.is_non_negative;
            if needed.width > target.width
                || fills_sign_bit && !self.is_bit_pattern(conversion, target)
            {
                return self.warn_of_conversion(conversion, &CHANGED_CONSTANT, true, |message| {
                    let (name, result) =
                        (unit.spell(conversion.target), unit.wrap_integer(value, to));
                    message
                        .with(source.span, &[&value, &name, &result])
                        .help("cast it, if that is meant")
                });
            }
        }
        if !is_thorough {
            return;
        }
        let likely = unit.range_of(source, Estimate::Likely);
        let is_negation =
            matches!(source.kind, ExprKind::Unary { operator: UnaryOperator::Minus, .. });
        let is_enum = |ty| matches!(types.kind(ty), TypeKind::Enum(_));
        let changes_sign = match target.is_non_negative {
            true => !likely.is_non_negative,
            false => likely == Range::new(target.width, true),
        };
        let is_alike = match (is_enum(from), is_enum(to)) {
            (false, false) => whole.is_non_negative == target.is_non_negative,
            (from, to) => from && to,
        };
        let message = if likely.width > target.width {
            match (target.width, whole.width) {
                _ if is_negation => &NEGATION_LOSES_BITS,
                (32, 64) if !types.is_vector(source.ty) => &SHORTENS,
                _ => &LOSES_BITS,
            }
        } else if is_negation && whole.is_non_negative && target.width > whole.width {
            if target.is_non_negative { &ZEROS_ABOVE } else { &STAYS_POSITIVE }
        } else if changes_sign && !is_alike {
            &CHANGES_SIGN
        } else {
            return;
        };
        self.warn_of_types(conversion, message, None);
    }

    /// `0xff`, or a number in a list of `char`s, is meant for its bits and not for its value.
    fn is_bit_pattern(
        &self,
        Conversion { source, is_listed, .. }: Conversion<'a>,
        target: Range,
    ) -> bool {
        let sources = self.unit.sources;
        let first_byte = || {
            let (file, offset) =
                sources.file_offset(sources.spelling_location(source.span.first))?;
            sources.file(file).text.get(offset as usize).copied()
        };
        is_listed && target.width == 8
            || matches!(source.kind, ExprKind::IntegerLiteral(_)) && first_byte() == Some(b'0')
    }
}
