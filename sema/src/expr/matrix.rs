//! Operations on `matrix_type` matrices (`-fenable-matrix`).

use rcfe_ast::{BinaryOperator, CastKind, Expr, ExprKind, Type, TypeKind};
use rcfe_base::messages;

use super::binary::Operation;
use crate::Sema;

messages! {
    ONE_INDEX: Error "a matrix takes two indices: `[row][column]`";
    INDEX_OUT_OF_RANGE: Error "the matrix has {} {}, so this index is out of range";
}

impl<'a> Sema<'_, 'a> {
    /// The element type, the rows and the columns of a matrix.
    fn matrix_shape(&self, ty: Type) -> Option<(Type, u32, u32)> {
        match self.types.kind(ty) {
            TypeKind::Matrix { element, rows, columns } => Some((element, rows, columns)),
            _ => None,
        }
    }

    pub(super) fn matrix_operation(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        use BinaryOperator::{Add, Divide, Multiply, Subtract};
        match (operation.operator, self.matrix_shape(left.ty), self.matrix_shape(right.ty)) {
            (Add | Subtract, Some(_), Some(_))
                if self.types.same_unqualified(left.ty, right.ty) =>
            {
                left.ty
            }
            (Multiply, Some((element, rows, inner)), Some((other, depth, columns)))
                if inner == depth && self.types.same(element, other) =>
            {
                self.types.intern(TypeKind::Matrix { element, rows, columns })
            }
            (Add | Subtract | Multiply | Divide, Some((element, ..)), None)
                if self.types.is_arithmetic(right.ty) =>
            {
                self.convert_scalar(right, element);
                left.ty
            }
            (Add | Subtract | Multiply, None, Some((element, ..)))
                if self.types.is_arithmetic(left.ty) =>
            {
                self.convert_scalar(left, element);
                right.ty
            }
            _ => self.invalid_operands(operation, left, right),
        }
    }

    pub(super) fn matrix_cast(&self, source: Type, target: Type) -> Result<CastKind, String> {
        let size = |ty| self.matrix_shape(ty).map(|(_, rows, columns)| (rows, columns));
        match size(source) == size(target) {
            true => Ok(CastKind::MatrixCast),
            false => {
                Err("a matrix converts only to a matrix with the same rows and columns".into())
            }
        }
    }

    /// Types a subscript where two in a row may be one access to a matrix.
    pub(super) fn subscript_with_matrices(&mut self, expr: &mut Expr<'a>) {
        if self.subscript_unless_row(expr) {
            self.report(ONE_INDEX.at(expr.span));
        }
    }

    /// Types a subscript, but returns true and leaves it unfinished if it gives a matrix its row.
    fn subscript_unless_row(&mut self, expr: &mut Expr<'a>) -> bool {
        let ExprKind::Subscript { base, index } = &mut expr.kind else {
            self.expr(expr);
            return false;
        };
        if !self.subscript_unless_row(base) {
            let is_row = self.matrix_shape(base.ty).is_some();
            match is_row {
                true => self.expr(index),
                false => self.index_typed_base(expr),
            }
            return is_row;
        }
        self.expr(index);
        let ExprKind::Subscript { base: matrix, index: row } = &mut base.kind else { return false };
        let Some((element, rows, columns)) = self.matrix_shape(matrix.ty) else { return false };
        if self.matrix_index(row, rows, "rows") & self.matrix_index(index, columns, "columns") {
            (expr.ty, expr.category) = (element, rcfe_ast::ValueCategory::LValue);
        }
        let operands = [matrix.take(), row.take(), index.take()];
        expr.kind = ExprKind::MatrixSubscript(self.session.alloc(operands));
        false
    }

    fn matrix_index(&self, index: &Expr<'a>, count: u32, what: &str) -> bool {
        if !self.require_index(index, || index.span.first) {
            return false;
        }
        let is_outside =
            self.integer_constant(index).is_some_and(|value| !(0..count.into()).contains(&value));
        if is_outside {
            self.report(INDEX_OUT_OF_RANGE.with(index.span, &[&count, &what]));
        }
        !is_outside
    }
}
