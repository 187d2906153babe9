//! How many bits the value of an integer expression needs, and whether it can be negative.

use rcfe_ast::{
    AddressSpace, BinaryOperator, CastKind, CompoundAssign, DeclKind, Expr, ExprKind, Field,
    Qualifiers, Type, TypeKind, UnaryOperator,
};

use crate::View;

/// Below this depth an expression counts as any value of its type.
const GREATEST_DEPTH: u32 = 64;

/// What to expect of sums, differences and products.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Estimate {
    /// They are no wider than their operands, as their author means them to be.
    Likely,
    /// They may carry.
    Certain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    /// In bits, with the sign bit if there is one.
    pub width: u32,
    pub is_non_negative: bool,
}

impl Range {
    pub const TRUTH: Self = Self::new(1, true);

    pub const fn new(width: u32, is_non_negative: bool) -> Self {
        Self { width, is_non_negative }
    }

    pub fn of_value(value: i128) -> Self {
        match value {
            0.. => Self::new(128 - value.leading_zeros(), true),
            _ => Self::new(129 - value.leading_ones(), false),
        }
    }

    /// The least and the greatest value, as far as an `i128` can say.
    pub fn bounds(self) -> (i128, i128) {
        let greatest = i128::MAX >> (127 - self.magnitude().min(127));
        (if self.is_non_negative { 0 } else { !greatest }, greatest)
    }

    fn of_magnitude(bits: u32, is_non_negative: bool) -> Self {
        Self::new(bits + u32::from(!is_non_negative), is_non_negative)
    }

    fn magnitude(self) -> u32 {
        self.width.saturating_sub(u32::from(!self.is_non_negative))
    }

    /// The range that holds both.
    pub fn join(self, other: Self) -> Self {
        let is_non_negative = self.is_non_negative && other.is_non_negative;
        Self::of_magnitude(self.magnitude().max(other.magnitude()), is_non_negative)
    }

    fn narrowed(self, bits: u32) -> Self {
        Self::of_magnitude(self.magnitude().saturating_sub(bits), self.is_non_negative)
    }

    /// The result of an operator that looks at both ranges.
    fn combined(self, operator: BinaryOperator, other: Self, estimate: Estimate) -> Self {
        use BinaryOperator::{Add, BitAnd, Divide, Multiply, Remainder, Subtract};
        let (joined, carries) = (self.join(other), estimate == Estimate::Certain);
        match operator {
            BitAnd => {
                let masks = [self, other].into_iter().filter(|range| range.is_non_negative);
                masks.min_by_key(|range| range.width).unwrap_or(joined)
            }
            Divide => Self::new(self.width, joined.is_non_negative),
            Remainder => {
                Self::of_magnitude(self.magnitude().min(other.magnitude()), self.is_non_negative)
            }
            Add if carries => Self { width: joined.width + 1, ..joined },
            Subtract if carries => Self::of_magnitude(
                joined.magnitude() + u32::from(!joined.is_non_negative),
                self.is_non_negative && other.width == 0,
            ),
            Multiply if carries => {
                let carry = u32::from(!self.is_non_negative && !other.is_non_negative);
                Self::of_magnitude(
                    self.magnitude() + other.magnitude() + carry,
                    joined.is_non_negative,
                )
            }
            _ => joined,
        }
    }
}

impl<'a> View<'_, 'a> {
    /// The type of a lane, of a complex number's parts, or of an atomic object's value.
    #[inline]
    pub fn scalar_part(&self, ty: Type) -> Type {
        match self.types.kind(ty) {
            TypeKind::Vector { element, .. }
            | TypeKind::ExtVector { element, .. }
            | TypeKind::Complex(element)
            | TypeKind::Atomic(element) => element,
            _ => ty,
        }
    }

    pub fn range_of_type(&self, ty: Type) -> Range {
        let ty = self.scalar_part(ty);
        Range::new(self.types.integer_width(ty), !self.types.is_signed(ty))
    }

    /// The bit-field that an expression names.
    #[inline]
    pub fn bit_field(&self, expr: &Expr<'a>) -> Option<Field<'a>> {
        let ExprKind::Member { field, .. } = expr.without_parens().kind else { return None };
        let DeclKind::Field(field) = self.decls[field].kind else { return None };
        field.width.and(Some(field))
    }

    pub fn range_of(&self, expr: &'a Expr<'a>, estimate: Estimate) -> Range {
        self.range_at_depth(expr, estimate, 0)
    }

    /// The value of an integer constant expression. In OpenCL C a `const` variable counts as one.
    pub fn evident_integer(&self, expr: &'a Expr<'a>) -> Option<i128> {
        self.may_be_constant(expr).then_some(())?;
        if self.language.is_opencl() {
            self.fold_integer(expr)
        } else {
            self.integer_constant(expr)
        }
    }

    /// A quick look down the first operands, which rules out most of what isn't a constant. It also
    /// rules out the ends of long chains, so that folding each link takes linear time.
    #[inline]
    pub fn may_be_constant(&self, mut expr: &'a Expr<'a>) -> bool {
        for _ in 0..24 {
            expr = match &expr.kind {
                ExprKind::Paren(operand)
                | ExprKind::ImplicitCast { operand, .. }
                | ExprKind::Cast { operand, .. }
                | ExprKind::Unary { operand, .. }
                | ExprKind::Binary { left: operand, .. }
                | ExprKind::Subscript { base: operand, .. }
                | ExprKind::Member { base: operand, .. } => operand,
                ExprKind::Conditional(it) => it.condition,
                ExprKind::DeclRef(decl) => match self.decls[*decl].kind {
                    DeclKind::Variable(it) if self.is_unchanging(expr.ty) => match it.initializer {
                        Some(initializer) => initializer,
                        None => return false,
                    },
                    kind => return matches!(kind, DeclKind::Enumerator { .. }),
                },
                ExprKind::Call(call) => {
                    return !call.arguments.is_empty() && !self.language.is_opencl();
                }
                _ => return true,
            };
        }
        false
    }

    /// Whether its form leaves it only the values 0 and 1.
    pub fn is_truth_value(&self, expr: &Expr<'a>) -> bool {
        self.is_truth_at_depth(expr, 0)
    }

    fn is_truth_at_depth(&self, expr: &Expr<'a>, depth: u32) -> bool {
        use BinaryOperator::{Assign, BitAnd, BitOr, BitXor, Comma, LogicalAnd, LogicalOr};
        let expr = expr.without_implicit();
        let holds =
            |part: &Expr<'a>| depth < GREATEST_DEPTH && self.is_truth_at_depth(part, depth + 1);
        match &expr.kind {
            _ if self.types.is_bool(expr.ty) => true,
            _ if !self.types.is_integer(expr.ty) => false,
            ExprKind::Binary { operator, left, right, .. } => match operator {
                BitAnd | BitXor | BitOr => holds(right) && holds(left),
                Assign | Comma => holds(right),
                _ => operator.is_comparison() || matches!(operator, LogicalAnd | LogicalOr),
            },
            ExprKind::Unary { operator: UnaryOperator::LogicalNot, .. } => true,
            ExprKind::Unary { operator: UnaryOperator::Plus, operand } => holds(operand),
            ExprKind::Conditional(it) => holds(it.then) && holds(it.otherwise),
            _ => false,
        }
    }

    fn is_unchanging(&self, ty: Type) -> bool {
        let qualifiers = self.types.qualifiers(self.types.innermost_element(ty));
        qualifiers.contains(Qualifiers::CONST)
            || qualifiers.address_space() == AddressSpace::Constant
    }

    fn range_at_depth(&self, expr: &'a Expr<'a>, estimate: Estimate, depth: u32) -> Range {
        use BinaryOperator::*;
        let expr = expr.without_parens();
        let whole = self.range_of_type(expr.ty);
        if depth >= GREATEST_DEPTH || !self.types.is_integer(self.scalar_part(expr.ty)) {
            return whole;
        }
        if let Some(value) = self.may_be_constant(expr).then(|| self.fold_integer(expr)).flatten() {
            return if value < 0 && whole.is_non_negative { whole } else { Range::of_value(value) };
        }
        let part = |operand| self.range_at_depth(operand, estimate, depth + 1);
        let constant = |operand| self.evident_integer(operand).filter(|&it| it >= 0);
        let range = match &expr.kind {
            ExprKind::ImplicitCast { kind: CastKind::LValueToRValue | CastKind::NoOp, operand } => {
                part(operand)
            }
            ExprKind::ImplicitCast { kind: CastKind::IntegralCast, operand } => {
                Some(part(operand)).filter(|range| range.width < whole.width).unwrap_or(whole)
            }
            ExprKind::OpaqueValue(source) => part(source),
            ExprKind::Conditional(it) => match self.fold_condition(it.condition) {
                Some(holds) => part(if holds { it.then } else { it.otherwise }),
                None => part(it.then).join(part(it.otherwise)),
            },
            ExprKind::Member { .. } => Range {
                width: self.bit_field(expr).and_then(|it| it.bit_width()).unwrap_or(whole.width),
                ..whole
            },
            ExprKind::Unary { operator, operand } => match operator {
                UnaryOperator::LogicalNot => Range::TRUTH,
                UnaryOperator::Dereference => whole,
                UnaryOperator::Minus if !whole.is_non_negative => {
                    Range::new(part(operand).width + 1, false)
                }
                UnaryOperator::BitNot if !whole.is_non_negative => {
                    Range::of_magnitude(part(operand).magnitude(), false)
                }
                _ => part(operand),
            },
            ExprKind::Binary { operator, left, right, .. }
            | ExprKind::CompoundAssign(CompoundAssign {
                operator: operator @ (BitAnd | ShiftRight),
                left,
                right,
                ..
            }) => {
                match *operator {
                    LogicalAnd | LogicalOr => Range::TRUTH,
                    operator if operator.is_comparison() => Range::TRUTH,
                    Assign | Comma => part(right),
                    // `1 << n` is a mask.
                    ShiftLeft if matches!(left.without_casts().kind, ExprKind::IntegerLiteral(it) if it.get() == 1) => {
                        Range { is_non_negative: true, ..whole }
                    }
                    ShiftLeft => whole,
                    ShiftRight => {
                        part(left).narrowed(constant(right).map_or(0, |it| it.min(128) as u32))
                    }
                    Subtract if self.types.is_pointer(left.ty) => whole,
                    Divide if let Some(divisor) = constant(right) => {
                        part(left).narrowed(divisor.checked_ilog2().unwrap_or(0))
                    }
                    operator => part(left).combined(operator, part(right), estimate),
                }
            }
            _ => whole,
        };
        Range::new(range.width.min(whole.width), range.is_non_negative || whole.is_non_negative)
    }
}
