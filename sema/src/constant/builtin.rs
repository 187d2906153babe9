//! The builtin functions whose calls fold.

use rcfe_ast::{
    BuiltinType, Call, DeclKind, Expr, ExprKind, Linkage, Type, TypeKind, UnaryOperator,
};

use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Reason, Value, fail};

/// The library functions that clang folds even without the `__builtin_` prefix.
const FOLDED_LIBRARY: [&str; 6] = ["strchr", "strlen", "strcmp", "strncmp", "memcmp", "wcslen"];

impl<'e, 'a> Evaluator<'e, 'a> {
    /// The name, without `__builtin_`, of the builtin or library function that is called.
    pub(super) fn folded_callee(&self, call: &Call<'a>) -> Option<&'a str> {
        let (context, callee) = (self.context, call.direct_callee()?);
        let name = context.name_of(callee);
        let is_library = || {
            context.language.library_builtins
                && FOLDED_LIBRARY.contains(&name)
                && matches!(context.decls[callee].kind, DeclKind::Function(f) if f.linkage == Linkage::External)
        };
        (crate::builtin::is_builtin(&context.decls[callee]) || is_library())
            .then(|| name.strip_prefix("__builtin_").unwrap_or(name))
    }

    pub(super) fn call(&mut self, expr: &'e Expr<'a>, call: &'e Call<'a>) -> Folded<Value<'e, 'a>> {
        let context = self.context;
        let name = self.folded_callee(call).filter(|_| !context.types.is_vector(expr.ty));
        let Some(name) = name else { return fail(expr, Reason::Call) };
        Ok(match (name, &*call.arguments) {
            ("constant_p", [operand]) => Value::integer(self.is_known(operand)),
            ("classify_type", [operand]) => Value::integer(self.type_class(operand.ty)),
            (
                "expect" | "expect_with_probability" | "unpredictable" | "assume_aligned",
                [operand, ..],
            ) => self.value(operand)?,
            ("addressof" | "function_start", [operand]) => Value::Address(self.address(operand)?),
            ("complex", [real, imaginary]) => self.complex_of(real, imaginary)?,
            ("object_size" | "dynamic_object_size", [pointer, kind]) => {
                let kind = self.integer(kind)?;
                match self.object_size(pointer, kind & 1 != 0) {
                    Some(size) => Value::integer(size),
                    // An attribute's condition can't wait for the optimizer to find out.
                    None if self.call.is_some() => {
                        Value::integer(context.wrap_integer(-i128::from(kind < 2), expr.ty))
                    }
                    None => return fail(expr, Reason::Call),
                }
            }
            (
                "__atomic_always_lock_free" | "__atomic_is_lock_free" | "__c11_atomic_is_lock_free",
                [size, ..],
            ) => {
                let size = self.integer(size)?;
                let fits =
                    size.count_ones() == 1 && size <= context.types.target.pointer.size.into();
                if !fits && name != "__atomic_always_lock_free" {
                    return fail(expr, Reason::Call);
                }
                Value::integer(fits)
            }
            ("strlen" | "wcslen", [text]) => Value::integer(self.text_length(text)?),
            ("strchr", [text, wanted]) => {
                let wanted = self.integer(wanted)? as u8;
                self.find_unit(text, wanted)?
            }
            ("strcmp", [first, second]) => self.compare_text([first, second], u64::MAX, true)?,
            ("strncmp" | "memcmp" | "bcmp", [first, second, count]) => {
                let count = self.integer(count)? as u64;
                self.compare_text([first, second], count, name == "strncmp")?
            }
            (_, [operand]) if let Some(name) = name.strip_prefix("reduce_") => {
                Value::Real(self.reduction(expr, name, operand)?)
            }
            _ if name.starts_with("elementwise_") => match self.elementwise_call(expr, call)?[..] {
                [real] => Value::Real(real),
                _ => return fail(expr, Reason::Call),
            },
            (_, arguments) => match self.numeric_call(name, expr.ty, arguments) {
                Some(real) => Value::Real(real),
                None => return fail(expr, Reason::Call),
            },
        })
    }

    /// `__builtin_constant_p`: a number that folds, a null pointer or a string literal.
    fn is_known(&mut self, operand: &'e Expr<'a>) -> bool {
        match self.value(operand) {
            Ok(
                Value::Real(_)
                | Value::Wide(_)
                | Value::Complex(..)
                | Value::Address(Address { base: Base::Null, .. }),
            ) => true,
            Ok(Value::Address(Address { base, offset: 0 })) => {
                self.literal(base).is_some_and(|it| matches!(it.kind, ExprKind::StringLiteral(_)))
            }
            _ => false,
        }
    }

    /// GCC's numbers for `__builtin_classify_type`.
    fn type_class(&self, ty: Type) -> i32 {
        let types = self.context.types;
        match types.kind(ty) {
            TypeKind::Builtin(BuiltinType::Void) => 0,
            TypeKind::Builtin(BuiltinType::Bool) => 4,
            TypeKind::BitInt { .. } => 18,
            _ if types.is_integer(ty) => 1,
            TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_) => 5,
            _ if types.is_floating(ty) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(id) if types.record(id).kind == rcfe_ast::TagKind::Union => 13,
            TypeKind::Record(_) => 12,
            TypeKind::Atomic(value) => self.type_class(value),
            _ if types.is_vector(ty) => 19,
            _ => -1,
        }
    }

    /// The bytes from `pointer` to the end of its object, or of the innermost member around it.
    fn object_size(&mut self, pointer: &'e Expr<'a>, ends_with_member: bool) -> Option<i128> {
        let address = self.pointer(pointer).ok()?;
        let (start, ty) =
            match (self.member_around(pointer).filter(|_| ends_with_member), address.base) {
                (Some(member), _) => (self.address(member).ok()?.offset, member.ty),
                (None, Base::Decl(decl)) => (0, self.context.decls[decl].ty),
                (None, base) => (0, self.literal(base)?.ty),
            };
        let end = start.saturating_add(self.context.types.size_of(ty)?.into());
        Some(if address.offset < start { 0 } else { end.saturating_sub(address.offset).max(0) })
    }

    fn member_around(&self, mut pointer: &'e Expr<'a>) -> Option<&'e Expr<'a>> {
        loop {
            pointer = pointer.without_casts();
            pointer = match &pointer.kind {
                ExprKind::DeclRef(decl) => {
                    let call = self.call?;
                    let argument = call.values.get((call.position)(*decl)?)?;
                    return Evaluator::new(self.context).member_around(argument);
                }
                ExprKind::Member { .. } if !self.context.types.is_pointer(pointer.ty) => {
                    return Some(pointer);
                }
                ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => {
                    match operand.without_parens() {
                        member @ Expr { kind: ExprKind::Member { .. }, .. } => return Some(member),
                        other => other,
                    }
                }
                ExprKind::Subscript { base: inner, .. } | ExprKind::Binary { left: inner, .. } => {
                    inner
                }
                _ => return None,
            };
        }
    }
}
