//! Values of one enumeration that meet those of another, or a floating number.

use rcfe_ast::{DeclKind, EnumId, Expr, ExprKind, TypeKind};
use rcfe_base::{Location, Message, messages};

use crate::Unit;
use crate::checker::{Checker, Operation};

messages! {
    CONVERTED: Warning("implicit-enum-enum-cast") "this `{}` is taken for a `{}`, whose numbers mean something else";
    COMPARED: Warning("enum-compare") "this compares a `{}` with a `{}`";
    CHOSEN: Off("enum-compare-conditional") "this chooses between a `{}` and a `{}`";
    MIXED: Off("enum-enum-conversion") "this combines a `{}` with a `{}`";
    MIXED_UNNAMED: Off("anon-enum-enum-conversion") "this combines a `{}` with a `{}`";
    WITH_FLOATING: Off("enum-float-conversion") "this uses an enumerator as a floating number";
}

impl<'a> Unit<'_, 'a> {
    /// Its tag, or else its typedef name. One without either only gives names to numbers.
    pub(crate) fn enumeration_name(&self, id: EnumId) -> Option<&'a str> {
        let enumeration = self.types.enumeration(id);
        Some(self.symbols.name(enumeration.name.or(enumeration.typedef_name)?))
    }
}

impl<'a> Checker<'_, 'a> {
    /// Notes the enumerations defined since the last call, as an enumerator doesn't know its own.
    fn learn_enumerators(&mut self) {
        let types = self.unit.types;
        for ty in types.all().skip(self.state.searched_types) {
            if let TypeKind::Enum(id) = types.written_kind(ty) {
                self.state.unfinished_enumerations.push(id);
            }
        }
        self.state.searched_types = types.all().size_hint().0;
        let owners = &mut self.state.enumerations;
        self.state.unfinished_enumerations.retain(|&id| {
            let enumerators = types.enumeration(id).enumerators;
            owners.extend(enumerators.iter().map(|&enumerator| (enumerator, id)));
            enumerators.is_empty()
        });
    }

    /// The enumeration of a value, which for an enumerator is its own although its type is `int`.
    fn enumeration_of(&mut self, expr: &Expr<'a>) -> Option<EnumId> {
        let expr = expr.without_implicit();
        match (self.unit.types.kind(expr.ty), &expr.kind) {
            (TypeKind::Enum(id), _) => Some(id),
            (_, ExprKind::DeclRef(decl))
                if let DeclKind::Enumerator { .. } = self.unit.decls[*decl].kind =>
            {
                if !self.state.enumerations.contains_key(decl) {
                    self.learn_enumerators();
                }
                self.state.enumerations.get(decl).copied()
            }
            _ => None,
        }
    }

    pub(crate) fn check_enum_conversion(&mut self, target: EnumId, mut operand: &'a Expr<'a>) {
        let unit = self.unit;
        while let ExprKind::Conditional(it) = &operand.without_implicit().kind {
            self.check_enum_conversion(target, it.then);
            operand = it.otherwise;
        }
        if let Some(source) = self.enumeration_of(operand).filter(|&source| source != target)
            && let (Some(from), Some(to)) =
                (unit.enumeration_name(source), unit.enumeration_name(target))
            && !unit.sources.is_in_system_macro(operand.location())
        {
            unit.warn_at(&CONVERTED, operand.without_implicit().location(), |message| {
                message.with(operand.span, &[&from, &to]).help("cast it, if the numbers agree")
            });
        }
    }

    pub(crate) fn check_enum_arithmetic(&mut self, it: Operation<'a>) {
        use rcfe_ast::BinaryOperator::{
            Add, BitAnd, BitOr, BitXor, Divide, Multiply, Remainder, Subtract,
        };
        if matches!(
            it.operator,
            Add | Subtract | Multiply | Divide | Remainder | BitAnd | BitOr | BitXor
        ) {
            self.check_enum_operands(&MIXED, it.at, it.left, it.right);
        }
    }

    /// Checks the operands of an operator at `at`; `message` is for two named enumerations.
    pub(crate) fn check_enum_operands(
        &mut self,
        message: &'static Message,
        at: Location,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) {
        let (unit, span) = (self.unit, left.span.to(right.span));
        let is_floating = |expr: &Expr<'a>| unit.types.is_floating(expr.without_implicit().ty);
        let first = self.enumeration_of(left);
        if first.is_none() && !is_floating(left) {
            return;
        }
        match (first, self.enumeration_of(right)) {
            (Some(first), Some(second)) if first != second => {
                let names = [first, second].map(|id| unit.enumeration_name(id));
                let message = if names.contains(&None) { &MIXED_UNNAMED } else { message };
                let [first, second] = names.map(|name| name.unwrap_or("enum { … }"));
                unit.warn_at(message, at, |message| message.with(span, &[&first, &second]));
            }
            (Some(_), None) | (None, Some(_)) if is_floating(left) || is_floating(right) => {
                unit.warn_at(&WITH_FLOATING, at, |message| message.at(span));
            }
            _ => {}
        }
    }
}
