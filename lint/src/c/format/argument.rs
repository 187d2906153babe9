//! The type of argument that a conversion takes. Signedness counts only in a vector.

use rcfe_ast::{BuiltinType, CastKind, Expr, ExprKind, Qualifiers, Type, TypeKind};

use super::Family;
use super::conversion::Conversion;
use crate::Unit;

#[derive(Clone, Copy)]
pub(super) enum Expected {
    /// A number of this type, or of one that is promoted to the same.
    Number(Type),
    Vector(Type, usize),
    /// A pointer to characters of this type.
    Text(Type),
    AnyPointer,
    /// A pointer, through this many levels, to an object that is written.
    Output(Type, u8),
}

impl Expected {
    /// What a `*` takes.
    pub(super) const STAR: Self = Self::Number(Type::INT);

    pub(super) fn of(
        conversion: &Conversion<'_>,
        family: Family,
        unit: Unit<'_, '_>,
    ) -> Option<Self> {
        let (target, length) = (&unit.types.target, conversion.length);
        conversion.has_valid_length(unit).then_some(())?;
        let is_wide = length == "l" || conversion.letter.is_ascii_uppercase();
        let character = if is_wide { target.wchar_type.into() } else { Type::CHAR };
        let number = match (conversion.is_floating(), length) {
            (true, "h") => Type::builtin(BuiltinType::Half),
            (true, "hl") => Type::FLOAT,
            (true, "") if family == Family::Scan => Type::FLOAT,
            (true, "L") => Type::builtin(BuiltinType::LongDouble),
            (true, _) => Type::DOUBLE,
            (_, "hh") => Type::CHAR,
            (_, "h") => Type::builtin(BuiltinType::Short),
            (_, "l") => Type::builtin(BuiltinType::Long),
            (_, "ll" | "q" | "L" | "I64") => Type::builtin(BuiltinType::LongLong),
            (_, "j") => target.intmax_type.into(),
            (_, "z") => target.size_type.into(),
            (_, "t") => target.ptrdiff_type.into(),
            _ => Type::INT,
        };
        Some(match (family, conversion.letter) {
            (Family::Scan, b'c' | b'C' | b's' | b'S' | b'[') => {
                Self::Output(character, 1 + u8::from(conversion.allocates))
            }
            (Family::Scan, b'p') => Self::Output(Type::VOID, 2),
            (Family::Scan, _) | (_, b'n') => Self::Output(number, 1),
            (_, b's' | b'S') => Self::Text(character),
            (_, b'p') => Self::AnyPointer,
            (_, b'c' | b'C') => Self::Number(Type::INT),
            _ => match conversion.lanes {
                Some(lanes) if b"ouxX".contains(&conversion.letter) => {
                    Self::Vector(unsigned(number), lanes)
                }
                Some(lanes) => Self::Vector(number, lanes),
                None => Self::Number(number),
            },
        })
    }

    pub(super) fn accepts<'a>(self, argument: &Expr<'a>, unit: Unit<'_, 'a>) -> bool {
        let (types, ty) = (unit.types, argument.ty);
        let matches = |first, second| {
            signless(first, unit).is_some_and(|it| Some(it) == signless(second, unit))
        };
        match self {
            Self::Number(expected) => {
                let promoted = |ty| match signless(ty, unit)? {
                    BuiltinType::Bool | BuiltinType::Char | BuiltinType::Short => {
                        Some(BuiltinType::Int)
                    }
                    // A device without `double` passes a `float` as it is.
                    BuiltinType::Float | BuiltinType::Half => Some(BuiltinType::Double),
                    builtin => Some(builtin),
                };
                // An `int` may be a character constant, but a `short` is no `char`.
                let is_narrowed = expected == Type::CHAR
                    && signless(type_before_promotion(argument), unit) == Some(BuiltinType::Short);
                promoted(expected) == promoted(ty) && !is_narrowed
            }
            Self::Vector(expected, lanes) => types.vector(ty).is_some_and(|(element, count)| {
                count as usize == lanes && types.same_unqualified(element, expected)
            }),
            Self::Text(character) => types.pointee(ty).is_some_and(|it| matches(it, character)),
            Self::AnyPointer => types.is_scalar(ty) && !types.is_arithmetic(ty),
            Self::Output(expected, levels) => {
                let is_writable = |&ty: &Type| !types.qualifiers(ty).contains(Qualifiers::CONST);
                let object =
                    (0..levels).try_fold(ty, |ty, _| types.pointee(ty).filter(is_writable));
                object.is_some_and(|object| expected == Type::VOID || matches(object, expected))
            }
        }
    }

    pub(super) fn describe(self, unit: Unit<'_, '_>) -> String {
        match self {
            Self::Number(ty) => format!("`{}`", unit.spell(ty)),
            Self::Vector(element, lanes) => {
                format!("a vector of {lanes} `{}`", unit.spell(element))
            }
            Self::Text(character) => format!("`{} *`", unit.spell(character)),
            Self::AnyPointer => "a pointer".to_owned(),
            Self::Output(ty, levels) => {
                format!("`{} {}`", unit.spell(ty), "*".repeat(levels.into()))
            }
        }
    }
}

fn unsigned(ty: Type) -> Type {
    use BuiltinType::*;
    let pairs =
        [(Char, UnsignedChar), (Short, UnsignedShort), (Int, UnsignedInt), (Long, UnsignedLong)];
    let pair = pairs.into_iter().find(|&(signed, _)| Type::builtin(signed) == ty);
    pair.map_or(ty, |(_, unsigned)| Type::builtin(unsigned))
}

/// The builtin type behind `ty`, with each integer type under the name of its signed form.
fn signless(ty: Type, unit: Unit<'_, '_>) -> Option<BuiltinType> {
    use BuiltinType::*;
    let ty = match unit.types.kind(ty) {
        TypeKind::Enum(id) => unit.types.enumeration(id).underlying?,
        _ => ty,
    };
    Some(match unit.types.builtin(ty)? {
        SignedChar | UnsignedChar => Char,
        UnsignedShort => Short,
        UnsignedInt => Int,
        UnsignedLong => Long,
        UnsignedLongLong => LongLong,
        builtin => builtin,
    })
}

pub(super) fn type_before_promotion(argument: &Expr<'_>) -> Type {
    match &argument.kind {
        ExprKind::ImplicitCast {
            kind: CastKind::IntegralCast | CastKind::FloatingCast,
            operand,
        } => operand.ty,
        _ => argument.ty,
    }
}

/// The length and letter of a conversion that takes `ty`.
pub(super) fn conversion_for(ty: Type, family: Family, unit: Unit<'_, '_>) -> Option<String> {
    use BuiltinType::*;
    let (types, is_scan) = (unit.types, family == Family::Scan);
    let value = match types.pointee(ty) {
        Some(pointee) if is_scan && types.qualifiers(pointee).contains(Qualifiers::CONST) => {
            return None;
        }
        Some(pointee) if signless(pointee, unit) == Some(Char) => return Some("s".to_owned()),
        Some(pointee) if is_scan => pointee,
        Some(_) => return Some("p".to_owned()),
        None if is_scan => return None,
        None => ty,
    };
    let (element, vector) = types
        .vector(value)
        .map_or((value, String::new()), |(element, lanes)| (element, format!("v{lanes}")));
    let is_size = matches!(types.written_kind(element), TypeKind::Typedef { decl, .. } if unit.name(decl).ends_with("size_t"));
    let length = match signless(element, unit)? {
        _ if is_size && !unit.language.is_opencl() => "z",
        Char => "hh",
        Short | Half => "h",
        Int | Float if !vector.is_empty() => "hl",
        Double if is_scan || !vector.is_empty() => "l",
        Bool | Int | Float | Double => "",
        Long => "l",
        LongLong => "ll",
        LongDouble => "L",
        _ => return None,
    };
    let letter = if types.is_floating(element) {
        'f'
    } else if types.is_signed(element) {
        'd'
    } else {
        'u'
    };
    Some(format!("{vector}{length}{letter}"))
}
