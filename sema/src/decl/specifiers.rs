//! Declaration specifiers (C23 6.7.2 to 6.7.6): which may stand together, and where.

use std::cell::Cell;

use rcfe_ast::attribute::AlignedSpelling;
use rcfe_ast::syntax::{Specifier, SpecifierKind, TypeKeyword, TypeOrExpr};
use rcfe_ast::{AccessQualifier, Attribute, AttributeKind, DeclId, Expr, ExprKind, StorageClass};
use rcfe_ast::{Qualifiers, Type, TypeQuery, ValueCategory};
use rcfe_base::{Location, Span, messages};

use super::Context;
use super::qualifier::WrittenQualifiers;
use super::type_specifier::TypeSpecifiers;
use crate::Sema;
use crate::attribute::{AttributeList, TypePosition};

messages! {
    DUPLICATE: Warning("duplicate-decl-specifier") "`{}` is written twice";
    CANNOT_COMBINE: Error "`{}` cannot be combined with `{}`";
    NOT_ALLOWED: Error "`{}` is not allowed {}";
    ONLY_FUNCTIONS: Error "`{}` applies only to functions";
    ALIGNMENT_NOT_POWER_OF_TWO: Error "an alignment must be a power of two, and {} is not";
    ALIGNMENT_TOO_LARGE: Error "an alignment of {} bytes is more than the target allows";
    ALIGNAS_INCOMPLETE: Error "`_Alignas` needs a complete type, and `{}` is not one";
    OTHER_ALIGNMENT: Error "`{}` must be declared with `_Alignas({})` here too";
    UNDERALIGNED: Error "`_Alignas` cannot lower the alignment of `{}` from {} to {}";
}

/// What a list of specifiers says.
#[derive(Clone)]
pub(super) struct Specified {
    /// With its qualifiers. `int` where none is written, or where it is to be inferred.
    pub ty: Type,
    pub is_type_missing: bool,
    /// The `auto` or `__auto_type` that asks for the initializer's type.
    pub inferred: Option<Location>,
    /// What was inferred for the first declarator.
    pub first_deduced: Cell<Option<Type>>,
    pub storage: Option<(StorageClass, Location)>,
    pub typedef: Option<Location>,
    pub thread_local: Option<Location>,
    pub constexpr: Option<Location>,
    pub inline: Option<Location>,
    pub noreturn: Option<Location>,
    pub kernel: Option<Location>,
    /// The first `_Alignas`, and the strictest alignment that any asks for.
    pub alignas: Option<(Location, u32)>,
    /// The declaration of a tag that the specifiers themselves make.
    pub own_tag: Option<DeclId>,
    pub attributes: AttributeList,
    pub span: Span,
}

impl Specified {
    #[inline]
    pub fn blank(list: &[Specifier<'_>]) -> Self {
        let span = list.first().zip(list.last()).map_or(Span::NONE, |(a, b)| a.span.to(b.span));
        Self {
            ty: Type::INT,
            is_type_missing: false,
            inferred: None,
            first_deduced: Cell::new(None),
            storage: None,
            typedef: None,
            thread_local: None,
            constexpr: None,
            inline: None,
            noreturn: None,
            kernel: None,
            alignas: None,
            own_tag: None,
            attributes: AttributeList::default(),
            span,
        }
    }

    pub fn storage_class(&self) -> Option<StorageClass> {
        self.storage.map(|(class, _)| class)
    }

    fn has_other_storage(&self) -> bool {
        self.typedef.is_some() || self.thread_local.is_some() || self.constexpr.is_some()
    }

    /// The specifiers that say how an entity is stored, by their spelling.
    fn storage_specifiers(&self) -> impl Iterator<Item = (&'static str, Location)> + use<> {
        let class = self.storage.map(|(class, at)| (class.spelling(), at));
        let others = [
            ("typedef", self.typedef),
            ("_Thread_local", self.thread_local),
            ("constexpr", self.constexpr),
        ];
        class.into_iter().chain(others.into_iter().filter_map(|(name, at)| Some((name, at?))))
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn specifiers(&mut self, list: &mut [Specifier<'a>], context: Context) -> Specified {
        let mut specified = Specified::blank(list);
        self.fill_specified(list, context, &mut specified);
        specified
    }

    /// As `specifiers`, without the copy of the result.
    #[inline]
    pub(super) fn fill_specified(
        &mut self,
        list: &mut [Specifier<'a>],
        context: Context,
        specified: &mut Specified,
    ) {
        match self.simple_type(list) {
            Some(ty) => specified.ty = ty,
            None => self.read_specifiers(list, context, specified),
        }
    }

    /// The type of the commonest lists: one typedef name or plain keyword, perhaps after `const`.
    /// `None` for any other, and where there is more to do than to look the type up.
    #[inline(never)]
    pub(super) fn simple_type(&self, list: &[Specifier<'a>]) -> Option<Type> {
        let (qualifiers, only) = match list {
            [only] => (Qualifiers::NONE, only),
            [Specifier { kind: SpecifierKind::Qualifier(Qualifiers::CONST), .. }, only] => {
                (Qualifiers::CONST, only)
            }
            _ => return None,
        };
        let ty = match only.kind {
            SpecifierKind::Keyword(TypeKeyword::Void) => Type::VOID,
            SpecifierKind::Keyword(TypeKeyword::Char) => Type::CHAR,
            SpecifierKind::Keyword(TypeKeyword::Int) => Type::INT,
            SpecifierKind::Keyword(TypeKeyword::Float) => Type::FLOAT,
            SpecifierKind::TypedefName(name) => self.simple_typedef(name)?,
            _ => return None,
        };
        Some(ty.qualified(qualifiers))
    }

    #[inline(never)]
    fn read_specifiers(
        &mut self,
        list: &mut [Specifier<'a>],
        context: Context,
        specified: &mut Specified,
    ) {
        let mut types = TypeSpecifiers::default();
        let mut qualifiers = WrittenQualifiers::default();
        let (mut access, mut pipe, mut auto) = (None, None, None);
        let count = list.len();
        for (index, specifier) in list.iter_mut().enumerate() {
            let (span, at) = (specifier.span, specifier.span.first);
            match &mut specifier.kind {
                SpecifierKind::Keyword(keyword) => self.add_type_keyword(&mut types, *keyword, at),
                SpecifierKind::Storage(StorageClass::Auto) if self.language.is_c23() => {
                    self.set_once(&mut auto, "auto", at);
                }
                SpecifierKind::Storage(class) => self.set_storage_class(specified, *class, at),
                SpecifierKind::Typedef => self.set_once(&mut specified.typedef, "typedef", at),
                SpecifierKind::ThreadLocal => {
                    self.set_once(&mut specified.thread_local, "_Thread_local", at)
                }
                SpecifierKind::Constexpr => {
                    self.set_once(&mut specified.constexpr, "constexpr", at)
                }
                SpecifierKind::Inline => self.set_once(&mut specified.inline, "inline", at),
                SpecifierKind::Noreturn => self.set_once(&mut specified.noreturn, "_Noreturn", at),
                SpecifierKind::Kernel => specified.kernel = Some(at),
                SpecifierKind::Pipe => pipe = Some(at),
                SpecifierKind::Access(written) => self.set_access(&mut access, *written, at),
                SpecifierKind::AlignAs(operand) => {
                    self.alignment_specifier(operand, span, specified)
                }
                SpecifierKind::Attributes(parsed) => {
                    self.read_attributes(std::mem::take(parsed), &mut specified.attributes);
                }
                kind @ (SpecifierKind::Qualifier(_)
                | SpecifierKind::AtomicQualifier
                | SpecifierKind::AddressSpace(_)) => {
                    self.add_written_qualifier(&mut qualifiers, kind, at);
                }
                kind => {
                    let is_alone = context == Context::Standalone && index + 1 == count;
                    let ty = self.named_type(kind, span, is_alone, &mut specified.own_tag);
                    self.add_named_type(
                        &mut types,
                        ty,
                        matches!(kind, SpecifierKind::Image(_)),
                        at,
                    );
                }
            }
        }
        match auto {
            Some(at) if types.is_empty() => specified.inferred = Some(at),
            Some(at) => self.set_storage_class(specified, StorageClass::Auto, at),
            None => specified.inferred = types.auto_type(),
        }
        specified.is_type_missing = types.is_empty() && specified.inferred.is_none();
        let mut ty = self.combined_type(&types);
        if self.language.is_opencl() {
            ty = self.opencl_specified_type(ty, types.is_image, access, pipe, types.location());
            if let Some((access, at)) = access {
                self.add_keyword(
                    &mut specified.attributes,
                    self.access_attribute(access, at.into()),
                );
            }
        }
        ty = self.apply_type_attributes(ty, &specified.attributes, TypePosition::Specifiers);
        specified.ty = self.apply_qualifiers(ty, &qualifiers, specified.inferred.is_some());
        self.check_specifier_placement(specified, context);
    }

    fn set_once(&self, slot: &mut Option<Location>, spelling: &str, at: Location) {
        if slot.replace(at).is_some() {
            self.report(DUPLICATE.with(at, &[&spelling]));
        }
    }

    #[inline]
    fn set_storage_class(&self, specified: &mut Specified, class: StorageClass, at: Location) {
        match specified.storage {
            _ if !self.opencl_allows_storage_class(class, at) => {}
            None => specified.storage = Some((class, at)),
            Some((earlier, _)) if earlier == class => {
                self.report(DUPLICATE.with(at, &[&class.spelling()]))
            }
            Some((earlier, _)) => {
                self.report(CANNOT_COMBINE.with(at, &[&class.spelling(), &earlier.spelling()]))
            }
        }
    }

    fn set_access(
        &self,
        slot: &mut Option<(AccessQualifier, Location)>,
        access: AccessQualifier,
        at: Location,
    ) {
        match *slot {
            None => *slot = Some((access, at)),
            Some((earlier, _)) if earlier == access => {
                self.report(DUPLICATE.with(at, &[&access.spelling()]))
            }
            Some((earlier, _)) => {
                self.report(CANNOT_COMBINE.with(at, &[&access.spelling(), &earlier.spelling()]))
            }
        }
    }

    fn check_specifier_placement(&self, specified: &mut Specified, context: Context) {
        let place = match context {
            Context::Parameter => "on a parameter",
            Context::Field => "on a member",
            Context::TypeName | Context::BlockLiteral => "in a type name",
            _ => return self.check_storage_combination(specified),
        };
        if specified.storage.is_some() || specified.has_other_storage() {
            for (spelling, at) in specified.storage_specifiers() {
                if context != Context::Parameter || spelling != "register" {
                    self.report(NOT_ALLOWED.with(at, &[&spelling, &place]));
                    specified.storage = None;
                }
            }
        }
        (specified.typedef, specified.thread_local, specified.constexpr) = (None, None, None);
        self.refuse_function_specifiers(specified);
        if let Some(at) = specified.inferred.take() {
            specified.ty = self.reject_type(NOT_ALLOWED.with(at, &[&"auto", &place]));
        }
        if context != Context::Field {
            self.refuse_alignas(specified, place);
        }
    }

    /// C23 6.7.2: only `thread_local` and `constexpr` join another storage class.
    fn check_storage_combination(&self, specified: &mut Specified) {
        if !specified.has_other_storage() {
            return;
        }
        let mut written = specified.storage_specifiers();
        let Some(mut first) = written.next() else { return };
        for second in written {
            let is_allowed = matches!(
                (first.0, second.0),
                ("static" | "extern", "_Thread_local")
                    | ("static" | "auto" | "register", "constexpr")
            );
            if !is_allowed {
                let is_in_order = self.session.sources.borrow().order(first.1, second.1).is_le();
                let (earlier, later) = if is_in_order { (first, second) } else { (second, first) };
                self.report(CANNOT_COMBINE.with(later.1, &[&later.0, &earlier.0]));
                (specified.thread_local, specified.constexpr) = (None, None);
                return;
            }
            first = second;
        }
    }

    #[inline]
    pub(super) fn refuse_function_specifiers(&self, specified: &Specified) {
        if specified.inline.is_some() || specified.noreturn.is_some() || specified.kernel.is_some()
        {
            self.report_function_specifiers(specified);
        }
    }

    #[cold]
    fn report_function_specifiers(&self, specified: &Specified) {
        if self.is_damaged() {
            return;
        }
        for (spelling, at) in [
            ("inline", specified.inline),
            ("_Noreturn", specified.noreturn),
            ("kernel", specified.kernel),
        ] {
            if let Some(at) = at {
                self.report(ONLY_FUNCTIONS.with(at, &[&spelling]));
            }
        }
    }

    pub(super) fn refuse_alignas(&self, specified: &Specified, place: &str) {
        if let Some((at, _)) = specified.alignas {
            self.report(NOT_ALLOWED.with(at, &[&"_Alignas", &place]));
        }
    }

    /// C23 6.7.6. `_Alignas(type)` stands for `_Alignas(_Alignof(type))`.
    #[inline(never)]
    fn alignment_specifier(
        &mut self,
        operand: &mut TypeOrExpr<'a>,
        span: Span,
        specified: &mut Specified,
    ) {
        let (expr, value) = match operand {
            TypeOrExpr::Type(name) => {
                let argument = self.type_name(name);
                // GNU C aligns `void` to one byte, and a function to four.
                let assumed = if self.types.is_function(argument) {
                    Some(4)
                } else {
                    self.types.is_void(argument).then_some(1)
                };
                let Some(align) = self.types.align_of(argument).or(assumed) else {
                    if !argument.is_error() {
                        self.report(ALIGNAS_INCOMPLETE.with(span, &[&self.spell(argument)]));
                    }
                    return;
                };
                let kind =
                    ExprKind::TypeQuery { query: TypeQuery::AlignOf, argument, operand: None };
                let size_type = self.types.target.size_type.into();
                (
                    &*self.session.alloc(Expr::new(
                        kind,
                        name.span,
                        size_type,
                        ValueCategory::RValue,
                    )),
                    align.into(),
                )
            }
            TypeOrExpr::Expr(expr) => {
                self.expr(expr);
                let Some(value) = self.require_integer_constant(expr, "an alignment") else {
                    return;
                };
                (self.freeze(expr), value)
            }
        };
        if value != 0 && value.count_ones() != 1 {
            return self.report(ALIGNMENT_NOT_POWER_OF_TWO.with(span, &[&value]));
        }
        if !(0..=1 << 32).contains(&value) {
            return self.report(ALIGNMENT_TOO_LARGE.with(span, &[&value]));
        }
        let bytes = value.min(1 << 31) as u32;
        let (_, strictest) = specified.alignas.get_or_insert((span.first, 0));
        *strictest = bytes.max(*strictest);
        let kind = AttributeKind::Aligned {
            spelling: AlignedSpelling::Alignas,
            alignment_expr: Some(expr),
            bytes,
        };
        self.add_keyword(&mut specified.attributes, Attribute::new(kind, span));
    }

    /// C23 6.7.6: the declarations of an object agree on its alignment, and its definition states it.
    pub(super) fn check_alignas_agrees(
        &self,
        specified: &Specified,
        earlier: DeclId,
        decl: DeclId,
        is_definition: bool,
    ) {
        let alignas = |attribute: &Attribute<'a>| match attribute.kind {
            AttributeKind::Aligned {
                spelling: AlignedSpelling::Alignas,
                bytes: bytes @ 1..,
                ..
            } => Some(bytes),
            _ => None,
        };
        let Some(before) = self.decls[earlier].attributes.iter().filter_map(alignas).max() else {
            return;
        };
        if specified.alignas.map_or(is_definition, |(_, bytes)| bytes != 0 && bytes != before) {
            let diagnostic =
                OTHER_ALIGNMENT.with(self.decls[decl].location, &[&self.name_of(decl), &before]);
            self.report(self.with_earlier(diagnostic, earlier));
        }
    }

    /// C23 6.7.6: the specifiers together may not ask for less than the type needs.
    pub(super) fn check_alignas_suffices(&self, specified: &Specified, decl: DeclId) {
        let Some((at, 1..)) = specified.alignas else { return };
        let (ty, asked) = (self.decls[decl].ty, self.requested_alignment(decl));
        if let Some(natural) =
            self.types.align_of(ty).filter(|&natural| asked != 0 && natural > asked)
        {
            self.report(UNDERALIGNED.with(at, &[&self.spell(ty), &natural, &asked]));
        }
    }
}
