//! What the evaluator reads of a unit, whether that is still being checked or finished.

use rcfe_ast::{CastKind, DeclId, DeclKind, Decls, Expr, ExprKind, Type, Types};
use rcfe_base::{Language, SourceMap, Symbols};
use smallvec::SmallVec;

use super::evaluate::Evaluator;
use super::value::{Real, Value};
use super::{Cache, Constant};

#[derive(Clone, Copy)]
pub(super) struct Context<'e, 'a> {
    pub(super) types: &'e Types<'a>,
    pub(super) decls: &'e Decls<'a>,
    pub(super) symbols: &'e Symbols<'a>,
    pub(super) sources: &'e SourceMap<'a>,
    pub(super) language: &'e Language,
    pub(super) cache: &'e Cache,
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

impl<'e, 'a> Context<'e, 'a> {
    pub(super) fn constant(self, expr: &'e Expr<'a>) -> Option<Constant> {
        match Evaluator::new(self).value(expr).ok()? {
            Value::Real(Real::Integer(value)) if self.types.is_integer(expr.ty) => {
                Some(Constant::Integer(value))
            }
            Value::Real(Real::Float(value)) => Some(Constant::Float(value)),
            _ => None,
        }
    }

    pub(super) fn wrap_integer(&self, value: i128, ty: Type) -> i128 {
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
