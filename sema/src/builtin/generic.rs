//! The builtins that take scalars of any type.

use rcfe_ast::{AttributeKind, ExprKind, Qualifiers, Type, TypeKind, ValueCategory};

use super::arguments::Invocation;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// `__builtin_constant_p` and `__builtin_classify_type`
    pub(super) fn inspect(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 1)?;
        if call.name == "__builtin_constant_p" {
            self.argument_value(call, 0);
        }
        Some(Type::INT)
    }

    /// Tests on the last `count` arguments; with none, on the first against a constant mask.
    pub(super) fn classify(&mut self, call: &mut Invocation<'_, 'a>, count: usize) -> Option<Type> {
        let fixed = call.function.parameters;
        let total = fixed.len() + if count == 0 { 2 } else { count };
        self.require_count(call, total, total)?;
        for (index, &parameter) in fixed.iter().enumerate() {
            self.pass_argument(call, index, parameter)?;
        }
        let mut ty = self.argument_value(call, fixed.len());
        if count == 0 {
            self.require_integer_constant(&mut call.arguments[1], "the set of classes")?;
            ty = self.types.vector(ty).map_or(ty, |(element, _)| element);
        } else if count == 2 {
            let other = self.argument_value(call, 1);
            self.require_argument(call, 1, self.types.is_real(other), "a real number")?;
            if let [first, second] = call.arguments
                && self.types.is_real(ty)
            {
                ty = self.arithmetic_conversions(first, second);
            }
        }
        self.require_argument(
            call,
            fixed.len(),
            self.types.is_floating(ty),
            "a floating-point value",
        )?;
        Some(Type::INT)
    }

    pub(super) fn overflow(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 3, 3)?;
        for index in 0..2 {
            let ty = self.argument_value(call, index);
            self.require_argument(call, index, self.types.is_integer(ty), "an integer")?;
        }
        let result = self.argument_pointee(call, 2)?;
        let is_writable = self.types.is_integer(result)
            && !self.types.qualifiers(result).contains(Qualifiers::CONST);
        self.require_argument(call, 2, is_writable, "a pointer to a modifiable integer")?;
        Some(Type::BOOL)
    }

    pub(super) fn count_bits(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, if call.name == "__builtin_popcountg" { 1 } else { 2 })?;
        let ty = self.argument_value(call, 0);
        self.require_argument(
            call,
            0,
            self.types.is_integer(ty) && !self.types.is_signed(ty),
            "an unsigned integer",
        )?;
        if let Some(fallback) = call.arguments.get_mut(1) {
            self.promote(fallback);
            let is_int = self.types.same(fallback.ty, Type::INT);
            self.require_argument(call, 1, is_int, "an `int`")?;
        }
        Some(Type::INT)
    }

    /// `__builtin_align_up`, `__builtin_align_down` and `__builtin_is_aligned`
    pub(super) fn alignment_call(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 2, 2)?;
        let (ty, alignment) = (self.argument_value(call, 0), self.argument_value(call, 1));
        let is_address = self.types.is_pointer(ty) || self.types.is_integer(ty);
        self.require_argument(call, 0, is_address, "a pointer or an integer")?;
        let is_power =
            self.fold_integer(&call.arguments[1]).is_none_or(|value| value.count_ones() == 1);
        self.require_argument(
            call,
            1,
            self.types.is_integer(alignment) && is_power,
            "a power of two",
        )?;
        Some(if call.function.result == Type::BOOL { Type::BOOL } else { ty })
    }

    pub(super) fn assume_aligned(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 2, 3)?;
        self.argument_pointee(call, 0)?;
        let alignment = self.require_integer_constant(&mut call.arguments[1], "the alignment")?;
        self.require_argument(call, 1, alignment.count_ones() == 1, "a power of two")?;
        if call.arguments.len() == 3 {
            self.pass_argument(call, 2, call.function.parameters[1])?;
        }
        Some(call.function.result)
    }

    /// A pointer to the member that counts a flexible array; `void *` if none does.
    pub(super) fn counted_by_reference(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 1)?;
        let member = match call.arguments[0].without_parens().kind {
            ExprKind::Member { field, .. } => Some(field),
            _ => None,
        };
        self.argument_pointee(call, 0)?;
        self.require_argument(call, 0, member.is_some(), "an array member")?;
        let count =
            self.decls[member?].attributes.iter().find_map(|attribute| match attribute.kind {
                AttributeKind::CountedBy { count, .. } => Some(self.decls[count].ty),
                _ => None,
            });
        Some(count.map_or(call.function.result, |count| self.types.pointer_to(count)))
    }

    pub(super) fn make_complex(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 2, 2)?;
        let (real, imaginary) = (self.argument_value(call, 0), self.argument_value(call, 1));
        self.require_argument(call, 0, self.types.is_floating(real), "a floating-point value")?;
        self.require_argument(
            call,
            1,
            self.types.same(real, imaginary),
            "the type of the real part",
        )?;
        Some(self.types.intern(TypeKind::Complex(real)))
    }

    pub(super) fn address_of_call(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 1)?;
        let (ty, category) = (call.arguments[0].ty, call.arguments[0].category);
        let has_address = category == ValueCategory::LValue || self.types.is_function(ty);
        self.require_argument(call, 0, has_address, "an object or a function")?;
        Some(if call.name == "__builtin_addressof" {
            self.types.pointer_to(ty)
        } else {
            call.function.result
        })
    }

    pub(super) fn identity_call(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 1, 2)?;
        Some(self.argument_value(call, 0))
    }

    pub(super) fn nontemporal(
        &mut self,
        call: &mut Invocation<'_, 'a>,
        is_store: bool,
    ) -> Option<Type> {
        let pointer = usize::from(is_store);
        self.require_count(call, pointer + 1, pointer + 1)?;
        let pointee = self.argument_pointee(call, pointer)?;
        let value = self.types.unqualified(pointee);
        let is_loadable = self.types.is_scalar(value) || self.types.is_vector(value);
        self.require_argument(call, pointer, is_loadable, "a pointer to a scalar or a vector")?;
        if is_store { self.pass_argument(call, 0, value).map(|()| Type::VOID) } else { Some(value) }
    }

    pub(super) fn dump_struct(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        self.require_count(call, 2, usize::MAX)?;
        let record = self.argument_pointee(call, 0)?;
        let is_record = self.types.as_record(record).is_some() && self.types.is_complete(record);
        self.require_argument(call, 0, is_record, "a pointer to a complete structure")?;
        let printer = call.arguments[1].ty;
        let is_callable = self.types.is_function(self.types.pointee(printer).unwrap_or(printer))
            || self.types.builtin(printer) == Some(rcfe_ast::BuiltinType::BuiltinFunction);
        self.require_argument(call, 1, is_callable, "a function like `printf`")?;
        Some(Type::VOID)
    }
}
