//! The vectors of SVE and RISC-V, whose length the processor decides.
//!
//! SVE's take the operators of GNU's vectors. Both convert to and from a vector of the same lanes,
//! which is what a typedef with `arm_sve_vector_bits` or `riscv_rvv_vector_bits` names.

use rcfe_ast::{BinaryOperator, CastKind, Expr, Type, TypeKind};

use crate::Sema;
use crate::expr::binary::Operation;

impl<'a> Sema<'_, 'a> {
    fn sizeless_name(&self, ty: Type) -> Option<&'a str> {
        match self.types.kind(ty) {
            TypeKind::Sizeless(name) => Some(name),
            _ => None,
        }
    }

    /// The type of a lane, if the vector takes operators.
    pub(in crate::expr) fn operable_lane(&self, ty: Type) -> Option<Type> {
        self.sizeless_name(ty).filter(|name| name.starts_with("__SV"))?;
        self.sizeless_lane(ty)
    }

    /// Whether one type is sizeless, and the other has a size and the same lanes.
    pub(crate) fn is_sized_twin(&self, first: Type, second: Type) -> bool {
        [(first, second), (second, first)].into_iter().any(|(sizeless, sized)| {
            let lanes =
                self.types.vector(sized).and_then(|it| Some((it.0, self.sizeless_lane(sizeless)?)));
            lanes.is_some_and(|(one, other)| self.types.same(one, other))
        })
    }

    /// Types an operation of which one operand is sizeless.
    pub(in crate::expr) fn sizeless_operation(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        use BinaryOperator::*;
        let ty = if self.sizeless_name(left.ty).is_some() { left.ty } else { right.ty };
        let is_shift = matches!(operation.operator, ShiftLeft | ShiftRight);
        let Some(lane) = self.operable_lane(ty) else {
            return self.invalid_operands(operation, left, right);
        };
        let suits = |operand: Type| match self.operable_lane(operand) {
            Some(own) if is_shift => self.types.size_of(own) == self.types.size_of(lane),
            Some(_) => self.types.same_unqualified(operand, ty),
            None => self.types.is_real(operand),
        };
        let are_suited = suits(left.ty) && suits(right.ty);
        let result = match operation.operator {
            _ if !are_suited => None,
            Add | Subtract | Multiply | Divide => Some(ty),
            Remainder | BitAnd | BitXor | BitOr | ShiftLeft | ShiftRight => {
                self.types.is_integer(lane).then_some(ty)
            }
            LogicalAnd | LogicalOr => None,
            _ if self.sizeless_name(ty) == Some("__SVBool_t") => Some(ty),
            _ => self
                .types
                .size_of(lane)
                .map(|size| self.written_type(&format!("__SVInt{}_t", size * 8))),
        };
        let Some(result) = result else { return self.invalid_operands(operation, left, right) };
        for operand in [left, right] {
            if self.types.is_real(operand.ty) {
                self.convert_scalar(operand, lane);
                self.implicit_cast(operand, CastKind::VectorSplat, ty);
            }
        }
        result
    }
}
