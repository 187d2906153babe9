//! GNU's and clang's expressions that look like calls but take a type, and `&&label`.

use rcfe_ast::syntax::{self, TypeName, Typed};
use rcfe_ast::{BuiltinType, Designator, Expr, ExprKind, OffsetOf, Type, TypeKind, ValueCategory};
use rcfe_base::{Span, Symbol, messages};

use super::{recovery, rvalue};
use crate::Sema;

messages! {
    NOT_A_LIST: Error "`va_arg` reads from a `va_list`, but this is `{}`";
    PROMOTED_ARGUMENT: Warning("varargs") "no variadic argument has the type `{}`: it is passed as `{}`";
    OFFSET_IN_NON_RECORD: Error "`offsetof` needs a structure or union here, but this is `{}`";
    OFFSET_IN_NON_ARRAY: Error "`offsetof` can only index an array, but this is `{}`";
    OFFSET_OF_BIT_FIELD: Error "the bit-field `{}` has no offset in bytes";
    OFFSET_OF_RANGE: Error "`offsetof` takes one index, not a range";
    SIZE_MISMATCH: Error "cannot reinterpret `{}` ({} bytes) as `{}` ({} bytes)";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn address_of_label(&mut self, name: Symbol, span: Span) -> Expr<'a> {
        match self.label_address(name, span.last) {
            Some(label) => {
                rvalue(ExprKind::LabelAddress(label), span, self.types.pointer_to(Type::VOID))
            }
            None => recovery(span),
        }
    }

    /// `__builtin_choose_expr`
    pub(super) fn choose(&mut self, expr: &mut Expr<'a>) {
        let ExprKind::Choose { operands, is_true } = &mut expr.kind else { return };
        operands.iter_mut().for_each(|operand| self.expr(operand));
        let what = "the condition of `__builtin_choose_expr`";
        if let Some(value) = self.require_integer_constant(&mut operands[0], what) {
            *is_true = value != 0;
            let chosen = &operands[if *is_true { 1 } else { 2 }];
            (expr.ty, expr.category) = (chosen.ty, chosen.category);
        }
    }

    /// `__builtin_types_compatible_p`
    pub(super) fn types_compatible(
        &mut self,
        names: &mut [TypeName<'a>; 2],
        span: Span,
    ) -> Expr<'a> {
        let types = names.each_mut().map(|name| self.type_name(name));
        if types.contains(&Type::ERROR) {
            return recovery(span);
        }
        let value = self.compatible_unqualified(types[0], types[1]);
        rvalue(ExprKind::TypesCompatible { types, value }, span, Type::INT)
    }

    /// `__builtin_va_arg`
    pub(super) fn variadic_argument(&mut self, typed: &mut Typed<'a>, span: Span) -> Expr<'a> {
        self.expr(typed.operand);
        let ty = self.type_name(typed.type_name);
        let (list, written) = (&mut *typed.operand, typed.type_name.span);
        let mut wanted = self.va_list_type();
        let is_array = self.types.is_array(wanted);
        if let Some((element, _)) = self.types.array(wanted) {
            wanted = self.types.pointer_to(element);
            self.to_value(list);
        }
        if list.ty.is_error() || ty.is_error() {
            return self.recovery_around(list, span);
        }
        if !self.types.same_unqualified(list.ty, wanted) {
            self.report(NOT_A_LIST.with(list.span, &[&self.spell_value(list.ty)]));
            return self.recovery_around(list, span);
        }
        if !is_array && !self.require_modifiable(list) {
            return self.recovery_around(list, span);
        }
        if !self.types.is_complete(ty) {
            self.report(self.incomplete(ty, written, "read a variadic argument of"));
            return self.recovery_around(list, span);
        }
        let passed = match self.types.kind(ty) {
            TypeKind::Builtin(BuiltinType::Float) => Type::DOUBLE,
            TypeKind::Array { element, .. } => self.types.pointer_to(element),
            _ => self.promoted_type(ty),
        };
        if self.types.size_of(passed) != self.types.size_of(ty) || self.types.is_array(ty) {
            let passed = self.spell(passed);
            let warning = PROMOTED_ARGUMENT.with(written, &[&self.spell_value(ty), &passed]);
            self.report(warning.help(format!("read it as `{passed}`")));
        }
        rvalue(ExprKind::VaArg(self.detach(list)), span, self.types.unqualified(ty))
    }

    /// `__builtin_offsetof`
    pub(super) fn offset_of(&mut self, parsed: &mut syntax::OffsetOf<'a>, span: Span) -> Expr<'a> {
        let record = self.type_name(parsed.type_name);
        let mut path = Vec::new();
        let mut ty = record;
        for designator in parsed.path.iter_mut() {
            if !ty.is_error() {
                ty = self.offset_step(ty, designator, &mut path, span);
            }
        }
        if ty.is_error() {
            return recovery(span);
        }
        let offset = self.session.alloc(OffsetOf::new(record, self.session.alloc_slice(path)));
        rvalue(ExprKind::OffsetOf(offset), span, self.size_type())
    }

    /// Extends `path` by one designator, and returns the type that it leads to.
    fn offset_step(
        &mut self,
        ty: Type,
        designator: &mut syntax::Designator<'a>,
        path: &mut Vec<Designator<'a>>,
        span: Span,
    ) -> Type {
        match designator {
            syntax::Designator::Field(name) => {
                self.log_selection(name.location, name.symbol, ty);
                let Some(record) = self.types.as_record(ty) else {
                    return self.refuse(OFFSET_IN_NON_RECORD.with(span, &[&self.spell(ty)]));
                };
                let fields = self.member_path(ty, record, name.symbol, name.location, span.first);
                let Some(&field) = fields.as_deref().and_then(<[_]>::last) else {
                    return Type::ERROR;
                };
                path.extend(fields.into_iter().flatten().map(Designator::Field));
                match self.decls[field].kind {
                    rcfe_ast::DeclKind::Field(bits) if bits.width.is_some() => self
                        .refuse(OFFSET_OF_BIT_FIELD.with(name.location, &[&self.name_of(field)])),
                    _ => self.decls[field].ty,
                }
            }
            syntax::Designator::Index(index) => {
                self.expr(index);
                self.to_value(index);
                let Some((element, _)) = self.types.array(ty) else {
                    return self.refuse(OFFSET_IN_NON_ARRAY.with(index.span, &[&self.spell(ty)]));
                };
                if !self.require_index(index, || index.span.first) {
                    return Type::ERROR;
                }
                path.push(Designator::Index(self.freeze(index)));
                element
            }
            syntax::Designator::Range(first, last) => {
                self.refuse(OFFSET_OF_RANGE.at(first.span.to(last.span)))
            }
        }
    }

    /// `__builtin_bit_cast`, which reads the bytes of an object.
    pub(super) fn bit_cast(&mut self, typed: &mut Typed<'a>, span: Span) -> Expr<'a> {
        let ty = self.type_name(typed.type_name);
        let operand = &mut *typed.operand;
        self.expr(operand);
        if !self.require_equal_sizes(operand, ty, span) {
            return self.recovery_around(operand, span);
        }
        if operand.category == ValueCategory::RValue {
            let (span, ty) = (operand.span, operand.ty);
            let kind = ExprKind::MaterializeTemporary(self.detach(operand));
            *operand = Expr::new(kind, span, ty, ValueCategory::XValue);
            self.expressions.needs_cleanups = true;
        }
        rvalue(ExprKind::BitCast(self.detach(operand)), span, self.types.unqualified(ty))
    }

    /// OpenCL C 6.4.4: `as_type` keeps the bits, so the sizes must agree.
    pub(super) fn as_type(&mut self, typed: &mut Typed<'a>, span: Span) -> Expr<'a> {
        self.expr(typed.operand);
        let ty = self.type_name(typed.type_name);
        match self.require_equal_sizes(typed.operand, ty, span) {
            true => rvalue(ExprKind::AsType(self.detach(typed.operand)), span, ty),
            false => self.recovery_around(typed.operand, span),
        }
    }

    fn require_equal_sizes(&self, operand: &Expr<'a>, target: Type, span: Span) -> bool {
        if operand.ty.is_error() || target.is_error() {
            return false;
        }
        let diagnostic = match (self.types.size_of(operand.ty), self.types.size_of(target)) {
            (Some(from), Some(to)) if from == to => return true,
            (Some(from), Some(to)) => {
                let (source, target) = (self.spell_value(operand.ty), self.spell_value(target));
                SIZE_MISMATCH.with(span, &[&source, &from, &target, &to])
            }
            (None, _) => self.incomplete(operand.ty, span, "reinterpret"),
            (_, None) => self.incomplete(target, span, "reinterpret a value as"),
        };
        self.report(diagnostic);
        false
    }
}
