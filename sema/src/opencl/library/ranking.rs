//! How well an argument suits a parameter.
//!
//! `overloadable` brings C++'s ranking of conversions (C++ [over.ics.rank]) to C. Below C++'s ranks
//! come a scalar widened to a vector, and then the conversions that only C allows.

use std::cmp::Ordering;

use rcfe_ast::{
    AttributeKind, BuiltinType, DeclKind, Expr, ExprKind, Qualifiers, Type, TypeKind, UnaryOperator,
};

use crate::Sema;

/// All that the ranking needs to know of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Argument {
    /// The canonical type of its value.
    pub ty: Type,
    /// A null pointer constant, which also stands for no event and no queue.
    is_null: bool,
    /// An integer constant, which can be a sampler.
    is_constant: bool,
    /// Whether it is a bit-field that promotes to `int`.
    is_narrow_field: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Exact,
    Promotion,
    Conversion,
    ScalarToVector,
    ComplexToReal,
    /// Such as `void *` to `int *`.
    OnlyInC,
    /// What assignment complains of, such as a pointer to another type.
    IncompatiblePointer,
    Ellipsis,
}

/// What tells two conversions of one rank apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Identity,
    Pointer,
    ToVoidPointer,
    PointerToBool,
    CompatibleVector,
    ReinterpretedVector,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Conversion {
    pub rank: Rank,
    step: Step,
    /// For a pointer that keeps its target or turns to `void *`: the target's new type.
    pointee: Option<Type>,
}

impl Conversion {
    pub(super) const ELLIPSIS: Self = Self::ranked(Rank::Ellipsis);

    const fn ranked(rank: Rank) -> Self {
        Self::by(Step::Other, rank)
    }

    const fn by(step: Step, rank: Rank) -> Self {
        Self { rank, step, pointee: None }
    }
}

impl<'a> Sema<'_, 'a> {
    /// Describes a typed argument. Its value is looked at only if `values_matter`.
    pub(super) fn describe_argument(&mut self, expr: &Expr<'a>, values_matter: bool) -> Argument {
        let ty = self.types.canonical(expr.ty);
        let ty = match self.types.kind(ty) {
            TypeKind::Array { element, .. } => {
                self.types.pointer_to(element.qualified(ty.local_qualifiers()))
            }
            TypeKind::Function(_) => self.types.pointer_to(ty),
            TypeKind::Atomic(value) => value,
            _ => ty.without_local_qualifiers(),
        };
        let is_integer = self.types.is_integer(ty);
        let can_be_null =
            is_integer || self.types.pointee(ty).is_some_and(|it| self.types.is_void(it));
        Argument {
            ty,
            is_null: values_matter && can_be_null && self.is_null_pointer_constant(expr),
            is_constant: values_matter && is_integer && self.integer_constant(expr).is_some(),
            is_narrow_field: is_integer && self.is_narrow_field(expr),
        }
    }

    fn is_narrow_field(&self, expr: &Expr<'a>) -> bool {
        match &expr.without_parens().kind {
            ExprKind::Member { field, .. } => {
                matches!(self.decls[*field].kind, DeclKind::Field(field)
                if field.bit_width().is_some_and(|it| it < self.types.integer_width(Type::INT)))
            }
            ExprKind::Unary {
                operator: UnaryOperator::PreIncrement | UnaryOperator::PreDecrement,
                operand,
            } => self.is_narrow_field(operand),
            _ => false,
        }
    }

    /// Whether some constants convert to `ty` though other values of their type don't.
    pub(super) fn takes_constants(&self, ty: Type) -> bool {
        use BuiltinType::{Event, NullPointer, Queue, Sampler};
        match self.types.kind(ty) {
            TypeKind::Builtin(builtin) => matches!(builtin, Sampler | Event | Queue | NullPointer),
            TypeKind::Pointer(_) | TypeKind::BlockPointer(_) | TypeKind::Record(_) => true,
            _ => false,
        }
    }

    /// The conversion of `argument` to a parameter's type, if there is one.
    pub(super) fn conversion(&self, argument: Argument, parameter: Type) -> Option<Conversion> {
        let types = &self.types;
        let (from, to) = (argument.ty, types.canonical(parameter).without_local_qualifiers());
        if from == to {
            return Some(Conversion::by(Step::Identity, Rank::Exact));
        }
        let converts_if =
            |condition: bool| condition.then_some(Conversion::ranked(Rank::Conversion));
        match (types.kind(from), types.kind(to)) {
            (TypeKind::ExtVector { .. }, TypeKind::ExtVector { .. }) => None,
            (TypeKind::ExtVector { .. } | TypeKind::Vector { .. }, _) => {
                self.vector_conversion(from, to)
            }
            (_, TypeKind::ExtVector { .. }) => {
                types.is_arithmetic(from).then_some(Conversion::ranked(Rank::ScalarToVector))
            }
            _ if types.is_arithmetic(from) && types.is_arithmetic(to) => {
                Some(Conversion::ranked(self.arithmetic_rank(argument, to)))
            }
            (_, TypeKind::Builtin(BuiltinType::Bool)) if types.is_scalar(from) => {
                Some(Conversion::by(Step::PointerToBool, Rank::Conversion))
            }
            (TypeKind::Builtin(BuiltinType::NullPointer), TypeKind::Pointer(_)) => {
                converts_if(true)
            }
            (_, TypeKind::Pointer(_) | TypeKind::BlockPointer(_)) if argument.is_null => Some(
                self.qualification(from, to)
                    .unwrap_or(Conversion::by(Step::Pointer, Rank::Conversion)),
            ),
            (TypeKind::Pointer(source), TypeKind::Pointer(target)) => {
                self.qualification(from, to).or_else(|| self.pointer_conversion(source, target))
            }
            (TypeKind::BlockPointer(source), TypeKind::BlockPointer(target)) => {
                converts_if(self.compatible(
                    source.without_local_qualifiers(),
                    target.without_local_qualifiers(),
                ))
            }
            (TypeKind::BlockPointer(_), TypeKind::Pointer(target)) => {
                converts_if(types.is_void(target))
            }
            (_, TypeKind::Builtin(BuiltinType::Sampler)) => converts_if(argument.is_constant)
                .or_else(|| types.is_integer(from).then_some(Conversion::ranked(Rank::OnlyInC))),
            (_, TypeKind::Builtin(BuiltinType::Event | BuiltinType::Queue)) => {
                converts_if(argument.is_null && argument.is_constant)
            }
            (_, TypeKind::Builtin(BuiltinType::NullPointer)) => converts_if(argument.is_null),
            (_, TypeKind::Atomic(value)) => {
                self.conversion(argument, value).map(|_| Conversion::ranked(Rank::OnlyInC))
            }
            (_, TypeKind::Record(id)) if !self.compatible(from, to) => {
                let record = types.record(id);
                let attributes = self.decls[record.decl?].attributes;
                attributes.iter().find(|it| matches!(it.kind, AttributeKind::TransparentUnion))?;
                let mut members = record.fields.iter().map(|&field| self.decls[field].ty);
                converts_if(members.any(|member| {
                    self.conversion(argument, member).is_some_and(|it| it.rank < Rank::OnlyInC)
                }))
            }
            _ => converts_if(self.compatible(from, to)),
        }
    }

    fn arithmetic_rank(&self, argument: Argument, to: Type) -> Rank {
        use BuiltinType::{Double, Float, Float128, Half, LongDouble};
        let (types, from) = (&self.types, argument.ty);
        let promotes = |from: Type, to: Type| match (types.builtin(from), types.builtin(to)) {
            (Some(Float), Some(Double)) | (Some(Float | Double), Some(LongDouble | Float128)) => {
                true
            }
            (Some(Half), Some(Float)) => !self.language.is_opencl(),
            _ => types.is_integer(from) && types.same(self.promoted_type(from), to),
        };
        let is_promotion = match (types.kind(from), types.kind(to)) {
            (TypeKind::Complex(from), TypeKind::Complex(to)) => promotes(from, to),
            (TypeKind::Complex(_), TypeKind::Builtin(BuiltinType::Bool)) => false,
            (TypeKind::Complex(_), _) | (_, TypeKind::Complex(_)) => return Rank::ComplexToReal,
            _ => promotes(from, to) || argument.is_narrow_field && to == Type::INT,
        };
        if is_promotion { Rank::Promotion } else { Rank::Conversion }
    }

    /// From a vector, where one of the two types is GNU's.
    fn vector_conversion(&self, from: Type, to: Type) -> Option<Conversion> {
        let step = if self.types.vector(from) == Some(self.types.vector(to)?) {
            Step::CompatibleVector
        } else if !self.language.is_opencl() && self.types.size_of(from) == self.types.size_of(to) {
            Step::ReinterpretedVector
        } else {
            return None;
        };
        Some(Conversion::by(step, Rank::Conversion))
    }

    fn includes(&self, outer: Qualifiers, inner: Qualifiers) -> bool {
        outer.contains(inner) && self.space_encloses(outer.address_space(), inner.address_space())
    }

    /// Between pointers to one type, of which the second only adds qualifiers.
    fn qualification(&self, from: Type, to: Type) -> Option<Conversion> {
        let (source, target) = (self.types.pointee(from)?, self.types.pointee(to)?);
        let adds = self.types.same_unqualified(source, target)
            && self.includes(target.local_qualifiers(), source.local_qualifiers());
        adds.then_some(Conversion {
            rank: Rank::Exact,
            step: Step::Identity,
            pointee: Some(target),
        })
    }

    fn pointer_conversion(&self, source: Type, target: Type) -> Option<Conversion> {
        let (inner, outer) = (source.local_qualifiers(), target.local_qualifiers());
        if !self.space_encloses(outer.address_space(), inner.address_space()) {
            return None;
        }
        let types = &self.types;
        let converted = |step| Conversion { rank: Rank::Conversion, step, pointee: Some(target) };
        Some(if !outer.contains(inner) {
            Conversion::ranked(Rank::IncompatiblePointer)
        } else if types.is_void(target) && !types.is_function(source) {
            converted(Step::ToVoidPointer)
        } else if self
            .compatible(source.without_local_qualifiers(), target.without_local_qualifiers())
        {
            converted(Step::Pointer)
        } else if types.is_void(source) || types.is_void(target) {
            Conversion::ranked(Rank::OnlyInC)
        } else {
            Conversion::ranked(Rank::IncompatiblePointer)
        })
    }

    /// `Less` if `first` is the better conversion of an argument, `Equal` if neither is.
    pub(super) fn compare_conversions(&self, first: Conversion, second: Conversion) -> Ordering {
        let worse_if = |step| (first.step == step).cmp(&(second.step == step));
        let by_qualifiers = || match (first.pointee, second.pointee) {
            (Some(first), Some(second)) if self.types.same_unqualified(first, second) => {
                let (first, second) = (first.local_qualifiers(), second.local_qualifiers());
                self.includes(first, second).cmp(&self.includes(second, first))
            }
            (first_pointee, second_pointee) if first.rank == Rank::Exact => {
                first_pointee.is_some().cmp(&second_pointee.is_some())
            }
            _ => Ordering::Equal,
        };
        (first.rank.cmp(&second.rank))
            .then_with(|| worse_if(Step::PointerToBool))
            .then_with(|| worse_if(Step::ToVoidPointer))
            .then_with(|| worse_if(Step::ReinterpretedVector))
            .then_with(by_qualifiers)
    }
}
