//! Which overload a faulty call was meant for, and what converting its arguments would lose.

use rcfe_ast::{Call, Expr, FloatValue, Type, TypeKind};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::overload::Candidate;
use super::ranking::{Argument, Rank};
use crate::Sema;

/// What a conversion may do to a value, from harmless to senseless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    None,
    /// It may be rounded, change its sign, or gain a type that it lacked.
    Rounding,
    /// It may lose its fraction or its high bits.
    Truncation,
    /// It, or what it points to, is taken for another sort of thing.
    Reinterpretation,
    /// There is no conversion.
    Whole,
}

impl<'a> Sema<'_, 'a> {
    /// The candidates that take so many arguments, the likeliest first.
    pub(super) fn nearest_first<'c>(
        &self,
        candidates: &'c [Candidate<'a>],
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Vec<&'c Candidate<'a>> {
        let mut nearest: Vec<_> =
            candidates.iter().filter(|it| it.takes(arguments.len())).collect();
        // Nobody mistakes the shape of their own image.
        let has_same_images = |candidate: &&Candidate<'a>| {
            arguments.iter().zip(candidate.parameters).all(|(argument, &parameter)| {
                match (self.types.kind(argument.ty), self.types.kind(parameter)) {
                    (TypeKind::Image(given, _), TypeKind::Image(wanted, _)) => given == wanted,
                    _ => true,
                }
            })
        };
        if nearest.iter().any(has_same_images) {
            nearest.retain(has_same_images);
        }
        nearest.sort_by_cached_key(|candidate| self.distance(candidate, arguments, call));
        nearest
    }

    fn distance(
        &self,
        candidate: &Candidate<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> impl Ord + use<> {
        let ranks: Vec<_> = (0..arguments.len())
            .map(|index| self.conversion_at(candidate, arguments, index).map(|it| it.rank))
            .collect();
        let inexact: Vec<bool> = ranks.iter().map(|&rank| rank != Some(Rank::Exact)).collect();
        let pairs = arguments.iter().zip(candidate.parameters);
        let unlike: u32 =
            pairs.map(|(argument, &parameter)| self.unlikeness(argument.ty, parameter)).sum();
        let losses = || self.losses(candidate, arguments, call);
        let severe = losses().filter(|&loss| loss >= Loss::Truncation).count();
        let reinterpreted = losses().filter(|&loss| loss == Loss::Reinterpretation).count();
        let failures = ranks.iter().filter(|rank| rank.is_none()).count();
        // Many devices have no `double`, and most others are slow at it.
        let is_double = |&ty: &Type| self.types.same_unqualified(self.lane_of(ty), Type::DOUBLE);
        let adds_double = self.language.is_opencl()
            && candidate.parameters.iter().any(is_double)
            && !arguments.iter().any(|it| is_double(&it.ty));
        let changed = inexact.iter().filter(|&&it| it).count();
        let lossy = losses().filter(|&loss| loss != Loss::None).count();
        let worst = ranks.iter().flatten().max().copied();
        (
            (failures + reinterpreted, failures, severe, changed),
            (adds_double, lossy, worst, unlike),
            inexact,
        )
    }

    fn lane_of(&self, ty: Type) -> Type {
        self.types.vector(ty).map_or(ty, |(element, _)| element)
    }

    /// In how many respects two types differ: indirection, lanes, element type, its class and its size.
    fn unlikeness(&self, first: Type, second: Type) -> u32 {
        let parts = |ty| {
            let value = self.types.pointee(ty).unwrap_or(ty);
            let (element, lanes) = self.types.vector(value).unwrap_or((value, 1));
            let (class, size) = (self.types.is_floating(element), self.types.size_of(element));
            (self.types.is_pointer(ty), lanes, self.types.canonical(element).index(), class, size)
        };
        let (first, second) = (parts(first), parts(second));
        let differences =
            [first.0 != second.0, first.2 != second.2, first.3 != second.3, first.4 != second.4];
        differences.into_iter().map(u32::from).sum::<u32>() + 2 * u32::from(first.1 != second.1)
    }

    fn losses(
        &self,
        candidate: &Candidate<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> impl Iterator<Item = Loss> {
        let triples = call.arguments.iter().zip(arguments).zip(candidate.parameters);
        triples.map(|((expr, &given), &wanted)| self.loss(expr, given, wanted))
    }

    pub(super) fn worst_loss(
        &self,
        candidate: &Candidate<'a>,
        arguments: &[Argument],
        call: &Call<'a>,
    ) -> Loss {
        self.losses(candidate, arguments, call).max().unwrap_or(Loss::None)
    }

    /// What passing `expr` as a `wanted` would lose.
    pub(super) fn loss(&self, expr: &Expr<'a>, given: Argument, wanted: Type) -> Loss {
        match self.conversion(given, wanted).map(|it| it.rank) {
            None => Loss::Whole,
            Some(Rank::Exact) => Loss::None,
            _ if self.types.is_arithmetic(given.ty)
                && self.types.is_arithmetic(self.lane_of(wanted)) =>
            {
                self.numeric_loss(expr, given.ty, wanted)
            }
            Some(Rank::Conversion) if self.types.is_pointer(wanted) => Loss::None,
            // It may well point to what is wanted, but only its author can tell.
            _ if self.types.is_pointer(wanted)
                && self.types.pointee(given.ty).is_some_and(|it| self.types.is_void(it)) =>
            {
                Loss::Rounding
            }
            _ => Loss::Reinterpretation,
        }
    }

    /// What converting a number, or each lane of a vector, would lose.
    pub(super) fn numeric_loss(&self, expr: &Expr<'a>, given: Type, wanted: Type) -> Loss {
        let (types, from, to) = (&self.types, self.lane_of(given), self.lane_of(wanted));
        let digits = |ty| match types.float_format(ty) {
            None => types.integer_width(ty) - u32::from(types.is_signed(ty)),
            Some(FloatFormat::BrainHalf) => 8,
            Some(FloatFormat::Half) => 11,
            Some(FloatFormat::Single) => 24,
            Some(FloatFormat::Double) => 53,
            Some(FloatFormat::X87Extended) => 64,
            Some(_) => 113,
        };
        match (types.is_integer(from), types.is_integer(to)) {
            _ if !types.is_real(from) || !types.is_real(to) => Loss::Truncation,
            (false, true) => Loss::Truncation,
            _ if self.is_exact_constant(expr, to) => Loss::None,
            (true, true) if types.integer_width(to) < types.integer_width(from) => Loss::Truncation,
            (true, true) if types.is_signed(from) && !types.is_signed(to) => Loss::Rounding,
            _ if digits(to) < digits(from) => Loss::Rounding,
            _ => Loss::None,
        }
    }

    /// Whether `expr` is a constant that the real type `ty` holds exactly.
    pub(super) fn is_exact_constant(&self, expr: &Expr<'a>, ty: Type) -> bool {
        let integer = self.fold_integer(expr);
        let Some(format) = self.types.float_format(ty) else {
            return integer.is_some_and(|value| self.wrap_integer(value, ty) == value);
        };
        let value = integer
            .map(|it| Quad::from_i128(it).value)
            .or_else(|| Some(self.fold_float(expr)?.to_quad()));
        value.is_some_and(|value| FloatValue::rounded(value, format).to_quad() == value)
    }
}
