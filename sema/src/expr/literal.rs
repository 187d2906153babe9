//! Constants, string literals and predefined identifiers (C23 6.4.4, 6.4.5, 6.4.2.2).

use num_bigint::BigUint;
use rcfe_ast::{
    AddressSpace, ArraySize, BuiltinType, CastKind, Expr, ExprKind, FloatValue, PredefinedName,
    Qualifiers, SourceQuery, Type, TypeKind, ValueCategory,
};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::literal::{
    Encoding, FloatingSuffix, IntegerLength, IntegerSuffix, Number, NumberValue, StringLiteral,
};
use rcfe_base::{Span, messages};
use rcfe_platform::{Extension, Standard};

use super::{recovery, rvalue};
use crate::Sema;
use crate::constant::MOST_CONSTANT_BITS;

messages! {
    IMPLICITLY_UNSIGNED: Extension("implicitly-unsigned-literal")
        "this number is too large for any signed type, so it is unsigned";
    UNSIGNED_IN_C89: Warning("c99-compat") "this number is `unsigned long` in C89, but would be signed in C99";
    DOUBLE_CONSTANT: Warning("double-constant")
        "this `double` constant becomes a `float`, since the device has no `cl_khr_fp64`";
    HALF_CONSTANT: Error "a `half` constant needs the extension `cl_khr_fp16`";
    UNSUPPORTED_CONSTANT: Error "this target has no `{}` constants";
    TOO_LARGE: Warning("literal-range") "this number is too large for `{}`, so it is infinite";
    TOO_SMALL: Warning("literal-range") "this number is too small for `{}`, so it is zero";
    TOO_WIDE: Error "this number has more than {} bits, which is the limit for a constant";
    MALFORMED_NUMBER: Error "this is not a floating-point number";
    OUTSIDE_FUNCTION: Warning("predefined-identifier-outside-function")
        "`{}` names no function here";
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(super) fn small_integer(&mut self, value: u32, span: Span) -> Expr<'a> {
        if self.types.target.int.size < 4 && value > i16::MAX as u32 {
            let suffix = IntegerSuffix { length: IntegerLength::Int, is_unsigned: false };
            return self.integer_literal(value.into(), true, suffix, span);
        }
        rvalue(ExprKind::IntegerLiteral(i128::from(value).into()), span, Type::INT)
    }

    pub(super) fn number(&mut self, number: &Number<'a>, span: Span) -> Expr<'a> {
        let mut literal = match number.value {
            NumberValue::Integer { value, is_decimal, suffix } => {
                self.integer_literal(value.into(), is_decimal, suffix, span)
            }
            NumberValue::Wide { digits, radix, is_unsigned } => {
                self.wide_literal(digits, radix, is_unsigned, span)
            }
            NumberValue::Floating { digits, suffix } => self.floating_literal(digits, suffix, span),
        };
        if !number.is_imaginary {
            return literal;
        }
        let ty = self.types.intern(TypeKind::Complex(literal.ty));
        rvalue(ExprKind::ImaginaryLiteral(self.detach(&mut literal)), span, ty)
    }

    #[cold]
    fn wide_literal(
        &mut self,
        digits: &[u8],
        radix: u8,
        is_unsigned: bool,
        span: Span,
    ) -> Expr<'a> {
        let digits = digits.iter().copied().filter(|&digit| digit != b'\'');
        let digits: Vec<u8> = digits.skip_while(|&digit| digit == b'0').collect();
        let number = (digits.len() as u64 <= MOST_CONSTANT_BITS)
            .then(|| BigUint::parse_bytes(&digits, radix.into()));
        let Some(number) = number.flatten().filter(|it| it.bits() <= MOST_CONSTANT_BITS) else {
            return self.ill_formed(TOO_WIDE.with(span, &[&MOST_CONSTANT_BITS]), span);
        };
        let width = number.bits() as u32 + u32::from(!is_unsigned);
        let kind = match u128::try_from(&number) {
            Ok(value) if width <= 128 => ExprKind::IntegerLiteral((value as i128).into()),
            _ => {
                ExprKind::WideIntegerLiteral(self.session.allocator.alloc_str(&number.to_string()))
            }
        };
        rvalue(kind, span, self.types.intern(TypeKind::BitInt { is_signed: !is_unsigned, width }))
    }

    fn integer_literal(
        &mut self,
        value: u128,
        is_decimal: bool,
        suffix: IntegerSuffix,
        span: Span,
    ) -> Expr<'a> {
        use BuiltinType::*;
        const RANKS: [[BuiltinType; 2]; 5] = [
            [Char, UnsignedChar],
            [Short, UnsignedShort],
            [Int, UnsignedInt],
            [Long, UnsignedLong],
            [LongLong, UnsignedLongLong],
        ];
        let literal = |ty| rvalue(ExprKind::IntegerLiteral((value as i128).into()), span, ty);
        let bits = u128::BITS - value.leading_zeros();
        let first = match suffix.length {
            IntegerLength::Int => 2,
            IntegerLength::Long => 3,
            IntegerLength::LongLong => 4,
            IntegerLength::BitPrecise => {
                let is_signed = !suffix.is_unsigned;
                let width = bits.max(1) + u32::from(is_signed);
                return literal(self.types.intern(TypeKind::BitInt { is_signed, width }));
            }
            IntegerLength::Exact(width) => {
                let rank = if width >= 64 { 4 } else { usize::from(width / 16) };
                return literal(Type::builtin(RANKS[rank][usize::from(suffix.is_unsigned)]));
            }
        };
        for [signed, unsigned] in RANKS[first..].iter().copied() {
            let width = self.types.integer_width(Type::builtin(signed));
            if !suffix.is_unsigned && bits < width {
                return literal(Type::builtin(signed));
            }
            // C89 lets a decimal constant be `unsigned long`.
            let is_c89_long = signed == Long && self.language.standard == Standard::C89;
            if (suffix.is_unsigned || !is_decimal || is_c89_long) && bits <= width {
                if is_decimal && !suffix.is_unsigned {
                    self.report(UNSIGNED_IN_C89.at(span).help("add the suffix `ul`"));
                }
                return literal(Type::builtin(unsigned));
            }
        }
        self.report(IMPLICITLY_UNSIGNED.at(span).help("add the suffix `u`"));
        literal(Type::builtin(UnsignedLongLong))
    }

    fn floating_literal(&mut self, digits: &str, suffix: FloatingSuffix, span: Span) -> Expr<'a> {
        let target = &self.types.target;
        let (builtin, is_supported) = match suffix {
            FloatingSuffix::None => (BuiltinType::Double, true),
            FloatingSuffix::Float => (BuiltinType::Float, true),
            FloatingSuffix::LongDouble => (BuiltinType::LongDouble, true),
            FloatingSuffix::Float16 => (BuiltinType::Float16, target.has_float16),
            FloatingSuffix::Float128 => (BuiltinType::Float128, true),
            FloatingSuffix::Half if self.lacks_half(span.first) => {
                return self.ill_formed(self.with_half_help(HALF_CONSTANT.at(span)), span);
            }
            FloatingSuffix::Half => (BuiltinType::Half, self.language.is_opencl()),
            FloatingSuffix::FixedPoint { .. } => {
                return self.fixed_point_literal(digits, suffix, span);
            }
        };
        if !is_supported {
            return self.ill_formed(UNSUPPORTED_CONSTANT.with(span, &[&builtin.spelling()]), span);
        }
        let ty = Type::builtin(builtin);
        let Some(format) = self.types.float_format(ty) else { return recovery(span) };
        let Some(value) = FloatValue::parse(digits, format) else {
            return self.ill_formed(MALFORMED_NUMBER.at(span), span);
        };
        if value.is_infinite() {
            self.report(TOO_LARGE.with(span, &[&builtin.spelling()]));
        } else if value.is_zero() && has_nonzero_digit(digits) {
            self.report(TOO_SMALL.with(span, &[&builtin.spelling()]));
        }
        let mut literal = rvalue(ExprKind::FloatingLiteral(value), span, ty);
        if builtin == BuiltinType::Double {
            self.narrow_double_constant(&mut literal);
        }
        literal
    }

    fn narrow_double_constant(&mut self, literal: &mut Expr<'a>) {
        if !self.language.single_precision_constants {
            if !self.language.is_opencl() || self.language.supports(Extension::Fp64) {
                return;
            }
            let warning = DOUBLE_CONSTANT.at(literal.span).help("add the suffix `f`");
            self.report(warning.edit(EditPlace::After(literal.span.last), "f"));
        }
        self.implicit_cast(literal, CastKind::FloatingCast, Type::FLOAT);
    }

    pub(super) fn character_type(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Plain => Type::INT,
            _ => self.code_unit_type(encoding),
        }
    }

    fn code_unit_type(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Utf8 if self.language.is_c23() => Type::builtin(BuiltinType::UnsignedChar),
            Encoding::Utf16 => Type::builtin(BuiltinType::UnsignedShort),
            Encoding::Utf32 if self.types.target.int.size < 4 => {
                Type::builtin(BuiltinType::UnsignedLong)
            }
            Encoding::Utf32 => Type::UNSIGNED_INT,
            Encoding::Wide => self.types.target.wchar_type.into(),
            _ => Type::CHAR,
        }
    }

    /// OpenCL C 6.7.3: string literals are in `constant` memory.
    fn in_string_space(&self, unit: Type) -> Type {
        match self.language.is_opencl() {
            true => unit.qualified(Qualifiers::NONE.in_space(AddressSpace::Constant)),
            false => unit,
        }
    }

    pub(super) fn string_type(&mut self, literal: &StringLiteral<'a>) -> Type {
        let qualifiers =
            if self.language.has_constant_strings { Qualifiers::CONST } else { Qualifiers::NONE };
        let element =
            self.in_string_space(self.code_unit_type(literal.encoding).qualified(qualifiers));
        let size = ArraySize::Constant(literal.units().len() as u64 + 1);
        self.types.intern(TypeKind::Array { element, size })
    }

    pub(super) fn source_query_type(&mut self, query: SourceQuery) -> Type {
        match query {
            SourceQuery::Line | SourceQuery::Column => Type::UNSIGNED_INT,
            _ => self.types.pointer_to(self.in_string_space(Type::CHAR)),
        }
    }

    pub(super) fn predefined(&mut self, name: PredefinedName, span: Span) -> Expr<'a> {
        if self.function.is_none() {
            self.report(OUTSIDE_FUNCTION.with(span, &[&name.spelling()]));
        }
        let text = self.function_name(name == PredefinedName::PrettyFunction);
        let bytes = self.session.alloc_slice(text.bytes());
        let literal = self.session.alloc(StringLiteral::new(Encoding::Plain, 1, bytes));
        let element = self.in_string_space(Type::CHAR.qualified(Qualifiers::CONST));
        let size = ArraySize::Constant(text.len() as u64 + 1);
        let ty = self.types.intern(TypeKind::Array { element, size });
        let value = Expr::new(ExprKind::StringLiteral(literal), span, ty, ValueCategory::LValue);
        let kind = ExprKind::Predefined { name, value: self.session.alloc(value) };
        Expr::new(kind, span, ty, ValueCategory::LValue)
    }

    fn function_name(&self, with_signature: bool) -> String {
        let Some(mut function) = self.function.as_ref() else {
            return if with_signature { "top level" } else { "" }.into();
        };
        let mut suffix = "";
        while let Some(enclosing) = &function.enclosing {
            (function, suffix) = (enclosing, "_block_invoke");
        }
        let name = self.name_of(function.decl);
        let signature = self.types.as_function(self.decls[function.decl].ty);
        let Some(signature) = signature.filter(|_| with_signature) else {
            return format!("{name}{suffix}");
        };
        let mut parameters: Vec<_> = signature.parameters.iter().map(|&p| self.spell(p)).collect();
        if signature.is_variadic {
            parameters.push("...".into());
        } else if parameters.is_empty() && signature.has_prototype {
            parameters.push("void".into());
        }
        let result = self.spell(signature.result);
        let gap = if result.ends_with('*') { "" } else { " " };
        format!("{result}{gap}{name}({}){suffix}", parameters.join(", "))
    }
}

/// Whether the digits before the exponent of a floating constant make a number other than zero.
fn has_nonzero_digit(digits: &str) -> bool {
    let exponent = if digits.contains(['x', 'X']) { ['p', 'P'] } else { ['e', 'E'] };
    let significand = digits.split(exponent).next().unwrap_or(digits);
    significand.bytes().any(|digit| digit != b'0' && digit.is_ascii_hexdigit())
}
