//! The builtin functions whose calls fold.

use rcfe_ast::{
    BinaryOperator, BuiltinType, Call, DeclKind, Expr, ExprKind, Linkage, Type, TypeKind,
};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::address::Stored;
use super::arithmetic::holds;
use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Real, Reason, Value, fail};

/// The library functions that clang folds even without the `__builtin_` prefix.
const FOLDED_LIBRARY: [&str; 6] = ["strchr", "strlen", "strcmp", "strncmp", "memcmp", "wcslen"];

impl<'e, 'a> Evaluator<'e, 'a> {
    pub(super) fn call(&mut self, expr: &'e Expr<'a>, call: &'e Call<'a>) -> Folded<Value<'e, 'a>> {
        let context = self.context;
        let Some(callee) = call.direct_callee() else { return fail(expr, Reason::Call) };
        let name = context.name_of(callee);
        let is_library = || {
            context.language.library_builtins
                && FOLDED_LIBRARY.contains(&name)
                && matches!(context.decls[callee].kind, DeclKind::Function(f) if f.linkage == Linkage::External)
        };
        if !crate::builtin::is_builtin(&context.decls[callee]) && !is_library() {
            return fail(expr, Reason::Call);
        }
        let name = name.strip_prefix("__builtin_").unwrap_or(name);
        Ok(match (name, &*call.arguments) {
            ("constant_p", [operand]) => Value::integer(self.is_known(operand)),
            ("classify_type", [operand]) => Value::integer(self.type_class(operand.ty)),
            (
                "expect" | "expect_with_probability" | "unpredictable" | "assume_aligned",
                [operand, ..],
            ) => self.value(operand)?,
            ("addressof" | "function_start", [operand]) => Value::Address(self.address(operand)?),
            ("complex", [real, imaginary]) => self.complex_of(real, imaginary)?,
            ("object_size" | "dynamic_object_size", [pointer, _]) => {
                match self.object_size(pointer) {
                    Some(size) => Value::integer(size),
                    None => return fail(expr, Reason::Call),
                }
            }
            (
                "__atomic_always_lock_free" | "__atomic_is_lock_free" | "__c11_atomic_is_lock_free",
                [size, ..],
            ) => {
                let size = self.integer(size)?;
                let fits =
                    size.count_ones() == 1 && size <= context.types.target.pointer.size.into();
                if !fits && name != "__atomic_always_lock_free" {
                    return fail(expr, Reason::Call);
                }
                Value::integer(fits)
            }
            ("strlen" | "wcslen", [text]) => {
                Value::integer(self.text(text, u64::MAX, true)?.len() as u64)
            }
            ("strchr", [text, wanted]) => {
                let (mut units, wanted) =
                    (self.text(text, u64::MAX, true)?, self.integer(wanted)? as u8);
                units.push(0);
                Value::Address(match units.iter().position(|&unit| unit as u8 == wanted) {
                    Some(index) => self.pointer(text)?.advanced(index as i128),
                    None => Address::of(Base::Null),
                })
            }
            ("strcmp", [first, second]) => self.compare_text(first, second, u64::MAX, true)?,
            ("strncmp" | "memcmp" | "bcmp", [first, second, count]) => {
                let count = self.integer(count)? as u64;
                self.compare_text(first, second, count, name == "strncmp")?
            }
            (_, arguments) => match self.numeric_call(name, expr.ty, arguments) {
                Some(real) => Value::Real(real),
                None => return fail(expr, Reason::Call),
            },
        })
    }

    /// `__builtin_constant_p`: a number that folds, a null pointer or a string literal.
    fn is_known(&mut self, operand: &'e Expr<'a>) -> bool {
        match self.value(operand) {
            Ok(
                Value::Real(_)
                | Value::Complex(..)
                | Value::Address(Address { base: Base::Null, .. }),
            ) => true,
            Ok(Value::Address(Address { base: Base::Literal(literal), offset: 0 })) => {
                matches!(literal.kind, ExprKind::StringLiteral(_))
            }
            _ => false,
        }
    }

    /// GCC's numbers for `__builtin_classify_type`.
    fn type_class(&self, ty: Type) -> i32 {
        let types = self.context.types;
        match types.kind(ty) {
            TypeKind::Builtin(BuiltinType::Void) => 0,
            TypeKind::Builtin(BuiltinType::Bool) => 4,
            TypeKind::BitInt { .. } => 18,
            _ if types.is_integer(ty) => 1,
            TypeKind::Pointer(_) | TypeKind::Array { .. } | TypeKind::Function(_) => 5,
            _ if types.is_floating(ty) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(id) if types.record(id).kind == rcfe_ast::TagKind::Union => 13,
            TypeKind::Record(_) => 12,
            TypeKind::Atomic(value) => self.type_class(value),
            _ if types.is_vector(ty) => 19,
            _ => -1,
        }
    }

    fn object_size(&mut self, pointer: &'e Expr<'a>) -> Option<i128> {
        let address = self.pointer(pointer).ok()?;
        let ty = match address.base {
            Base::Decl(decl) => self.context.decls[decl].ty,
            Base::Literal(literal) => literal.ty,
            _ => return None,
        };
        Some(i128::from(self.context.types.size_of(ty)?).saturating_sub(address.offset).max(0))
    }

    /// Up to `limit` code units of the constant string that `pointer` points into.
    fn text(&mut self, pointer: &'e Expr<'a>, limit: u64, stops_at_zero: bool) -> Folded<Vec<u32>> {
        let types = self.context.types;
        let unit =
            types.pointee(pointer.ty).filter(|&ty| types.is_integer(ty)).unwrap_or(Type::CHAR);
        let step = types.size_of(unit).unwrap_or(1);
        let mut address = self.pointer(pointer)?;
        let mut units = Vec::new();
        while (units.len() as u64) < limit {
            let value = match self.stored_at(address, unit, None) {
                Some(Stored::Unit(value)) => value,
                Some(Stored::Zero) => 0,
                Some(Stored::Expr(source)) => {
                    self.within_read(pointer, |this| this.integer(source))? as u32
                }
                None => return fail(pointer, Reason::RunTimeValue),
            };
            if value == 0 && stops_at_zero {
                break;
            }
            units.push(value);
            address = address.advanced(step.into());
        }
        Ok(units)
    }

    fn compare_text(
        &mut self,
        first: &'e Expr<'a>,
        second: &'e Expr<'a>,
        limit: u64,
        stops_at_zero: bool,
    ) -> Folded<Value<'e, 'a>> {
        let order = self.text(first, limit, stops_at_zero)?.cmp(&self.text(
            second,
            limit,
            stops_at_zero,
        )?);
        Ok(Value::integer(order as i8))
    }

    fn numeric_call(
        &mut self,
        name: &str,
        result: Type,
        arguments: &'e [Expr<'a>],
    ) -> Option<Real> {
        if name.starts_with("inf") || name.starts_with("huge_val") {
            return Some(self.float(Quad::INFINITY, result));
        }
        if name.starts_with("nan") {
            return Some(self.float(Quad::NAN, result));
        }
        let real = |argument| match self.value(argument) {
            Ok(Value::Real(real)) => Some(real),
            _ => None,
        };
        let values: Vec<Real> = arguments.iter().map(real).collect::<Option<_>>()?;
        match values[..] {
            [Real::Integer(value), ref rest @ ..] if name != "fpclassify" => {
                let width = self.context.types.integer_width(arguments[0].ty).clamp(1, 128);
                let second = rest
                    .first()
                    .and_then(|&real| if let Real::Integer(n) = real { Some(n) } else { None });
                let answer = bit_function(name, value, width, second)?;
                Some(Real::Integer(self.context.wrap_integer(answer, result)))
            }
            [Real::Float(value), Real::Float(other)] => {
                self.float_pair(name, value.to_quad(), other.to_quad(), result)
            }
            [Real::Float(value)] if name.starts_with("fabs") => {
                Some(self.float(value.to_quad().abs(), result))
            }
            [Real::Float(value)] => float_test(
                name,
                self.class_of(value.to_quad(), arguments[0].ty),
                value.to_quad().is_negative(),
            )
            .map(Real::Integer),
            [Real::Float(value), Real::Integer(classes)] if name == "isfpclass" => {
                // The mask's bits run from negative infinity to positive infinity, after two for NaN.
                let (class, is_negative) = (
                    self.class_of(value.to_quad(), arguments[0].ty) as u32,
                    value.to_quad().is_negative(),
                );
                let bit = if class == 0 || is_negative { 1 + class } else { 10 - class };
                Some(Real::Integer(classes >> bit & 1))
            }
            [.., Real::Float(value)] if name == "fpclassify" => {
                values.get(self.class_of(value.to_quad(), arguments.last()?.ty) as usize).copied()
            }
            _ => None,
        }
    }

    fn class_of(&self, value: Quad, ty: Type) -> Class {
        let least_exponent = match self.context.types.float_format(ty) {
            Some(FloatFormat::Half) => -14,
            Some(FloatFormat::BrainHalf | FloatFormat::Single) => -126,
            Some(FloatFormat::Double) => -1022,
            _ => -16382,
        };
        match () {
            _ if value.is_nan() => Class::NotANumber,
            _ if value.is_infinite() => Class::Infinite,
            _ if value.is_zero() => Class::Zero,
            _ if value.ilogb() < least_exponent => Class::Subnormal,
            _ => Class::Normal,
        }
    }

    fn float_pair(&self, name: &str, first: Quad, second: Quad, result: Type) -> Option<Real> {
        let order = first.partial_cmp(&second);
        let compare = |operator| Some(Real::Integer(holds(operator, order).into()));
        match name {
            "isgreater" => compare(BinaryOperator::Greater),
            "isgreaterequal" => compare(BinaryOperator::GreaterEqual),
            "isless" => compare(BinaryOperator::Less),
            "islessequal" => compare(BinaryOperator::LessEqual),
            "islessgreater" => Some(Real::Integer(order.is_some_and(|order| order.is_ne()).into())),
            "isunordered" => Some(Real::Integer(order.is_none().into())),
            _ if name.starts_with("copysign") => Some(self.float(first.copy_sign(second), result)),
            _ if name.starts_with("fmax") => Some(self.float(first.max(second), result)),
            _ if name.starts_with("fmin") => Some(self.float(first.min(second), result)),
            _ => None,
        }
    }
}

/// In the order of `__builtin_fpclassify`'s arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    NotANumber,
    Infinite,
    Normal,
    Subnormal,
    Zero,
}

fn float_test(name: &str, class: Class, is_negative: bool) -> Option<i128> {
    Some(match name {
        "isnan" => (class == Class::NotANumber).into(),
        "isinf" => (class == Class::Infinite).into(),
        "isinf_sign" => i128::from(class == Class::Infinite) * if is_negative { -1 } else { 1 },
        "isfinite" => (!matches!(class, Class::NotANumber | Class::Infinite)).into(),
        "isnormal" => (class == Class::Normal).into(),
        "issubnormal" => (class == Class::Subnormal).into(),
        "iszero" => (class == Class::Zero).into(),
        "signbit" | "signbitf" | "signbitl" => is_negative.into(),
        _ => return None,
    })
}

/// The bit-counting and bit-moving builtins, whose names end in the width or type that they take.
fn bit_function(name: &str, value: i128, width: u32, second: Option<i128>) -> Option<i128> {
    let spare = 128 - width;
    let bits = (value as u128) << spare >> spare;
    let rotated = |left: u32| (bits << left | bits.checked_shr(width - left).unwrap_or(0)) as i128;
    let count = || second.map(|count| count.rem_euclid(width.into()) as u32);
    let family = |stem| name.starts_with(stem);
    Some(match () {
        _ if (family("clz") || family("ctz")) && bits == 0 => second?,
        _ if family("clz") => (bits.leading_zeros() - spare).into(),
        _ if family("ctz") => bits.trailing_zeros().into(),
        _ if family("clrsb") => {
            ((if value < 0 { !value } else { value }).leading_zeros() - spare - 1).into()
        }
        _ if family("ffs") => (if bits == 0 { 0 } else { bits.trailing_zeros() + 1 }).into(),
        _ if family("popcount") => bits.count_ones().into(),
        _ if family("parity") => (bits.count_ones() & 1).into(),
        _ if family("bswap") => (bits.swap_bytes() >> spare) as i128,
        _ if family("bitreverse") => (bits.reverse_bits() >> spare) as i128,
        _ if family("rotateleft") => rotated(count()?),
        _ if family("rotateright") => rotated((width - count()?) % width),
        _ => match name {
            "abs" | "labs" | "llabs" | "elementwise_abs" => value.wrapping_abs(),
            "elementwise_max" => value.max(second?),
            "elementwise_min" => value.min(second?),
            "align_down" => value & second?.wrapping_neg(),
            "align_up" => value.wrapping_add(second?.wrapping_sub(1)) & second?.wrapping_neg(),
            "is_aligned" => (value & second?.wrapping_sub(1) == 0).into(),
            _ => return None,
        },
    })
}
