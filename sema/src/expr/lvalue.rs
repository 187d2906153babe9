//! What an lvalue designates, and whether it can be modified (C23 6.3.2.1).

use rcfe_ast::{
    AddressSpace, BinaryOperator, CastKind, DeclId, DeclKind, Expr, ExprKind, Qualifiers, Type,
    TypeKind, UnaryOperator, ValueCategory,
};
use rcfe_base::{Diagnostic, Location, messages};

use crate::Sema;

messages! {
    NOT_AN_OBJECT: Error "cannot modify this expression, which is a value and not an object";
    REPEATED_COMPONENTS: Error "cannot modify `.{}`, which names a component twice";
    WHOLE_ARRAY: Error "cannot modify an array (`{}`) as a whole";
    READ_ONLY_NAMED: Error "cannot modify `{}`, which is {}";
    READ_ONLY: Error "cannot modify an object that is {}";
    CONST_MEMBER: Error "cannot assign to a whole `{}`, since it has a `const` member";
    CAPTURED: Error "cannot modify `{}` inside a block, which has only a copy of it";
}

impl<'a> Sema<'_, 'a> {
    /// The category of an expression that designates something of type `ty`.
    #[inline]
    pub(super) fn object_category(&self, ty: Type) -> ValueCategory {
        let is_plain_void = self.types.canonical(ty) == Type::VOID;
        match is_plain_void || self.types.is_function(ty) {
            true => ValueCategory::RValue,
            false => ValueCategory::LValue,
        }
    }

    /// The width of the bit-field that `expr` designates, or whose value it has just read or set.
    #[inline]
    pub(super) fn bit_field_width(&self, mut expr: &Expr<'a>) -> Option<u32> {
        loop {
            expr = match &expr.without_parens().kind {
                ExprKind::Member { field, .. } => match &self.decls[*field].kind {
                    DeclKind::Field(field) => return field.bit_width(),
                    _ => return None,
                },
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                | ExprKind::Unary {
                    operator: UnaryOperator::PreIncrement | UnaryOperator::PreDecrement,
                    operand,
                }
                | ExprKind::Binary { operator: BinaryOperator::Assign, left: operand, .. }
                | ExprKind::Binary { operator: BinaryOperator::Comma, right: operand, .. } => {
                    operand
                }
                ExprKind::CompoundAssign(assignment) => assignment.left,
                _ => return None,
            };
        }
    }

    /// For an lvalue that has no address of its own, what it is, as in "a bit-field".
    pub(super) fn unaddressable_part(&self, expr: &Expr<'a>) -> Option<&'static str> {
        match &expr.without_parens().kind {
            ExprKind::Member { .. } => self.bit_field_width(expr).map(|_| "a bit-field"),
            ExprKind::Swizzle { .. } => Some("a vector component"),
            ExprKind::Subscript { base, .. } if self.types.is_vector(base.ty) => {
                Some("a vector component")
            }
            ExprKind::MatrixSubscript(_) => Some("a matrix element"),
            _ => None,
        }
    }

    /// The variable that an lvalue is, or is a part of.
    pub(super) fn whole_variable(&self, mut expr: &Expr<'a>) -> Option<DeclId> {
        loop {
            expr = match &expr.without_parens().kind {
                ExprKind::DeclRef(decl) => return Some(*decl),
                ExprKind::Member { base, is_arrow: false, .. }
                | ExprKind::Swizzle { base, is_arrow: false, .. }
                | ExprKind::Unary {
                    operator: UnaryOperator::Real | UnaryOperator::Imaginary,
                    operand: base,
                } => base,
                ExprKind::Subscript { base, .. } => match &base.kind {
                    ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, operand } => {
                        operand
                    }
                    _ => base,
                },
                _ => return None,
            };
        }
    }

    /// Reports an error unless `expr` is a modifiable lvalue.
    pub(crate) fn require_modifiable(&mut self, expr: &Expr<'a>) -> bool {
        self.require_modifiable_at(expr, expr.location())
    }

    /// As `require_modifiable`, for the operator at `at`.
    #[inline]
    pub(super) fn require_modifiable_at(&self, expr: &Expr<'a>, at: Location) -> bool {
        let qualifiers = self.types.qualifiers(expr.ty);
        let is_plainly_so = expr.category == ValueCategory::LValue
            && !qualifiers.contains(Qualifiers::CONST)
            && qualifiers != qualifiers.in_space(AddressSpace::Constant)
            && (self.types.is_scalar(expr.ty) || self.types.is_vector(expr.ty));
        is_plainly_so || self.check_modifiable(expr, at)
    }

    #[inline(never)]
    fn check_modifiable(&self, expr: &Expr<'a>, at: Location) -> bool {
        let qualifiers = self.types.qualifiers(expr.ty);
        let diagnostic = match self.types.kind(expr.ty) {
            TypeKind::Error => return false,
            _ if expr.category != ValueCategory::LValue => self.not_an_object(expr),
            TypeKind::Array { .. } => WHOLE_ARRAY
                .with(expr.span, &[&self.spell(expr.ty)])
                .help("assign to its elements one by one"),
            _ if qualifiers.contains(Qualifiers::CONST) => self.read_only(expr, "`const`"),
            _ if qualifiers.address_space() == AddressSpace::Constant => {
                self.read_only(expr, "in `constant` memory")
            }
            _ if !self.types.is_complete(expr.ty) => {
                self.incomplete(expr.ty, expr.span, "modify an object of")
            }
            TypeKind::Record(id) if self.types.record(id).has_const_member => {
                CONST_MEMBER.with(expr.span, &[&self.spell_value(expr.ty)])
            }
            _ => return true,
        };
        self.report(diagnostic.placed_at(at));
        false
    }

    #[cold]
    fn not_an_object(&self, expr: &Expr<'a>) -> Diagnostic {
        let diagnostic = NOT_AN_OBJECT.at(expr.span);
        match &expr.without_parens().kind {
            ExprKind::Swizzle { base, accessor, is_arrow, .. }
                if *is_arrow || base.category == ValueCategory::LValue =>
            {
                REPEATED_COMPONENTS.with(expr.span, &[&self.session.name(*accessor)])
            }
            ExprKind::Cast { .. } => diagnostic.label("a cast makes a new value"),
            ExprKind::Call(_) => diagnostic.label("a call returns a value"),
            ExprKind::DeclRef(decl) => {
                diagnostic.also(self.decls[*decl].location, "not a variable")
            }
            ExprKind::Binary { operator, .. } if *operator != BinaryOperator::Comma => diagnostic
                .label(format!("the result of `{}`", operator.spelling()))
                .help("to compare, write `==`; to assign first, add parentheses"),
            _ => diagnostic,
        }
    }

    #[cold]
    fn read_only(&self, expr: &Expr<'a>, reason: &str) -> Diagnostic {
        let is_const =
            |decl: DeclId| self.types.qualifiers(self.decls[decl].ty).contains(Qualifiers::CONST);
        let named = match expr.without_parens().kind {
            ExprKind::Member { field, .. } if is_const(field) => Some(field),
            _ => self.whole_variable(expr),
        };
        if let Some(decl) = named {
            let name = self.name_of(decl);
            let diagnostic = match self.is_captured(decl) && !is_const(decl) {
                true if self.language.is_opencl() => CAPTURED.with(expr.span, &[&name]),
                true => CAPTURED.with(expr.span, &[&name]).help("declare it `__block`"),
                false => READ_ONLY_NAMED.with(expr.span, &[&name, &reason]),
            };
            return diagnostic.also(self.decls[decl].location, "declared here");
        }
        let diagnostic = READ_ONLY.with(expr.span, &[&reason]);
        let diagnostic = diagnostic.label(format!("`{}`", self.spell(expr.ty)));
        let (ExprKind::Subscript { base: pointer, .. }
        | ExprKind::Member { base: pointer, .. }
        | ExprKind::Unary { operand: pointer, .. }) = &expr.without_parens().kind
        else {
            return diagnostic;
        };
        match pointer.without_implicit().kind {
            ExprKind::DeclRef(decl) => {
                diagnostic.also(self.decls[decl].location, "the pointer is declared here")
            }
            _ => diagnostic,
        }
    }
}
