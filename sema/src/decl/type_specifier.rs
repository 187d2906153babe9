//! Type specifiers (C23 6.7.3): the keywords that combine into a type, and those that name one.

use rcfe_ast::syntax::{SpecifierKind, TypeKeyword, TypeOrExpr};
use rcfe_ast::{AccessQualifier, BuiltinType, DeclId, DeclKind, Expr, ExprKind, FixedPoint};
use rcfe_ast::{Identity, Type, TypeKind};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Location, Span, Symbol, closest, messages};
use rcfe_platform::Standard;

use super::specifiers::{CANNOT_COMBINE, DUPLICATE};
use crate::Sema;
use crate::opencl::library::is_type_name;
use crate::scope::Namespace;

messages! {
    SECOND_TYPE: Error "a declaration can have only one type";
    BAD_MODIFIER: Error "`{}` cannot be applied to `{}`";
    PLAIN_COMPLEX: Extension "`_Complex` without a type means `_Complex double`";
    COMPLEX_INTEGER: Pedantic("gnu-complex-integer") "complex integer types are a GNU extension";
    LONG_LONG: Pedantic("long-long") "`long long` is an extension before C99";
    IMAGINARY: Error "imaginary types are not supported";
    NOT_ON_TARGET: Error "`{}` is not available on this target";
    BIT_INT_TOO_NARROW: Error "{} `_BitInt` needs a width of at least {}";
    BIT_INT_TOO_WIDE: Error "the width of a `_BitInt` can be at most {}";
    TYPEOF_BIT_FIELD: Error "`typeof` cannot be applied to a bit-field";
    UNKNOWN_TYPE: Error "unknown type name `{}`";
    NOT_A_TYPE: Error "`{}` is not a type";
    MISSING_TAG_KEYWORD: Error "`{}` is a tag, so the type is written `{} {}`";
}

const WIDEST_BIT_INT: i128 = 1 << 23;

/// The types that are most often used without their header.
const STANDARD_TYPES: &[(&str, &[&str])] = &[
    ("stdbool.h", &["bool"]),
    ("stddef.h", &["size_t", "ptrdiff_t", "wchar_t", "max_align_t"]),
    ("stdint.h", &["int8_t", "int16_t", "int32_t", "int64_t", "intptr_t", "intmax_t"]),
    ("stdint.h", &["uint8_t", "uint16_t", "uint32_t", "uint64_t", "uintptr_t", "uintmax_t"]),
    ("stdarg.h", &["va_list"]),
    ("stdio.h", &["FILE"]),
];

/// The keywords that a misspelt name is compared with.
const KEYWORDS: &[&str] = &[
    "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "const",
    "volatile", "static", "extern", "inline", "typedef", "struct", "union", "enum",
];
const OPENCL_KEYWORDS: &[&str] = &[
    "bool",
    "half",
    "kernel",
    "global",
    "local",
    "constant",
    "private",
    "__kernel",
    "__global",
    "__local",
    "__constant",
    "__private",
    "image2d_t",
    "image3d_t",
    "read_only",
    "write_only",
];

#[derive(Clone, Copy)]
enum Base {
    Keyword(TypeKeyword),
    Named(Type),
}

/// The type specifiers of one list, sorted by the part that each plays.
#[derive(Default)]
pub(super) struct TypeSpecifiers {
    base: Option<(Base, Location)>,
    /// `Short`, `Long`, or `Int64` for `long long`.
    width: Option<(TypeKeyword, Location)>,
    sign: Option<(TypeKeyword, Location)>,
    /// `Complex`, `Imaginary` or `Saturating`.
    domain: Option<(TypeKeyword, Location)>,
    /// Whether an image type is named by its keyword, which leaves its access open.
    pub is_image: bool,
}

impl TypeSpecifiers {
    pub fn is_empty(&self) -> bool {
        self.base.is_none() && self.width.is_none() && self.sign.is_none() && self.domain.is_none()
    }

    pub fn auto_type(&self) -> Option<Location> {
        match self.base? {
            (Base::Keyword(TypeKeyword::AutoType), at) => Some(at),
            _ => None,
        }
    }

    pub fn location(&self) -> Location {
        let modifier = self.width.or(self.sign).or(self.domain).map(|(_, at)| at);
        self.base.map(|(_, at)| at).or(modifier).unwrap_or(Location::NONE)
    }
}

fn modifier_spelling(keyword: TypeKeyword) -> &'static str {
    match keyword {
        TypeKeyword::Short => "short",
        TypeKeyword::Long => "long",
        TypeKeyword::Int64 => "long long",
        TypeKeyword::Signed => "signed",
        TypeKeyword::Unsigned => "unsigned",
        TypeKeyword::Complex => "_Complex",
        TypeKeyword::Imaginary => "_Imaginary",
        _ => "_Sat",
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn add_type_keyword(
        &self,
        types: &mut TypeSpecifiers,
        keyword: TypeKeyword,
        at: Location,
    ) {
        use TypeKeyword::*;
        let slot = match keyword {
            Short | Long | Int64 => &mut types.width,
            Signed | Unsigned => &mut types.sign,
            Complex | Imaginary | Saturating => &mut types.domain,
            _ => return self.set_base_type(types, Base::Keyword(keyword), at),
        };
        match *slot {
            None => *slot = Some((keyword, at)),
            Some((Long, first)) if keyword == Long => {
                if self.language.standard == Standard::C89 {
                    self.report(LONG_LONG.at(first));
                }
                *slot = Some((Int64, first));
            }
            Some((earlier, _)) if earlier == keyword => {
                self.report(DUPLICATE.with(at, &[&modifier_spelling(keyword)]));
            }
            Some((earlier, _)) => {
                self.report(
                    CANNOT_COMBINE
                        .with(at, &[&modifier_spelling(keyword), &modifier_spelling(earlier)]),
                );
            }
        }
    }

    pub(super) fn add_named_type(
        &self,
        types: &mut TypeSpecifiers,
        ty: Type,
        is_image: bool,
        at: Location,
    ) {
        types.is_image |= is_image && types.base.is_none();
        self.set_base_type(types, Base::Named(ty), at);
    }

    #[inline]
    fn set_base_type(&self, types: &mut TypeSpecifiers, base: Base, at: Location) {
        match types.base {
            None => types.base = Some((base, at)),
            Some(earlier) => self.set_second_type(types, earlier, base, at),
        }
    }

    #[cold]
    fn set_second_type(
        &self,
        types: &mut TypeSpecifiers,
        earlier: (Base, Location),
        base: Base,
        at: Location,
    ) {
        match (earlier, base) {
            ((Base::Named(Type::ERROR), _), _) => {}
            (_, Base::Named(Type::ERROR)) => types.base = Some((base, at)),
            ((earlier, first), _) => {
                let mut diagnostic = SECOND_TYPE.at(at).also(first, "the first type");
                if let Base::Named(ty) = earlier
                    && self.tag_declaration(ty).is_some()
                {
                    diagnostic = diagnostic.help("a `;` may be missing after the first");
                }
                self.report(diagnostic);
            }
        }
    }

    /// The type that a list of specifiers names; `int` for an empty one.
    #[inline]
    pub(super) fn combined_type(&mut self, types: &TypeSpecifiers) -> Type {
        if types.width.is_some() || types.sign.is_some() || types.domain.is_some() {
            return self.modified_type(types);
        }
        match types.base {
            Some((Base::Keyword(TypeKeyword::Void), _)) => Type::VOID,
            Some((Base::Keyword(TypeKeyword::Int), _)) => Type::INT,
            Some((Base::Named(ty), _))
                if !matches!(self.types.written_kind(ty), TypeKind::BitInt { .. }) =>
            {
                ty
            }
            _ => self.modified_type(types),
        }
    }

    #[inline(never)]
    fn modified_type(&mut self, types: &TypeSpecifiers) -> Type {
        use TypeKeyword::*;
        let (mut width, mut sign, mut domain) = (types.width, types.sign, types.domain);
        let base = match (types.base, domain) {
            (Some((base, _)), _) => base,
            (None, Some((Complex, at))) if sign.is_none() && width.is_none() => {
                self.report(PLAIN_COMPLEX.at(at));
                Base::Keyword(Double)
            }
            (None, _) => Base::Keyword(Int),
        };
        let is_unsigned = matches!(sign, Some((Unsigned, _)));
        let ty = match base {
            Base::Named(Type::ERROR) => return Type::ERROR,
            Base::Named(ty) => match self.types.written_kind(ty) {
                TypeKind::BitInt { width, .. } => {
                    sign = None;
                    if width == 1 && !is_unsigned {
                        return self.reject_type(
                            BIT_INT_TOO_NARROW.with(types.location(), &[&"a signed", &2]),
                        );
                    }
                    self.types.intern(TypeKind::BitInt { is_signed: !is_unsigned, width })
                }
                _ => ty,
            },
            Base::Keyword(keyword @ (Accum | Fract)) => {
                sign = None;
                let rank = match width.take_if(|(width, _)| *width != Int64) {
                    Some((Short, _)) => 0,
                    None => 1,
                    Some(_) => 2,
                };
                let is_saturating = domain.take_if(|(domain, _)| *domain == Saturating).is_some();
                let fixed = FixedPoint::new(keyword == Accum, !is_unsigned, is_saturating, rank);
                self.types.intern(TypeKind::FixedPoint(fixed))
            }
            Base::Keyword(keyword) => {
                self.keyword_type(keyword, &mut width, &mut sign, types.location())
            }
        };
        let is_complex_allowed =
            matches!(base, Base::Keyword(Char | Int | Float | Double | Float16 | Float128));
        let domain_used = domain.take_if(|(domain, _)| {
            *domain == Imaginary || *domain == Complex && is_complex_allowed
        });
        if let Some((keyword, at)) = sign.or(width).or(domain) {
            return self.reject_type(
                BAD_MODIFIER.with(at, &[&modifier_spelling(keyword), &self.spell(ty)]),
            );
        }
        match domain_used {
            None => ty,
            Some((Imaginary, at)) => self.reject_type(IMAGINARY.at(at)),
            Some((_, at)) => {
                if self.types.is_integer(ty) {
                    self.report(COMPLEX_INTEGER.at(at));
                }
                self.types.intern(TypeKind::Complex(ty))
            }
        }
    }

    /// Takes the modifiers that `keyword` accepts, and leaves the others.
    fn keyword_type(
        &self,
        keyword: TypeKeyword,
        width: &mut Option<(TypeKeyword, Location)>,
        sign: &mut Option<(TypeKeyword, Location)>,
        at: Location,
    ) -> Type {
        use {BuiltinType as B, TypeKeyword::*};
        let mut by_sign = |plain, signed, unsigned| match sign.take() {
            None => plain,
            Some((Signed, _)) => signed,
            Some(_) => unsigned,
        };
        let builtin = match keyword {
            Void => B::Void,
            Bool => B::Bool,
            Char => by_sign(B::Char, B::SignedChar, B::UnsignedChar),
            Int128 => by_sign(B::Int128, B::Int128, B::UnsignedInt128),
            Half => B::Half,
            Float16 => B::Float16,
            BFloat16 => B::BFloat16,
            Float => B::Float,
            Double if width.take_if(|(width, _)| *width == Long).is_some() => B::LongDouble,
            Double => B::Double,
            Float128 => B::Float128,
            AutoType => B::Int,
            _ => match width.take() {
                None => by_sign(B::Int, B::Int, B::UnsignedInt),
                Some((Short, _)) => by_sign(B::Short, B::Short, B::UnsignedShort),
                Some((Long, _)) => by_sign(B::Long, B::Long, B::UnsignedLong),
                Some(_) => by_sign(B::LongLong, B::LongLong, B::UnsignedLongLong),
            },
        };
        let target = &self.types.target;
        let is_available = match keyword {
            Int128 => target.has_int128,
            Float16 => target.has_float16,
            Float128 => target.has_float128,
            _ => true,
        };
        if !is_available {
            self.report(NOT_ON_TARGET.with(at, &[&builtin.spelling()]));
        }
        Type::builtin(builtin)
    }

    /// The type of a specifier that is more than a keyword.
    pub(super) fn named_type(
        &mut self,
        kind: &mut SpecifierKind<'a>,
        span: Span,
        is_alone: bool,
        own_tag: &mut Option<DeclId>,
    ) -> Type {
        match kind {
            SpecifierKind::TypedefName(name) | SpecifierKind::UnknownName(name) => {
                self.typedef_name(*name, span.first)
            }
            SpecifierKind::Record(record) => self.record_specifier(record, span, is_alone, own_tag),
            SpecifierKind::Enum(enumeration) => {
                self.enum_specifier(enumeration, span, is_alone, own_tag)
            }
            SpecifierKind::Image(image) => {
                self.types.intern(TypeKind::Image(*image, AccessQualifier::ReadOnly))
            }
            SpecifierKind::Atomic(name) => {
                let value = self.type_name(name);
                self.atomic_type(value, span.first)
            }
            SpecifierKind::BitInt(width) => self.bit_precise_type(width, span),
            SpecifierKind::TypeOf { operand, is_unqualified } => {
                self.typeof_specifier(operand, *is_unqualified)
            }
            _ => Type::ERROR,
        }
    }

    #[inline(never)]
    fn bit_precise_type(&mut self, width: &mut Expr<'a>, span: Span) -> Type {
        self.expr(width);
        let value = self.require_integer_constant(width, "the width of a `_BitInt`");
        self.keep_operand(width);
        match value {
            None => Type::ERROR,
            Some(0) => self.reject_type(BIT_INT_TOO_NARROW.with(span, &[&"a", &1])),
            Some(width @ 1..=WIDEST_BIT_INT) => {
                self.types.intern(TypeKind::BitInt { is_signed: true, width: width as u32 })
            }
            Some(_) => self.reject_type(BIT_INT_TOO_WIDE.with(span, &[&WIDEST_BIT_INT])),
        }
    }

    /// C23 6.7.3.6
    #[inline(never)]
    fn typeof_specifier(&mut self, operand: &mut TypeOrExpr<'a>, is_unqualified: bool) -> Type {
        let (mut target, operand) = match operand {
            TypeOrExpr::Type(name) => (self.type_name(name), None),
            TypeOrExpr::Expr(expr) => {
                self.unevaluated_expr(expr);
                if let ExprKind::Member { field, .. } = expr.without_parens().kind
                    && matches!(self.decls[field].kind, DeclKind::Field(field) if field.width.is_some())
                {
                    self.report(TYPEOF_BIT_FIELD.at(expr.span));
                }
                (expr.ty, Some(Identity(self.keep_operand(expr))))
            }
        };
        if is_unqualified {
            target = self.types.unqualified(target);
            if let TypeKind::Atomic(value) = self.types.kind(target) {
                target = value;
            }
        }
        self.types.intern(match operand {
            Some(operand) => TypeKind::TypeOfExpr { operand, target },
            None => TypeKind::TypeOf(target),
        })
    }

    fn typedef_name(&mut self, name: Symbol, at: Location) -> Type {
        let Some(decl) = self.lookup(name) else { return self.unknown_type_name(name, at) };
        self.log_use(at, decl);
        let found = &mut self.decls[decl];
        found.is_referenced = true;
        match found.kind {
            _ if found.is_invalid => Type::ERROR,
            DeclKind::Typedef => self.use_typedef(decl, at),
            _ => {
                let declared_at = found.location;
                let diagnostic = NOT_A_TYPE.with(at, &[&self.session.name(name)]);
                self.reject_type(
                    diagnostic.also(declared_at, "this declaration is the one in scope"),
                )
            }
        }
    }

    #[cold]
    fn unknown_type_name(&mut self, name: Symbol, at: Location) -> Type {
        let text = self.session.name(name);
        if let Some(tag) = self.scopes.innermost(Namespace::Tag, name) {
            let ty = self.decls[tag].ty;
            let keyword = self.tag_kind(ty).spelling();
            let diagnostic = MISSING_TAG_KEYWORD.with(at, &[&text, &keyword, &text]);
            self.report(diagnostic.edit(EditPlace::Before(at), format!("{keyword} ")));
            return ty;
        }
        let diagnostic = UNKNOWN_TYPE.with(at, &[&text]);
        let is_opencl = self.language.is_opencl();
        if is_opencl && let Some((advice, feature)) = self.opencl_requirement(name) {
            return self.reject_type(self.for_lack_of(feature, diagnostic.help(advice)));
        }
        if !is_opencl
            && let Some((header, _)) =
                STANDARD_TYPES.iter().find(|(_, names)| names.contains(&text))
        {
            return self.reject_type(diagnostic.help(format!("add `#include <{header}>`")));
        }
        // Each suggestion searches every name, and no reader gets this far down the list.
        if self.session.error_count() > 50 {
            return self.reject_type(diagnostic);
        }
        let typedefs = self
            .scopes
            .visible()
            .into_iter()
            .filter(|&decl| matches!(self.decls[decl].kind, DeclKind::Typedef));
        let keywords = KEYWORDS.iter().chain(OPENCL_KEYWORDS.iter().filter(|_| is_opencl));
        let is_type =
            |name: &&str| is_type_name(name.as_bytes(), self.language, &self.types.target);
        let nearby = self.opencl_names_near(text).into_iter();
        let candidates = typedefs
            .map(|decl| self.name_of(decl))
            .chain(keywords.copied())
            .chain(nearby.filter(is_type));
        self.reject_type(diagnostic.misspelling_of(closest(text, candidates)))
    }
}
