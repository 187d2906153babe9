//! The builtins that work on matrices.

use rcfe_ast::{Qualifiers, Type, TypeKind};

use super::arguments::Invocation;
use crate::Sema;
use crate::attribute::LONGEST_MATRIX_SIDE;

impl<'a> Sema<'_, 'a> {
    pub(super) fn transpose(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 1)?;
        let (element, rows, columns) = self.matrix_argument(call)?;
        Some(self.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows }))
    }

    /// A pointer to the elements, the rows, the columns, and the distance between columns.
    pub(super) fn load_matrix(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 4, 4)?;
        self.require_argument(call, 0, self.language.matrix, "`-fenable-matrix`")?;
        let pointee = self.argument_pointee(call, 0)?;
        let element = self.types.unqualified(pointee);
        let is_number = self.types.is_real(element)
            && !self.types.is_bool(element)
            && !matches!(self.types.kind(element), TypeKind::Enum(_));
        self.require_argument(call, 0, is_number, "a pointer to numbers")?;
        let (rows, columns) = (self.matrix_side(call, 1)?, self.matrix_side(call, 2)?);
        self.pass_stride(call, 3, rows)?;
        Some(self.types.intern(TypeKind::Matrix { element, rows, columns }))
    }

    /// A matrix, a pointer to the elements, and the distance between columns.
    pub(super) fn store_matrix(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 3, 3)?;
        let (element, rows, _) = self.matrix_argument(call)?;
        let pointee = self.argument_pointee(call, 1)?;
        let fits = self.types.same_unqualified(pointee, element)
            && !self.types.qualifiers(pointee).contains(Qualifiers::CONST);
        self.require_argument(call, 1, fits, "a writable pointer to the matrix's elements")?;
        self.pass_stride(call, 2, rows).map(|()| Type::VOID)
    }

    /// The element type, rows and columns of the first argument.
    fn matrix_argument(&mut self, call: &mut Invocation<'_, 'a>) -> Option<(Type, u32, u32)> {
        let ty = self.argument_value(call, 0);
        match self.types.kind(ty) {
            TypeKind::Matrix { element, rows, columns } => Some((element, rows, columns)),
            _ => self.require_argument(call, 0, false, "a matrix").and(None),
        }
    }

    fn matrix_side(&mut self, call: &mut Invocation<'_, 'a>, index: usize) -> Option<u32> {
        self.pass_argument(call, index, self.types.target.size_type.into())?;
        let side = self.require_integer_constant(&mut call.arguments[index], "a matrix's side")?;
        let fits = (1..=LONGEST_MATRIX_SIDE.into()).contains(&side);
        let wanted = format!("a side from 1 to {LONGEST_MATRIX_SIDE}");
        self.require_argument(call, index, fits, &wanted).map(|()| side as u32)
    }

    fn pass_stride(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        index: usize,
        rows: u32,
    ) -> Option<()> {
        self.pass_argument(call, index, self.types.target.size_type.into())?;
        let fits = self.fold_integer(&call.arguments[index]).is_none_or(|it| it >= rows.into());
        self.require_argument(call, index, fits, "a stride of at least the number of rows")
    }
}
