//! `mode`, which picks a type by GCC's name for its size and class.

use rcfe_ast::AttributeKind::{self, Mode};
use rcfe_ast::{BuiltinType, DeclKind, Type, TypeKind};
use rcfe_base::messages;
use rcfe_platform::target::FloatFormat;

use super::lookup::without_underscores;
use super::reader::Reader;

messages! {
    VECTOR_MODE: Warning("deprecated-attributes") "attribute `{}` is deprecated for vectors; use {}";
}

impl<'a> Reader<'_, '_, 'a> {
    /// The `mode` to keep on a declaration. A declarator's has changed its type already.
    pub fn mode_attribute(&mut self) -> Option<AttributeKind<'a>> {
        if let DeclKind::Enum { enumeration, .. } = self.decl()?.kind {
            let old = self.sema.types.enumeration(enumeration).underlying;
            let new = self.with_mode(old.unwrap_or(Type::INT))?;
            let promoted = self.sema.promoted_type(new);
            let enumeration = self.sema.types.enumeration_mut(enumeration);
            (enumeration.underlying, enumeration.promoted) = (Some(new), Some(promoted));
        }
        self.symbol(0).map(|mode| Mode(without_underscores(self.sema.session.name(mode))))
    }

    /// The type of `ty`'s class that GCC's machine mode denotes.
    pub fn with_mode(&mut self, ty: Type) -> Option<Type> {
        let name = without_underscores(self.identifier(0)?);
        let digits = name.strip_prefix('V').map_or(0, |rest| rest.len().saturating_sub(2));
        let lanes = name.get(1..=digits).and_then(|digits| digits.parse::<u32>().ok());
        let lanes = lanes.filter(|lanes| lanes.is_power_of_two());
        let old_vector = self.sema.types.vector(ty);
        let old = old_vector.map_or(ty, |(element, _)| element);
        let element =
            self.scalar_with_mode(old, if lanes.is_some() { &name[digits + 1..] } else { name })?;
        let element = element.qualified(self.sema.types.qualifiers(ty));
        if lanes.is_some() {
            self.complain::<()>(&VECTOR_MODE, "`vector_size`");
        }
        let kept_size = old_vector.and_then(|_| {
            let (whole, lane) = (self.sema.types.size_of(ty)?, self.sema.types.size_of(element)?);
            u32::try_from(whole / lane).ok().filter(|&lanes| lanes > 0)
        });
        match lanes.or(kept_size) {
            Some(lanes) => {
                self.aggregate_of(element, |element| TypeKind::Vector { element, lanes })
            }
            None => Some(element),
        }
    }

    fn scalar_with_mode(&mut self, old: Type, mode: &str) -> Option<Type> {
        use BuiltinType::*;
        let types = &self.sema.types;
        let pointer = u64::from(types.target.pointer.size);
        let (size, class) = match mode.as_bytes() {
            b"byte" => (1, b'I'),
            b"word" | b"pointer" | b"unwind_word" => (pointer, b'I'),
            &[b'Q', class @ b'I'] => (1, class),
            &[b'H', class @ (b'I' | b'F' | b'C')] => (2, class),
            &[b'S', class @ (b'I' | b'F' | b'C')] => (4, class),
            &[b'D', class @ (b'I' | b'F' | b'C')] => (8, class),
            &[b'X', class @ (b'F' | b'C')] => (10, class),
            &[b'T', class @ b'I'] | &[b'T' | b'K', class @ (b'F' | b'C')] => (16, class),
            _ => return self.refuse(format_args!("has no machine mode `{mode}`")),
        };
        let (fits, wanted) = match class {
            b'I' => (
                types.is_integer(old) || matches!(types.kind(old), TypeKind::Enum(_)),
                "an integer type",
            ),
            b'F' => (types.is_floating(old), "a floating type"),
            _ => (matches!(types.kind(old), TypeKind::Complex(_)), "a complex type"),
        };
        if !fits {
            return self.refuse_type(&format!("{wanted} for `{mode}`"), old);
        }
        let format = match size {
            2 => FloatFormat::Half,
            4 => FloatFormat::Single,
            8 => FloatFormat::Double,
            10 => FloatFormat::X87Extended,
            _ => FloatFormat::Quad,
        };
        let candidates: &[BuiltinType] = match class {
            b'I' if types.is_signed(old) => &[SignedChar, Short, Int, Long, LongLong, Int128],
            b'I' => &[
                UnsignedChar,
                UnsignedShort,
                UnsignedInt,
                UnsignedLong,
                UnsignedLongLong,
                UnsignedInt128,
            ],
            _ if types.target.has_float128 => &[Half, Float, Double, LongDouble, Float128],
            _ => &[Half, Float, Double, LongDouble],
        };
        let found =
            candidates.iter().map(|&builtin| Type::builtin(builtin)).find(|&ty| match class {
                b'I' => types.size_of(ty) == Some(size),
                _ => types.float_format(ty) == Some(format),
            });
        match found {
            Some(real) if class == b'C' => Some(self.sema.types.intern(TypeKind::Complex(real))),
            Some(ty) => Some(ty),
            None => self.refuse(format_args!("names `{mode}`, which this target has no type for")),
        }
    }
}
