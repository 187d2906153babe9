//! Relational and equality operators on scalars (C23 6.5.9, 6.5.10).

use rcfe_ast::{BinaryOperator, BuiltinType, CastKind, Expr, Type, TypeKind};
use rcfe_base::{Location, Message, messages};

use super::binary::Operation;
use crate::Sema;

messages! {
    DISTINCT_POINTERS: Extension("compare-distinct-pointer-types")
        "comparing pointers to different types, `{}` and `{}`";
    DISTINCT_BLOCKS: Error "cannot compare `{}` with `{}`, a different type of block";
    FUNCTION_WITH_VOID: Pedantic("pedantic")
        "comparing a function pointer with `void *` (`{}` and `{}`) is an extension";
    ORDERED_FUNCTIONS: Extension("ordered-compare-function-pointers")
        "function pointers (`{}` and `{}`) have no order";
    POINTER_WITH_INTEGER: Extension("pointer-integer-compare")
        "comparing a pointer with an integer (`{}` and `{}`)";
    ORDERED_WITH_INTEGER: Extension("pointer-integer-ordered-compare")
        "ordering a pointer against an integer (`{}` and `{}`)";
    ORDERED_WITH_ZERO: Pedantic("pedantic")
        "ordering a pointer against zero (`{}` and `{}`) is an extension";
}

impl<'a> Sema<'_, 'a> {
    /// Compares two values; `None` if the operator takes no such operands.
    pub(super) fn comparison(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Option<Type> {
        use TypeKind::{BlockPointer, Builtin, Pointer};
        let is_ordered =
            !matches!(operation.operator, BinaryOperator::Equal | BinaryOperator::NotEqual);
        if self.types.is_arithmetic(left.ty) && self.types.is_arithmetic(right.ty) {
            let common = self.arithmetic_conversions(left, right);
            return (!is_ordered || self.complex_part(common).is_none()).then_some(Type::INT);
        }
        let at = operation.at;
        let is_null = [self.is_null_pointer_constant(left), self.is_null_pointer_constant(right)];
        let kinds = (self.types.kind(left.ty), self.types.kind(right.ty));
        if let (Pointer(_), Pointer(_)) = kinds {
            return Some(self.compare_pointers(at, is_ordered, is_null, left, right));
        }
        if let (Pointer(_) | BlockPointer(_), Pointer(_) | BlockPointer(_)) = kinds {
            return (!is_ordered).then(|| self.compare_blocks(at, is_null, left, right));
        }
        if let (Builtin(first @ (BuiltinType::ClockEvent | BuiltinType::Queue)), Builtin(second)) =
            kinds
            && first == second
        {
            return Some(Type::INT);
        }

        // What is left to allow is a pointer-like operand beside one that is converted to its type.
        let weight = |ty| match self.types.kind(ty) {
            Pointer(_) | BlockPointer(_) if !is_null[0] || !is_null[1] => 3,
            Builtin(BuiltinType::NullPointer) => 2,
            _ if self.types.is_integer(ty) => 0,
            _ => 1,
        };
        let converts_left = weight(left.ty) < weight(right.ty);
        let (target, source) =
            if converts_left { (right.ty, left.ty) } else { (left.ty, right.ty) };
        let is_null = is_null[usize::from(!converts_left)];
        match self.types.kind(target) {
            Pointer(_) if self.types.is_integer(source) => match (is_null, is_ordered) {
                (true, false) => {}
                (true, true) => self.report_operands(&ORDERED_WITH_ZERO, at, left, right),
                (false, false) => self.report_operands(&POINTER_WITH_INTEGER, at, left, right),
                (false, true) => self.report_operands(&ORDERED_WITH_INTEGER, at, left, right),
            },
            Pointer(_) | BlockPointer(_) | Builtin(BuiltinType::NullPointer)
                if is_null && !is_ordered => {}
            Builtin(BuiltinType::Queue) if is_null => {}
            _ => return None,
        }
        let kind = if is_null { CastKind::NullToPointer } else { CastKind::IntegralToPointer };
        self.cast_to(if converts_left { left } else { right }, kind, target);
        Some(Type::INT)
    }

    fn compare_pointers(
        &mut self,
        at: Location,
        is_ordered: bool,
        is_null: [bool; 2],
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        let pointees = [left.ty, right.ty].map(|ty| self.types.pointee(ty).unwrap_or(ty));
        let has_null = is_null.contains(&true);
        if self.language.is_opencl()
            && !has_null
            && !self.require_shared_space("compare", at, left, right)
        {
            return Type::ERROR;
        }
        let functions = pointees.iter().filter(|&&ty| self.types.is_function(ty)).count();
        if is_ordered && functions == 2 {
            self.report_operands(&ORDERED_FUNCTIONS, at, left, right);
        }
        if !self.compatible_unqualified(pointees[0], pointees[1]) {
            if is_ordered || !pointees.iter().any(|&ty| self.types.is_void(ty)) {
                self.report_operands(&DISTINCT_POINTERS, at, left, right);
            } else if functions > 0 && !has_null {
                self.report_operands(&FUNCTION_WITH_VOID, at, left, right);
            }
        }
        if !self.types.same(pointees[0], pointees[1]) {
            let (source, target) =
                if is_null == [true, false] { (left, right) } else { (right, left) };
            self.reinterpret_pointer(source, target.ty);
        }
        Type::INT
    }

    /// Gives a pointer another pointer type, in which even a change of qualifiers is a bit cast.
    pub(super) fn reinterpret_pointer(&mut self, pointer: &mut Expr<'a>, target: Type) {
        let kind = match self.pointee_space(pointer.ty) == self.pointee_space(target) {
            true => CastKind::BitCast,
            false => CastKind::AddressSpaceConversion,
        };
        self.cast_to(pointer, kind, target);
    }

    fn compare_blocks(
        &mut self,
        at: Location,
        is_null: [bool; 2],
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        let is_void_pointer = |ty| self.types.pointee(ty).is_some_and(|to| self.types.is_void(to));
        if !is_null.contains(&true)
            && !is_void_pointer(left.ty)
            && !is_void_pointer(right.ty)
            && !self.compatible_unqualified(left.ty, right.ty)
        {
            self.report_operands(&DISTINCT_BLOCKS, at, left, right);
            return Type::ERROR;
        }
        let (source, target) = if is_null == [true, false] { (left, right) } else { (right, left) };
        self.convert_scalar(source, target.ty);
        Type::INT
    }

    /// Reports a message whose two arguments are the operands' types.
    #[cold]
    pub(super) fn report_operands(
        &self,
        message: &'static Message,
        at: Location,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) {
        if self.session.is_enabled(message, at) {
            let (first, second) = (self.spell_value(left.ty), self.spell_value(right.ty));
            self.report(self.with_operands(message.with(at, &[&first, &second]), left, right));
        }
    }
}
