//! Unary operators (C23 6.5.4), and the postfix `++` and `--` (C23 6.5.3.5).

use rcfe_ast::{
    CastKind, DeclKind, Expr, ExprKind, StorageClass, Type, TypeKind, UnaryOperator, ValueCategory,
};
use rcfe_base::{Location, messages};

use crate::Sema;

messages! {
    INVALID_OPERAND: Error "`{}` cannot take an operand of type `{}`";
    NOT_A_POINTER: Error "`*` needs a pointer, but this is `{}`";
    VOID_DEREFERENCE: Extension("void-ptr-dereference") "`{}` points to no value that `*` could give";
    NO_ADDRESS: Error "cannot take the address of {}";
    COMPLEX_EXTENSION: Pedantic("pedantic") "`{}` on a complex number is an extension";
}

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn unary(&mut self, expr: &mut Expr<'a>) {
        self.unary_under(expr, false);
    }

    /// `is_after_address` says that the operator directly follows `&`.
    fn unary_under(&mut self, expr: &mut Expr<'a>, is_after_address: bool) {
        use UnaryOperator::*;
        let at = expr.location();
        let ExprKind::Unary { operator, operand } = &mut expr.kind else { return };
        let operator = *operator;
        match operand.kind {
            ExprKind::Unary { .. } => self.unary_under(operand, operator == AddressOf),
            _ => self.expr(operand),
        }
        if operand.ty.is_error() {
            return;
        }
        let is_atomic = || matches!(self.types.kind(operand.ty), TypeKind::Atomic(_));
        if self.is_opaque_operand(operand.ty) && !(operator == AddressOf && is_atomic()) {
            expr.ty = self.invalid_operand(operator, at, operand);
            return;
        }
        expr.ty = match operator {
            PostIncrement | PostDecrement | PreIncrement | PreDecrement => {
                self.increment(operator, at, operand)
            }
            AddressOf => self.address_of(at, operand),
            Dereference => {
                let pointee = self.dereference(at, operand, is_after_address);
                expr.category = self.object_category(pointee);
                pointee
            }
            Real | Imaginary => {
                let (whole, part) = (operand.ty, self.complex_part(operand.ty));
                if self.unaddressable_part(operand).is_some()
                    || (part.is_none() && operator != Real)
                {
                    self.to_value(operand);
                }
                expr.category = operand.category;
                match part {
                    Some(part) => part,
                    None if self.types.is_arithmetic(operand.ty) => whole,
                    None => self.invalid_operand(operator, at, operand),
                }
            }
            Extension => {
                expr.category = operand.category;
                operand.ty
            }
            LogicalNot => self.logical_not(at, operand),
            _ => self.unary_arithmetic(operator, at, operand),
        };
    }

    fn increment(&mut self, operator: UnaryOperator, at: Location, operand: &Expr<'a>) -> Type {
        let ty = self.plain_type(operand.ty);
        match self.types.kind(ty) {
            _ if self.types.is_real(ty) => {}
            TypeKind::Pointer(_) if self.require_steppable(operand, at) => {}
            TypeKind::Pointer(_) => return Type::ERROR,
            TypeKind::Complex(_) => {
                self.report(COMPLEX_EXTENSION.with(at, &[&operator.spelling()]))
            }
            // OpenCL C 6.5.3: these operators take integer vectors, but not floating-point ones.
            TypeKind::Vector { element, .. } | TypeKind::ExtVector { element, .. }
                if self.language.is_opencl() && self.types.is_integer(element) => {}
            _ => return self.invalid_operand(operator, at, operand),
        }
        if self.require_modifiable_at(operand, at) { ty } else { Type::ERROR }
    }

    fn address_of(&mut self, at: Location, operand: &Expr<'a>) -> Type {
        let inner = operand.without_parens();
        // C23 6.5.4.2: `&*pointer` is the pointer.
        if let ExprKind::Unary { operator: UnaryOperator::Dereference, operand } = &inner.kind {
            return operand.ty;
        }
        let Some(what) = self.obstacle_to_address(inner) else {
            return self.types.pointer_to(operand.ty);
        };
        let diagnostic = NO_ADDRESS.with(operand.span, &[&what]).placed_at(at);
        let diagnostic = diagnostic.label(self.type_label(operand));
        self.refuse(
            diagnostic.help("copy it to an ordinary variable, and take the address of that"),
        )
    }

    fn obstacle_to_address(&self, operand: &Expr<'a>) -> Option<&'static str> {
        let is_designator = operand.category == ValueCategory::LValue
            || self.types.is_function(operand.ty)
            || self.types.is_void(operand.ty)
                && matches!(operand.kind, ExprKind::DeclRef(_) | ExprKind::Subscript { .. });
        if !is_designator {
            return Some("a value that is not stored in an object");
        }
        if let Some(part) = self.unaddressable_part(operand) {
            return Some(part);
        }
        let decl = self.whole_variable(operand)?;
        match &self.decls[decl].kind {
            DeclKind::Variable(variable) | DeclKind::Parameter(variable)
                if variable.storage_class == Some(StorageClass::Register) =>
            {
                Some("a `register` variable")
            }
            _ if self.language.is_opencl()
                && matches!(operand.kind, ExprKind::DeclRef(_))
                && self.is_captured(decl) =>
            {
                Some("a variable that a block has captured")
            }
            _ => None,
        }
    }

    fn dereference(
        &mut self,
        at: Location,
        operand: &mut Expr<'a>,
        is_after_address: bool,
    ) -> Type {
        self.to_value(operand);
        match self.types.pointee(operand.ty) {
            Some(pointee) => {
                if self.types.is_void(pointee)
                    && !is_after_address
                    && !self.expressions.is_unevaluated
                {
                    let warning = VOID_DEREFERENCE.with(at, &[&self.spell_value(operand.ty)]);
                    self.report(warning.help("cast the pointer to the type of its object first"));
                }
                pointee
            }
            None if operand.ty.is_error() => Type::ERROR,
            None => {
                let diagnostic = NOT_A_POINTER.with(operand.span, &[&self.spell_value(operand.ty)]);
                self.refuse(diagnostic.placed_at(at))
            }
        }
    }

    /// `+`, `-` and `~`.
    fn unary_arithmetic(
        &mut self,
        operator: UnaryOperator,
        at: Location,
        operand: &mut Expr<'a>,
    ) -> Type {
        self.promote(operand);
        let ty = operand.ty;
        let lane = self.operable_lane(ty).unwrap_or_else(|| self.lane_type(ty));
        let is_valid = match operator {
            UnaryOperator::BitNot if self.complex_part(ty).is_some() => {
                self.report(COMPLEX_EXTENSION.with(at, &[&operator.spelling()]));
                true
            }
            UnaryOperator::BitNot => self.types.is_integer(lane),
            _ => self.types.is_arithmetic(lane),
        };
        if is_valid { ty } else { self.invalid_operand(operator, at, operand) }
    }

    fn logical_not(&mut self, at: Location, operand: &mut Expr<'a>) -> Type {
        self.to_value(operand);
        if self.is_storage_only_half(operand.ty) {
            self.implicit_cast(operand, CastKind::FloatingCast, Type::FLOAT);
        }
        if !self.is_untestable_float(operand.ty) {
            if self.types.is_scalar(operand.ty) {
                return Type::INT;
            }
            if self.is_extended_vector(operand.ty) {
                return self.mask_type(operand.ty);
            }
        }
        self.invalid_operand(UnaryOperator::LogicalNot, at, operand)
    }

    #[cold]
    fn invalid_operand(&self, operator: UnaryOperator, at: Location, operand: &Expr<'a>) -> Type {
        if operand.ty.is_error() {
            return Type::ERROR;
        }
        let ty = self.spell_value(operand.ty);
        let diagnostic =
            INVALID_OPERAND.with(operand.span, &[&operator.spelling(), &ty]).placed_at(at);
        self.refuse(match operator.spelling() {
            step @ ("++" | "--") if self.types.is_vector(operand.ty) => {
                diagnostic.help(format!("write `{}= 1`", &step[1..]))
            }
            "~" => diagnostic.help("`~` takes only integers"),
            _ => diagnostic,
        })
    }
}
