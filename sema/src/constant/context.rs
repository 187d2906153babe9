//! What the evaluator reads of a unit, whether that is still being checked or finished.

use rcfe_ast::{
    AddressSpace, CastKind, DeclId, DeclKind, Decls, Expr, ExprKind, Qualifiers, Type, Types,
    ValueCategory,
};
use rcfe_base::{SourceMap, Symbols};
use rcfe_platform::Language;
use smallvec::SmallVec;

use super::evaluate::Evaluator;
use super::value::{Real, Value};
use super::{Cache, Constant};

#[derive(Clone, Copy)]
pub struct Context<'e, 'a> {
    pub types: &'e Types<'a>,
    pub decls: &'e Decls<'a>,
    pub symbols: &'e Symbols<'a>,
    pub sources: &'e SourceMap<'a>,
    pub language: &'e Language,
    pub cache: &'e Cache,
}

/// What a declaration and the earlier ones of its entity say together.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub(super) first: DeclId,
    /// The latest with an initializer.
    pub(super) initialized: Option<DeclId>,
}

pub(super) fn wrap_integer(types: &Types<'_>, value: i128, ty: Type) -> i128 {
    if let Some((width @ ..=64, is_signed)) = types.builtin_integer(ty) {
        let (spare, low) = (64 - width, value as u64);
        return match is_signed {
            true => ((low << spare) as i64 >> spare).into(),
            false => (low << spare >> spare).into(),
        };
    }
    let spare = 128 - types.integer_width(ty).clamp(1, 128);
    match types.is_signed(ty) {
        true => value << spare >> spare,
        false => ((value as u128) << spare >> spare) as i128,
    }
}

/// The value of an integer literal under parentheses and integer casts, as most constants are.
pub(super) fn literal_value(types: &Types<'_>, expr: &Expr<'_>) -> Option<i128> {
    use CastKind::{IntegralCast, NoOp};
    let value = match &expr.kind {
        ExprKind::Paren(inner) => return literal_value(types, inner),
        _ if !matches!(types.builtin_integer(expr.ty), Some((2.., _))) => return None,
        ExprKind::IntegerLiteral(value) => value.get(),
        ExprKind::Cast { kind: IntegralCast | NoOp, operand }
        | ExprKind::ImplicitCast { kind: IntegralCast, operand } => literal_value(types, operand)?,
        _ => return None,
    };
    Some(wrap_integer(types, value, expr.ty))
}

/// Whether the expression is, but for casts, the value of a variable that can change. That is
/// the commonest reason not to fold, and takes no evaluator to see.
#[inline]
pub(super) fn reads_variable(types: &Types<'_>, decls: &Decls<'_>, mut expr: &Expr<'_>) -> bool {
    loop {
        expr = match &expr.kind {
            ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, .. } => return false,
            ExprKind::Paren(operand)
            | ExprKind::Cast { operand, .. }
            | ExprKind::ImplicitCast { operand, .. } => operand,
            ExprKind::DeclRef(decl) if expr.category == ValueCategory::LValue => {
                let decl = &decls[*decl];
                let qualifiers = types.qualifiers(decl.ty);
                return matches!(decl.kind, DeclKind::Parameter(_))
                    || !qualifiers.contains(Qualifiers::CONST)
                        && qualifiers.address_space() != AddressSpace::Constant;
            }
            _ => return false,
        };
    }
}

impl<'e, 'a> Context<'e, 'a> {
    /// The value of any integer expression that folds without side effects.
    #[inline]
    pub fn fold_integer(self, expr: &'e Expr<'a>) -> Option<i128> {
        if !self.types.is_integer(expr.ty) || reads_variable(self.types, self.decls, expr) {
            return None;
        }
        literal_value(self.types, expr).or_else(|| Evaluator::new(self).integer(expr).ok())
    }

    /// The truth of any scalar expression that folds without side effects.
    pub fn fold_condition(self, expr: &'e Expr<'a>) -> Option<bool> {
        if reads_variable(self.types, self.decls, expr) {
            return None;
        }
        let literal = literal_value(self.types, expr).map(|value| value != 0);
        literal.or_else(|| Evaluator::new(self).truth(expr).ok())
    }

    /// The value of an expression that folds to a real number.
    pub fn constant(self, expr: &'e Expr<'a>) -> Option<Constant> {
        match Evaluator::new(self).value(expr).ok()? {
            Value::Real(Real::Integer(value)) if self.types.is_integer(expr.ty) => {
                Some(Constant::Integer(value))
            }
            Value::Real(Real::Float(value)) => Some(Constant::Float(value)),
            _ => None,
        }
    }

    /// `value` reduced to the range of the integer type `ty`.
    pub fn wrap_integer(&self, value: i128, ty: Type) -> i128 {
        wrap_integer(self.types, value, ty)
    }

    pub(super) fn origin(&self, decl: DeclId) -> Origin {
        let mut known = self.cache.origins.borrow_mut();
        let unknown = self.decls.redeclarations(decl).take_while(|it| !known.contains_key(it));
        let unknown: SmallVec<[DeclId; 4]> = unknown.collect();
        let last_known = unknown.last().map_or(Some(decl), |&it| self.decls[it].previous);
        let mut origin = last_known.map(|it| known[&it]);
        for &id in unknown.iter().rev() {
            let origin = origin.get_or_insert(Origin { first: id, initialized: None });
            if matches!(self.decls[id].kind, DeclKind::Variable(it) if it.initializer.is_some()) {
                origin.initialized = Some(id);
            }
            // The latest may be in the middle of its initializer.
            if id != decl {
                known.insert(id, *origin);
            }
        }
        origin.unwrap_or(Origin { first: decl, initialized: None })
    }

    pub(super) fn name_of(&self, decl: DeclId) -> &'a str {
        self.decls[decl].name.map_or("", |name| self.symbols.name(name))
    }

    /// `sizeof`, which GNU C makes 1 for `void` and functions.
    pub(super) fn stride_of(&self, ty: Type) -> Option<u64> {
        if self.types.is_void(ty) || self.types.is_function(ty) {
            Some(1)
        } else {
            self.types.size_of(ty)
        }
    }
}
