//! Questions about the form of an expression that several rules ask.

pub(crate) use rcfe_analysis::cfg::is_same_object;
use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{
    BinaryOperator, Call, CastKind, DeclId, Expr, ExprKind, Linkage, Qualifiers, UnaryOperator,
};

use crate::Unit;

/// The declaration that an expression names, parentheses and implicit conversions aside.
pub(crate) fn named(expr: &Expr<'_>) -> Option<DeclId> {
    match expr.without_implicit().kind {
        ExprKind::DeclRef(decl) => Some(decl),
        _ => None,
    }
}

/// The value of an integer literal, parentheses and implicit conversions aside.
pub(crate) fn literal(expr: &Expr<'_>) -> Option<i128> {
    match expr.without_implicit().kind {
        ExprKind::IntegerLiteral(value) => Some(value.get()),
        _ => None,
    }
}

pub(crate) fn is_string(expr: &Expr<'_>) -> bool {
    matches!(expr.without_implicit().kind, ExprKind::StringLiteral(_))
}

/// The operand of `++` or `--`, and whether it is counted up.
pub(crate) fn stepped<'a>(expr: &'a Expr<'a>) -> Option<(&'a Expr<'a>, bool)> {
    use UnaryOperator::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    match &expr.kind {
        ExprKind::Unary { operator: PreIncrement | PostIncrement, operand } => {
            Some((operand, true))
        }
        ExprKind::Unary { operator: PreDecrement | PostDecrement, operand } => {
            Some((operand, false))
        }
        _ => None,
    }
}

impl<'a> Unit<'_, 'a> {
    /// Shows `decide` each node from `root` down, and returns whether it stopped the walk.
    pub(crate) fn finds(
        &self,
        root: impl Into<Node<'a>>,
        decide: impl FnMut(Node<'a>) -> Flow,
    ) -> bool {
        struct Search<F>(F);
        impl<'a, F: FnMut(Node<'a>) -> Flow> Visitor<'a> for Search<F> {
            fn enter_stmt(&mut self, stmt: &'a rcfe_ast::Stmt<'a>) -> Flow {
                self.0(Node::Stmt(stmt))
            }

            fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
                self.0(Node::Expr(expr))
            }
        }
        !Walker::default().walk(self.decls, self.types, root.into(), &mut Search(decide))
    }

    pub(crate) fn is_volatile(&self, expr: &Expr<'a>) -> bool {
        self.types.qualifiers(expr.ty).contains(Qualifiers::VOLATILE)
    }

    /// Whether evaluating it stores something; or, if `counts_possible`, may do anything at all.
    pub(crate) fn has_side_effects(&self, expr: &'a Expr<'a>, counts_possible: bool) -> bool {
        use rcfe_ast::AttributeKind::{Const, Pure};
        let is_pure = |call: &Call<'a>| {
            call.direct_callee()
                .is_some_and(|it| self.has_attribute(it, |it| matches!(it, Pure | Const)))
        };
        self.finds(expr, |node| {
            let Node::Expr(expr) = node else { return Flow::Descend };
            match &expr.kind {
                _ if !counts_possible && expr.location().is_in_macro() => Flow::Skip,
                ExprKind::TypeQuery { .. } => Flow::Skip,
                ExprKind::Binary { operator: BinaryOperator::Assign, .. }
                | ExprKind::CompoundAssign(_)
                | ExprKind::VaArg(_)
                | ExprKind::Atomic { .. } => Flow::Stop,
                ExprKind::Unary { .. } if stepped(expr).is_some() => Flow::Stop,
                ExprKind::Call(call) if counts_possible && !is_pure(call) => Flow::Stop,
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                    if counts_possible && self.is_volatile(operand) =>
                {
                    Flow::Stop
                }
                _ => Flow::Descend,
            }
        })
    }

    /// Whether this is a `sizeof` or its like that evaluates nothing: any but a variable-length array's.
    pub(crate) fn is_fixed_query(&self, expr: &Expr<'a>) -> bool {
        matches!(expr.kind, ExprKind::TypeQuery { argument, .. }
            if !self.types.is_variable_length(argument))
    }

    /// Whether it is a constant 0 under any casts.
    pub(crate) fn is_null_constant(&self, expr: &Expr<'a>) -> bool {
        let inner = expr.without_casts();
        matches!(inner.kind, ExprKind::NullPointerLiteral)
            || self.integer_constant(inner) == Some(0)
    }

    /// The name of the function that a call makes, without `__builtin_`, if the C library may own it.
    #[inline]
    pub(crate) fn library_name(&self, call: &Call<'a>) -> Option<&'a [u8]> {
        let callee = call.direct_callee()?;
        let name = self.symbols.bytes(self.decls[callee].name?);
        let is_library =
            || self.language.library_builtins && self.linkage(callee) == Linkage::External;
        name.strip_prefix(b"__builtin_").or_else(|| is_library().then_some(name))
    }
}
