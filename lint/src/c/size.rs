//! `sizeof` of a pointer where an array or an object is meant, and operands that never run.

use rcfe_ast::{BinaryOperator, DeclKind, Expr, ExprKind, Type, TypeKind, TypeQuery};
use rcfe_base::messages;

use super::shape::named;
use crate::checker::{Checker, Operation};

messages! {
    OF_PARAMETER: Warning("sizeof-array-argument") "`{}` is written as an array, but a parameter is a pointer, and this is the pointer's size";
    OF_DECAYED: Warning("sizeof-array-decay") "this operator makes a pointer of the array, and `sizeof` gives the pointer's size";
    POINTER_QUOTIENT: Warning("sizeof-pointer-div") "this divides the size of a pointer, so it counts no elements";
    ARRAY_QUOTIENT: Warning("sizeof-array-div") "the elements of this array are `{}`, not `{}`, so this doesn't count them";
    NEVER_RUNS: Warning("unevaluated-expression") "this is never evaluated, so its side effect doesn't happen";
}

/// The type that a `sizeof` measures, and its operand if that is an expression.
pub(crate) fn measured<'a>(expr: &'a Expr<'a>) -> Option<(Type, Option<&'a Expr<'a>>)> {
    match &expr.kind {
        ExprKind::TypeQuery { query: TypeQuery::SizeOf, argument, operand } => {
            Some((*argument, operand.as_deref()))
        }
        _ => None,
    }
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_size_query(&self, query: &'a Expr<'a>) {
        let (unit, Some((ty, Some(written)))) = (self.unit, measured(query)) else { return };
        let operand = written.without_parens();
        if !unit.types.is_variable_length(ty) {
            self.check_unevaluated(written);
        }
        if let ExprKind::DeclRef(decl) = operand.kind
            && let DeclKind::Parameter(_) = unit.decls[decl].kind
            && let TypeKind::Decayed { original, .. } = unit.types.written_kind(unit.decls[decl].ty)
            && unit.types.is_array(original)
        {
            unit.warn_at(&OF_PARAMETER, written.span.first, |message| {
                let warning = message.with(query.span, &[&unit.name(decl)]);
                warning
                    .also(unit.decls[decl].location, "declared here")
                    .help("pass the length as well")
            });
        } else if let Some(Operation { at, left, right, .. }) = Operation::binary(operand)
            && [left, right].iter().any(|it| {
                unit.types.same(it.ty, ty) && unit.types.is_array(it.without_implicit().ty)
            })
        {
            unit.warn_at(&OF_DECAYED, at, |message| message.at(operand.span));
        }
    }

    /// Checks the operand of `sizeof`, or the one that `_Generic` selects by.
    pub(crate) fn check_unevaluated(&self, operand: &'a Expr<'a>) {
        if named(operand).is_none() && self.unit.has_side_effects(operand, false) {
            self.unit.warn_at(&NEVER_RUNS, operand.location(), |message| message.at(operand.span));
        }
    }

    /// `sizeof array / sizeof array[0]`
    pub(crate) fn check_size_quotient(
        &self,
        Operation { operator, at, left, right }: Operation<'a>,
    ) {
        let (unit, types) = (self.unit, self.unit.types);
        if operator != BinaryOperator::Divide {
            return;
        }
        let (Some((whole, Some(_))), Some((part, _))) = (measured(left), measured(right)) else {
            return;
        };
        let span = left.span.to(right.span);
        if types.pointee(whole).is_some_and(|it| types.same_unqualified(it, part))
            && !types.is_pointer(part)
        {
            unit.warn_at(&POINTER_QUOTIENT, at, |message| {
                message.at(span).help("pass the length with the pointer")
            });
        } else if let Some((element, _)) = types.array(whole)
            && !types.is_array(element)
            && !(types.is_integer(element) && types.size_of(element) == Some(1))
            && types.size_of(element) != types.size_of(part)
        {
            unit.warn_at(&ARRAY_QUOTIENT, at, |message| {
                let warning = message.with(span, &[&unit.spell(element), &unit.spell(part)]);
                warning.help("put the second `sizeof` in parentheses if this is meant")
            });
        }
    }
}
