//! Enumeration specifiers (C23 6.7.3.3).
//!
//! While the braces are open, each constant has the type of its own value. The closing brace
//! settles the underlying type, and unless all constants fit in `int`, gives that type to them all.

use rcfe_ast::syntax::{EnumSpecifier, Enumerator, Specifier};
use rcfe_ast::{
    AttributeKind, BuiltinType, Decl, DeclId, DeclKind, EnumId, TagKind, Type, TypeKind,
};
use rcfe_ast::{CastKind, Expr, ExprKind, ValueCategory};
use rcfe_base::{Location, Span, messages};
use rcfe_platform::target::System;

use super::Context;
use super::tag::{OpenTag, Tag, TagUse};
use crate::Sema;
use crate::attribute::AttributeList;

messages! {
    BAD_UNDERLYING: Error "`{}` cannot be the underlying type of an enumeration";
    QUALIFIED_UNDERLYING: Warning("underlying-cv-qualifier-ignored") "a qualifier on an underlying type has no effect";
    ATOMIC_UNDERLYING: DefaultError("underlying-atomic-qualifier-ignored") "`_Atomic` on an underlying type doesn't make the enumeration atomic";
    DIFFERENT_UNDERLYING: Error "`{}` was declared earlier with another underlying type";
    UNDERLYING_IN_REFERENCE: Error "an underlying type can be given only where an enumeration is defined, or declared on its own";
    FORWARD_REFERENCE: Pedantic("pedantic") "ISO C does not allow an enumeration to be named before it is defined";
    FORWARD_REFERENCE_MICROSOFT: Extension("microsoft-enum-forward-reference") "naming an enumeration before it is defined is a Microsoft extension";
    OUT_OF_RANGE: Error "{} does not fit in the underlying type `{}`";
    OUT_OF_RANGE_MICROSOFT: Pedantic("microsoft-enum-value") "{} does not fit in the underlying type `{}`";
    BEYOND_INT: Pedantic("c23-extensions") "a constant that does not fit in `int` is an extension before C23";
    NO_TYPE_FITS: Extension("enum-too-large") "no integer type can hold all the values of this enumeration";
}

const SIGNED: [BuiltinType; 5] = {
    use BuiltinType::*;
    [SignedChar, Short, Int, Long, LongLong]
};
const UNSIGNED: [BuiltinType; 5] = {
    use BuiltinType::*;
    [UnsignedChar, UnsignedShort, UnsignedInt, UnsignedLong, UnsignedLongLong]
};

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn enum_specifier(
        &mut self,
        specifier: &mut EnumSpecifier<'a>,
        span: Span,
        is_alone: bool,
        own_tag: &mut Option<DeclId>,
    ) -> Type {
        let fixed =
            specifier.underlying.as_deref_mut().map(|specifiers| self.underlying_type(specifiers));
        let usage = match specifier.enumerators {
            Some(_) => TagUse::Definition,
            None if is_alone => TagUse::Declaration,
            None => TagUse::Reference,
        };
        if fixed.is_some() && usage == TagUse::Reference {
            self.report(UNDERLYING_IN_REFERENCE.at(span));
        }
        let tag = self.resolve_tag(TagKind::Enum, specifier.name, usage, span);
        let (Some(decl), TypeKind::Enum(enumeration)) = (tag.decl, self.types.kind(tag.ty)) else {
            return tag.ty;
        };
        *own_tag = Some(decl);
        let Decl { previous, location, .. } = self.decls[decl];
        let known = *self.types.enumeration(enumeration);
        if let Some(previous) = previous {
            let earlier =
                known.underlying.filter(|_| known.is_fixed).map(|ty| self.types.canonical(ty));
            if earlier != fixed.map(|ty| self.types.canonical(ty)) {
                self.report(self.with_earlier(
                    DIFFERENT_UNDERLYING.with(location, &[&self.spell(tag.ty)]),
                    previous,
                ));
            }
        } else if fixed.is_some() || self.types.target.system == System::WindowsMsvc {
            // Under Microsoft's rules every enumeration is an `int` from the start.
            self.set_underlying(enumeration, fixed.unwrap_or(Type::INT));
            self.types.enumeration_mut(enumeration).is_fixed = fixed.is_some();
            if fixed.is_none() && usage != TagUse::Definition {
                self.report(FORWARD_REFERENCE_MICROSOFT.at(location));
            }
        } else if usage != TagUse::Definition {
            self.report(FORWARD_REFERENCE.at(location));
        }
        let mut attributes = AttributeList::default();
        self.read_attributes(std::mem::take(&mut specifier.attributes), &mut attributes);
        self.attach_attributes(decl, &attributes);
        self.types.enumeration_mut(enumeration).align = self.requested_alignment(decl);
        if let Some(enumerators) = &mut specifier.enumerators {
            self.declarations.open_tags.push(OpenTag { ty: tag.ty, depth: self.scopes.depth() });
            self.define_enumeration(enumeration, decl, &tag, enumerators);
            self.declarations.open_tags.pop();
        }
        self.finish_tag(&tag)
    }

    fn underlying_type(&mut self, specifiers: &mut [Specifier<'a>]) -> Type {
        let specified = self.specifiers(specifiers, Context::TypeName);
        let ty = self.types.unqualified(specified.ty);
        if !self.types.qualifiers(specified.ty).is_empty() {
            self.report(QUALIFIED_UNDERLYING.at(specified.span));
        }
        match self.types.kind(ty) {
            TypeKind::Builtin(builtin) if builtin.is_integer() => return ty,
            TypeKind::Atomic(value)
                if self.types.builtin(value).is_some_and(BuiltinType::is_integer) =>
            {
                self.report(ATOMIC_UNDERLYING.at(specified.span));
                return value;
            }
            TypeKind::Error => {}
            _ => self.report(BAD_UNDERLYING.with(specified.span, &[&self.spell(ty)])),
        }
        Type::INT
    }

    fn set_underlying(&mut self, enumeration: EnumId, underlying: Type) {
        let promoted = self.promoted_type(underlying);
        let enumeration = self.types.enumeration_mut(enumeration);
        (enumeration.underlying, enumeration.promoted) = (Some(underlying), Some(promoted));
    }

    fn define_enumeration(
        &mut self,
        enumeration: EnumId,
        decl: DeclId,
        tag: &Tag,
        items: &mut [Enumerator<'a>],
    ) {
        let preset = self.types.enumeration(enumeration).underlying;
        let mut last = None;
        let (mut least, mut greatest) = (0, 0);
        let mut constants = Vec::with_capacity(items.len());
        for item in items.iter_mut() {
            let (value, ty) = self.enumerator_value(item, last, enumeration);
            last = Some((value, ty));
            (least, greatest) = (value.min(least), value.max(greatest));
            constants.push(self.declare_enumerator(item, value, ty, tag));
        }
        let holds_all =
            |sema: &Self, ty| sema.represents(ty, least) && sema.represents(ty, greatest);
        let underlying = preset.unwrap_or_else(|| {
            let is_packed = self.decls[decl]
                .attributes
                .iter()
                .any(|attribute| matches!(attribute.kind, AttributeKind::Packed));
            let candidates = if least < 0 { &SIGNED } else { &UNSIGNED };
            let smallest = if is_packed || self.language.short_enums { 0 } else { 2 };
            candidates[smallest..]
                .iter()
                .map(|&builtin| Type::builtin(builtin))
                .find(|&ty| holds_all(self, ty))
                .unwrap_or_else(|| {
                    self.report(NO_TYPE_FITS.at(self.decls[decl].location));
                    Type::builtin(candidates[4])
                })
        });
        self.set_underlying(enumeration, underlying);
        let is_int = !self.types.enumeration(enumeration).is_fixed && holds_all(self, Type::INT);
        let ty = if is_int { Type::INT } else { underlying };
        for (item, &constant) in items.iter_mut().zip(&constants) {
            let DeclKind::Enumerator { value, .. } = self.decls[constant].kind else { continue };
            let initializer = item.value.as_deref_mut().map(|initializer| {
                // This conversion is a node of its own, even on top of the one to `int`.
                if self.types.is_integer(initializer.ty) && !self.types.same(initializer.ty, ty) {
                    let (span, operand) =
                        (initializer.span, self.session.alloc(initializer.take()));
                    let kind = ExprKind::ImplicitCast { kind: CastKind::IntegralCast, operand };
                    *initializer = Expr::new(kind, span, ty, ValueCategory::RValue);
                }
                self.freeze(initializer)
            });
            let value = self.wrapped_to(ty, value.get()).into();
            self.decls[constant].kind = DeclKind::Enumerator { value, initializer };
            self.decls[constant].ty = if self.language.is_c23() && !is_int { tag.ty } else { ty };
        }
        let enumerators = &*self.session.alloc_slice(constants);
        self.types.enumeration_mut(enumeration).enumerators = enumerators;
        self.decls[decl].kind = DeclKind::Enum { enumeration, enumerators: Some(enumerators) };
    }

    /// The value and the type that a constant has inside the braces; `last` are those of the one before.
    fn enumerator_value(
        &mut self,
        item: &mut Enumerator<'a>,
        last: Option<(i128, Type)>,
        enumeration: EnumId,
    ) -> (i128, Type) {
        let at = item.name.location;
        let written = item.value.as_deref_mut().and_then(|expr| {
            self.expr(expr);
            let value =
                self.require_integer_constant(expr, "the value of an enumeration constant")?;
            Some((value, self.types.unqualified(expr.ty)))
        });
        let (value, ty) = written
            .or(last.map(|(value, ty)| (value.wrapping_add(1), ty)))
            .unwrap_or((0, Type::INT));
        let (value, ty) = match self.types.enumeration(enumeration).underlying {
            Some(underlying) => {
                (self.fixed_enumerator_value(value, underlying, enumeration, at), underlying)
            }
            None if written.is_some() && self.represents(Type::INT, value) => (value, Type::INT),
            None => {
                if !self.language.is_c23() && !self.represents(Type::INT, value) {
                    self.report(BEYOND_INT.at(at));
                }
                let wider = if self.types.is_signed(ty) { &SIGNED } else { &UNSIGNED };
                let mut candidates = std::iter::once(ty)
                    .chain(wider[2..].iter().map(|&builtin| Type::builtin(builtin)));
                match candidates.find(|&ty| self.represents(ty, value)) {
                    Some(ty) => (value, ty),
                    None => {
                        self.report(NO_TYPE_FITS.at(at));
                        (self.wrapped_to(ty, value), ty)
                    }
                }
            }
        };
        if let (Some(expr), Some(_)) = (&mut item.value, written) {
            self.convert_scalar(expr, ty);
        }
        (value, ty)
    }

    fn fixed_enumerator_value(
        &self,
        value: i128,
        underlying: Type,
        enumeration: EnumId,
        at: Location,
    ) -> i128 {
        // Before C23, a negative value may stand for its bits in an unsigned type.
        let is_pattern = value < 0
            && !self.language.is_c23()
            && value >> (self.types.integer_width(underlying) - 1) == -1;
        if !self.represents(underlying, value) && !is_pattern {
            let is_lenient = self.types.target.system == System::WindowsMsvc
                || !self.types.enumeration(enumeration).is_fixed;
            let message = if is_lenient { &OUT_OF_RANGE_MICROSOFT } else { &OUT_OF_RANGE };
            self.report(message.with(at, &[&value, &self.spell(underlying)]));
        }
        self.wrapped_to(underlying, value)
    }

    fn declare_enumerator(
        &mut self,
        item: &mut Enumerator<'a>,
        value: i128,
        ty: Type,
        tag: &Tag,
    ) -> DeclId {
        let (name, at) = (Some(item.name.symbol), item.name.location);
        let span = Span::new(at, item.value.as_ref().map_or(at, |value| value.span.last));
        let kind = DeclKind::Enumerator { value: value.into(), initializer: None };
        let earlier = self.declared_in_this_scope(name);
        let decl = self.decls.add(Decl::new(kind, name, at, span, ty));
        match earlier {
            Some(earlier) if tag.repeats.is_none() && self.can_redeclare(earlier, decl) => {
                self.reject_redefinition(earlier, decl)
            }
            _ => {}
        }
        let mut attributes = AttributeList::default();
        self.read_attributes(std::mem::take(&mut item.attributes), &mut attributes);
        self.attach_attributes(decl, &attributes);
        self.check_shadowing(decl);
        self.bind_ordinary(decl);
        decl
    }

    fn represents(&self, ty: Type, value: i128) -> bool {
        self.wrapped_to(ty, value) == value
    }

    fn wrapped_to(&self, ty: Type, value: i128) -> i128 {
        let spare = 128u32.saturating_sub(self.types.integer_width(ty).max(1));
        if self.types.is_signed(ty) {
            value << spare >> spare
        } else {
            ((value as u128) << spare >> spare) as i128
        }
    }
}
