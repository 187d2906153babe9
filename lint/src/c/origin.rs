//! The variable that a pointer visibly points into, and where in it.

use rcfe_ast::BinaryOperator::{Add, Comma, Subtract};
use rcfe_ast::{AttributeKind, CastKind, DeclId, DeclKind, Expr, ExprKind, UnaryOperator};

use crate::Unit;

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) variable: DeclId,
    /// The constant part of the offset, in bytes.
    pub(crate) offset: i128,
    /// The bitwise or of the sizes by which unknown indices move it further; 0 if none do.
    pub(crate) strides: u64,
}

impl<'a> Unit<'_, 'a> {
    /// Follows `pointer` through members, subscripts and sums; and through casts, if told to.
    pub(crate) fn origin(&self, pointer: &'a Expr<'a>, sees_through_casts: bool) -> Option<Origin> {
        let (types, mut expr, mut is_pointer) = (self.types, pointer, true);
        let (mut offset, mut strides) = (0i128, 0);
        loop {
            let mut step = |one: &'a Expr<'a>, other: &'a Expr<'a>, sign: i128| {
                let (base, index) =
                    if types.is_pointer(one.ty) { (one, other) } else { (other, one) };
                let stride = types.size_of(types.pointee(base.ty)?)?;
                match self.fold_integer(index) {
                    Some(count) => {
                        offset =
                            offset.checked_add(count.checked_mul(sign * i128::from(stride))?)?
                    }
                    None => strides |= stride,
                }
                Some((base, true))
            };
            (expr, is_pointer) = match (&expr.without_parens().kind, is_pointer) {
                (
                    ExprKind::ImplicitCast { kind, operand } | ExprKind::Cast { kind, operand },
                    true,
                ) => match kind {
                    CastKind::ArrayToPointerDecay => (&**operand, false),
                    CastKind::NoOp => (&**operand, true),
                    CastKind::BitCast if sees_through_casts => (&**operand, true),
                    _ => return None,
                },
                (ExprKind::Unary { operator: UnaryOperator::AddressOf, operand }, true) => {
                    (&**operand, false)
                }
                (ExprKind::Unary { operator: UnaryOperator::Dereference, operand }, false) => {
                    (&**operand, true)
                }
                (ExprKind::Binary { operator: Add, left, right, .. }, true) => {
                    step(left, right, 1)?
                }
                (ExprKind::Binary { operator: Subtract, left, right, .. }, true) => {
                    step(left, right, -1)?
                }
                (ExprKind::Binary { operator: Comma, right, .. }, true) => (&**right, true),
                (ExprKind::Subscript { base, index }, false) => step(base, index, 1)?,
                (ExprKind::Member { base, field, is_arrow }, false) => {
                    let DeclKind::Field(field) = self.decls[*field].kind else { return None };
                    offset = offset.checked_add((field.bit_offset / 8).into())?;
                    (&**base, *is_arrow)
                }
                (ExprKind::DeclRef(variable), false) => {
                    let is_object = matches!(
                        self.decls[*variable].kind,
                        DeclKind::Variable(_) | DeclKind::Parameter(_)
                    );
                    return is_object.then_some(Origin { variable: *variable, offset, strides });
                }
                _ => return None,
            };
        }
    }

    /// The alignment in bytes that a pointer with this origin is sure to have.
    pub(crate) fn alignment_at(&self, origin: Origin) -> Option<u32> {
        let decl = &self.decls[origin.variable];
        let asked = decl.attributes.iter().filter_map(|attribute| match attribute.kind {
            AttributeKind::Aligned { bytes, .. } => Some(bytes),
            _ => None,
        });
        let (size, large) = (self.types.size_of(decl.ty), self.target().large_array_alignment);
        let is_large =
            self.types.is_array(decl.ty) && size.is_some_and(|size| size >= large.into());
        let natural = self.types.align_of(decl.ty)?.max(if is_large { large.into() } else { 1 });
        let whole = asked.max().unwrap_or(natural);
        Some(
            1 << (origin.offset as u64 | origin.strides | u64::from(whole))
                .trailing_zeros()
                .min(31),
        )
    }

    /// The bytes from a pointer to the end of its variable.
    pub(crate) fn room_at(&self, pointer: &'a Expr<'a>) -> Option<i128> {
        let origin = self.origin(pointer, true).filter(|origin| origin.strides == 0)?;
        let ty = self.decls[origin.variable].ty;
        // An initializer may give a flexible array member elements that the type doesn't count.
        if self.types.as_record(ty).is_some_and(|id| self.types.record(id).has_flexible_array) {
            return None;
        }
        let size = i128::from(self.types.size_of(ty)?);
        Some(if (0..=size).contains(&origin.offset) { size - origin.offset } else { 0 })
    }
}
