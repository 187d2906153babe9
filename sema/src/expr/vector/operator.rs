//! Operators with a vector operand (OpenCL C 6.4.6, 6.5).

use std::cmp::Ordering;

use rcfe_ast::{BinaryOperator, CastKind, Expr, FloatValue, Type, TypeKind};
use rcfe_base::{Location, messages};
use rcfe_platform::target::FloatFormat;

use crate::Sema;
use crate::expr::binary::Operation;

messages! {
    DIFFERENT_VECTORS: Error "cannot combine `{}` with `{}`, a different type of vector";
    NOT_A_LANE: Error "cannot combine `{}` with `{}`";
    SCALAR_OUTRANKS: Error "the scalar `{}` outranks the `{}` components of the vector";
    SCALAR_TRUNCATED: Error "the scalar `{}` may not fit in the `{}` components of the vector";
    COMPLEX_SCALAR: Warning("vector-conversion") "a complex number is no component for `{}`";
    SCALAR_SHIFTED: Error "cannot shift the scalar `{}` by the vector `{}`";
    SHIFT_LENGTHS: Error "cannot shift `{}` by `{}`, a vector of another length";
    SHIFT_SIZES: DefaultError("vec-elem-size") "the components of `{}` and `{}` differ in size";
    UNSELECTABLE: Error "a vector condition selects numbers or vectors, not `{}` and `{}`";
    CONDITION_SHAPE: Error "the condition `{}` cannot select the components of `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(in crate::expr) fn vector_operation(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        use BinaryOperator::*;
        let operands = [left.ty, right.ty];
        let are_integers = operands.iter().all(|&ty| self.types.is_integer(self.lane_type(ty)));
        let has_bool_lanes = operands
            .iter()
            .any(|&ty| self.is_extended_vector(ty) && self.types.is_bool(self.lane_type(ty)));
        let is_logical = matches!(operation.operator, LogicalAnd | LogicalOr);
        let is_valid = match operation.operator {
            Multiply | Divide | Add | Subtract | LogicalAnd | LogicalOr => !has_bool_lanes,
            Remainder | ShiftLeft | ShiftRight => are_integers && !has_bool_lanes,
            BitAnd | BitXor | BitOr => are_integers,
            _ => true,
        };
        if !is_valid {
            return self.invalid_operands(operation, left, right);
        }
        if let ShiftLeft | ShiftRight = operation.operator {
            return self.vector_shift(operation, left, right);
        }
        let common = self.common_vector_type(operation.at, operation.is_compound, left, right);
        if common.is_error() || !(is_logical || operation.operator.is_comparison()) {
            return common;
        }
        if is_logical && (self.is_untestable_float(common) || !self.is_extended_vector(common)) {
            return self.invalid_operands(operation, left, right);
        }
        self.mask_type(common)
    }

    /// Brings two values, of which at least one is a vector, to one vector type.
    pub(in crate::expr) fn common_vector_type(
        &mut self,
        at: Location,
        is_compound: bool,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        let (first, second) = (self.types.unqualified(left.ty), self.types.unqualified(right.ty));
        if self.types.same(first, second) {
            return first;
        }
        let keeps_left = match self.have_same_lanes(first, second) {
            true => self.is_extended_vector(first),
            false => self.types.is_vector(first),
        };
        let (vector, other) = if keeps_left { (first, &mut *right) } else { (second, &mut *left) };
        if !self.types.is_vector(other.ty) && self.splat_operand(other, vector) {
            return vector;
        }
        let is_lax = self.converts_laxly(other.ty, vector)
            && (!is_compound
                || self.types.is_vector(other.ty)
                || self.types.vector(vector).is_some_and(|(_, lanes)| lanes == 1));
        if is_lax || self.have_same_lanes(first, second) {
            self.cast_to(other, CastKind::BitCast, vector);
            return vector;
        }
        let other = other.ty;
        self.reject_vector_operands(at, vector, other, left, right)
    }

    #[cold]
    fn reject_vector_operands(
        &self,
        at: Location,
        vector: Type,
        other: Type,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) -> Type {
        let (first, second) = (self.spell_value(left.ty), self.spell_value(right.ty));
        let diagnostic = if let Some(help) = self.vector_conversion_help(other, vector) {
            DIFFERENT_VECTORS.with(at, &[&first, &second]).help(help)
        } else if self.types.is_real(other) {
            let element = self.spell(self.lane_type(vector));
            let message =
                if self.language.is_opencl() { &SCALAR_OUTRANKS } else { &SCALAR_TRUNCATED };
            let scalar = if self.types.is_vector(left.ty) { right } else { left };
            let is_double_constant =
                matches!(scalar.without_parens().kind, rcfe_ast::ExprKind::FloatingLiteral(_))
                    && self.types.same(self.lane_type(vector), Type::FLOAT);
            message.with(at, &[&self.spell_value(other), &element]).help(match is_double_constant {
                true => "add the suffix `f` to the constant".into(),
                false => format!("cast the scalar with `({element})`, or convert the vector"),
            })
        } else {
            NOT_A_LANE.with(at, &[&first, &second])
        };
        self.refuse(self.with_operands(diagnostic, left, right))
    }

    /// Widens a scalar operand to a vector, if the vector's sort allows that conversion.
    fn splat_operand(&mut self, scalar: &mut Expr<'a>, vector: Type) -> bool {
        let element = self.lane_type(vector);
        let is_gnu_integer = !self.is_extended_vector(vector) && self.types.is_integer(element);
        if is_gnu_integer && self.complex_part(scalar.ty).is_some() {
            self.report(COMPLEX_SCALAR.with(scalar.span, &[&self.spell_value(vector)]));
            self.implicit_cast(scalar, CastKind::VectorSplat, vector);
            return true;
        }
        let is_allowed = match self.is_extended_vector(vector) {
            true => self.suits_extended_lane(scalar.ty, element),
            false => self.suits_gnu_lane(scalar, element),
        };
        if is_allowed {
            self.convert_scalar(scalar, element);
            self.cast_to(scalar, CastKind::VectorSplat, vector);
        }
        is_allowed
    }

    /// OpenCL C 6.4.6: the scalar may not have a greater rank than the element type.
    fn suits_extended_lane(&self, scalar: Type, element: Type) -> bool {
        let is_lenient = !self.language.is_opencl();
        match (self.floating_rank(scalar), self.floating_rank(element)) {
            (Some(given), Some(lane)) => is_lenient || given <= lane,
            (Some(_), None) => false,
            (None, _) if !self.types.is_integer(scalar) => false,
            (None, lane) => {
                is_lenient || lane.is_some() || self.compare_integers(scalar, element).is_le()
            }
        }
    }

    /// GNU's rule: the scalar's type, or its value if that is constant, must fit in the element type.
    fn suits_gnu_lane(&self, scalar: &Expr<'a>, element: Type) -> bool {
        let ty = scalar.ty;
        let significant_bits = |value: i128| match value < 0 {
            true => 129 - value.leading_ones(),
            false => 128 - value.leading_zeros(),
        };
        match (self.types.is_floating(ty), self.types.float_format(element)) {
            (true, None) => self.types.size_of(ty) == self.types.size_of(element),
            (true, Some(format)) => match self.fold_float(scalar) {
                Some(value) => FloatValue::rounded(value.to_quad(), format) == value,
                None => self.floating_rank(ty) <= self.floating_rank(element),
            },
            (false, _) if !self.types.is_integer(ty) => false,
            (false, None) => match self.compare_integers(ty, element) {
                Ordering::Equal => !matches!(self.types.kind(ty), TypeKind::Enum(_)),
                Ordering::Less => true,
                Ordering::Greater => self.fold_integer(scalar).is_some_and(|value| {
                    significant_bits(value) <= self.types.integer_width(element)
                }),
            },
            (false, Some(format)) => {
                let bits = match self.fold_integer(scalar).map(i128::unsigned_abs) {
                    Some(value) => {
                        128u32.saturating_sub(value.leading_zeros() + value.trailing_zeros())
                    }
                    None => self.types.integer_width(ty),
                };
                bits <= precision(format)
            }
        }
    }

    /// OpenCL C 6.5.10. Both operands have integer elements.
    fn vector_shift(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        self.promote(left);
        self.promote(right);
        let message = match (self.types.vector(left.ty), self.types.vector(right.ty)) {
            (Some((_, lanes)), None) => {
                let counts = self.extended_vector(right.ty, lanes);
                self.cast_to(right, CastKind::VectorSplat, counts);
                return left.ty;
            }
            (None, Some((element, lanes))) if !self.language.is_opencl() => {
                let vector = self.extended_vector(element, lanes);
                self.cast_to(left, CastKind::IntegralCast, element);
                self.cast_to(left, CastKind::VectorSplat, vector);
                return vector;
            }
            (Some(shifted), Some(counts)) if shifted.1 == counts.1 => {
                if !self.language.is_opencl()
                    && self.types.size_of(shifted.0) != self.types.size_of(counts.0)
                {
                    self.report_operands(&SHIFT_SIZES, operation.at, left, right);
                }
                return left.ty;
            }
            (Some(_), Some(_)) => &SHIFT_LENGTHS,
            (None, _) => &SCALAR_SHIFTED,
        };
        self.report_operands(message, operation.at, left, right);
        Type::ERROR
    }

    /// OpenCL C 6.5.9: with a vector condition, `?:` selects each component on its own.
    pub(in crate::expr) fn vector_selection(
        &mut self,
        at: Location,
        condition: &Expr<'a>,
        then: &mut Expr<'a>,
        otherwise: &mut Expr<'a>,
    ) -> Type {
        let Some((mask, lanes)) = self.types.vector(condition.ty) else { return Type::ERROR };
        if !self.types.is_integer(mask) {
            return self.reject_floating_condition(at, condition);
        }
        let result = if self.types.is_vector(then.ty) || self.types.is_vector(otherwise.ty) {
            self.common_vector_type(at, false, then, otherwise)
        } else if self.types.is_real(then.ty) && self.types.is_real(otherwise.ty) {
            let element = self.common_arithmetic_type(then.ty, otherwise.ty);
            let vector = self.extended_vector(self.types.unqualified(element), lanes);
            for branch in [then, otherwise] {
                self.convert_scalar(branch, self.lane_type(vector));
                self.cast_to(branch, CastKind::VectorSplat, vector);
            }
            vector
        } else {
            self.report_operands(&UNSELECTABLE, at, then, otherwise);
            Type::ERROR
        };
        let Some((element, count)) = self.types.vector(result) else { return Type::ERROR };
        let sizes_agree =
            self.types.is_bool(mask) || self.types.size_of(mask) == self.types.size_of(element);
        if count == lanes && sizes_agree {
            return result;
        }
        let wanted = self.mask_type(result);
        let diagnostic = CONDITION_SHAPE
            .with(condition.span, &[&self.spell_value(condition.ty), &self.spell_value(result)])
            .note("the condition needs as many components as the result, and of the same size");
        self.refuse(match self.vector_conversion_help(condition.ty, wanted) {
            Some(help) => diagnostic.placed_at(at).help(help),
            None => diagnostic.placed_at(at),
        })
    }
}

/// The bits in a format's significand.
fn precision(format: FloatFormat) -> u32 {
    match format {
        FloatFormat::BrainHalf => 8,
        FloatFormat::Half => 11,
        FloatFormat::Single => 24,
        FloatFormat::Double => 53,
        FloatFormat::X87Extended => 64,
        FloatFormat::Quad => 113,
    }
}
