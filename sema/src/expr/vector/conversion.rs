//! Conversions to and between vectors (OpenCL C 6.4).

use rcfe_ast::syntax::Typed;
use rcfe_ast::{CastKind, Expr, ExprKind, Type};
use rcfe_base::{Span, messages};

use crate::Sema;
use crate::expr::assignable::Fit;
use crate::expr::rvalue;
use rcfe_platform::LaxVectors;

messages! {
    UNCONVERTIBLE: Error "`__builtin_convertvector` needs two vectors of one length, not `{}` and `{}`";
}

impl<'a> Sema<'_, 'a> {
    /// Whether two vectors differ only in their sort, GNU or extended.
    pub(super) fn have_same_lanes(&self, first: Type, second: Type) -> bool {
        let shapes = self.types.vector(first).zip(self.types.vector(second));
        shapes.is_some_and(|(a, b)| a.1 == b.1 && self.types.same(a.0, b.0))
    }

    /// Whether a cast may reinterpret one type as the other. One of them is a vector.
    fn have_same_bits(&self, first: Type, second: Type) -> bool {
        let bytes = |ty, other| match self.types.vector(ty) {
            Some((element, lanes)) => Some(self.types.size_of(element)? * u64::from(lanes)),
            // A scalar beside an extended vector is meant for every lane.
            None if self.types.is_real(ty) && !self.is_extended_vector(other) => {
                self.types.size_of(ty)
            }
            None => None,
        };
        bytes(first, second) == bytes(second, first)
    }

    /// Whether one type is reinterpreted as the other even without a cast, which OpenCL C forbids.
    pub(super) fn converts_laxly(&self, first: Type, second: Type) -> bool {
        let is_integer = |ty| self.types.is_integer(self.types.vector(ty).map_or(ty, |it| it.0));
        let is_allowed = match self.language.lax_vectors {
            LaxVectors::None => false,
            LaxVectors::Integer => is_integer(first) && is_integer(second),
            LaxVectors::All => true,
        };
        is_allowed && self.have_same_bits(first, second)
    }

    /// How an assignment fares in which either side is a vector.
    pub(in crate::expr) fn vector_fit(&self, source: Type, target: Type) -> Fit {
        match (self.types.vector(source), self.types.vector(target)) {
            (None, _) if self.is_extended_vector(target) && self.types.is_arithmetic(source) => {
                Fit::Compatible
            }
            _ if self.is_extended_vector(source) && self.is_extended_vector(target) => {
                Fit::Incompatible
            }
            _ if self.have_same_lanes(source, target) || self.is_sized_twin(source, target) => {
                Fit::Compatible
            }
            (Some(_), Some(_)) if self.converts_laxly(source, target) => Fit::LaxVector,
            (Some((_, 1)), None) if self.converts_laxly(source, target) => Fit::Compatible,
            _ => Fit::Incompatible,
        }
    }

    /// Converts a scalar to the element type of an extended vector, in which `true` has all bits set.
    pub(in crate::expr) fn prepare_splat(
        &mut self,
        scalar: &mut Expr<'a>,
        vector: Type,
    ) -> CastKind {
        let element = self.lane_type(vector);
        if self.types.is_bool(scalar.ty) && !self.types.is_bool(element) {
            let signed = if self.types.is_floating(element) { Type::INT } else { element };
            self.implicit_cast(scalar, CastKind::BooleanToSignedIntegral, signed);
        }
        self.convert_scalar(scalar, element);
        CastKind::VectorSplat
    }

    /// A cast to or from a vector. The error is advice.
    pub(in crate::expr) fn vector_cast(
        &mut self,
        operand: &mut Expr<'a>,
        target: Type,
    ) -> Result<CastKind, String> {
        let source = operand.ty;
        if self.is_extended_vector(target) && self.types.is_arithmetic(source) {
            return Ok(self.prepare_splat(operand, target));
        }
        let has_bits = |ty| self.types.is_vector(ty) || self.types.is_integer(ty);
        let is_allowed = match self.language.is_opencl() && self.is_extended_vector(target) {
            true => self.types.same_unqualified(source, target),
            false => has_bits(source) && has_bits(target) && self.have_same_bits(source, target),
        };
        if is_allowed || self.is_sized_twin(source, target) {
            return Ok(CastKind::BitCast);
        }
        Err(self.vector_conversion_help(source, target).unwrap_or_else(|| {
            match self.language.is_opencl() {
                true => "a cast can only make a vector from a number",
                false => "a vector converts only to a vector or an integer of the same size",
            }
            .into()
        }))
    }

    /// How to get a `target` from the vector `source`, when no implicit conversion does.
    #[cold]
    pub(in crate::expr) fn vector_conversion_help(
        &self,
        source: Type,
        target: Type,
    ) -> Option<String> {
        let (_, lanes) = self.types.vector(source)?;
        let Some((element, wanted)) = self.types.vector(target) else {
            let has_components =
                self.is_extended_vector(source) && self.types.is_arithmetic(target);
            return has_components.then(|| "pick one component, such as `.x`".into());
        };
        if lanes != wanted {
            return Some(format!("the vector has {lanes} components, and {wanted} are needed"));
        }
        if !self.language.is_opencl() {
            return Some("convert each component with `__builtin_convertvector`".into());
        }
        let element = self.types.builtin(element)?.spelling().replace("unsigned ", "u");
        let mut help = format!("convert the values with `convert_{element}{lanes}(...)`");
        if self.have_same_bits(source, target) {
            help += &format!(", or keep the bits with `as_{element}{lanes}(...)`");
        }
        Some(help)
    }

    /// `__builtin_convertvector`
    pub(in crate::expr) fn convert_vector(
        &mut self,
        typed: &mut Typed<'a>,
        span: Span,
    ) -> Expr<'a> {
        self.expr(typed.operand);
        let ty = self.type_name(typed.type_name);
        let source = typed.operand.ty;
        match (self.types.vector(source), self.types.vector(ty)) {
            (Some((_, from)), Some((_, to))) if from == to => {
                return rvalue(ExprKind::ConvertVector(self.detach(typed.operand)), span, ty);
            }
            _ if source.is_error() || ty.is_error() => {}
            _ => {
                self.report(UNCONVERTIBLE.with(span, &[&self.spell_value(source), &self.spell(ty)]))
            }
        }
        self.recovery_around(typed.operand, span)
    }
}
