//! Declarators (C23 6.7.7): from the specifiers' type inwards to the name.

use rcfe_ast::syntax::{Declarator, Derivation, DerivationKind, Name, SpecifierKind};
use rcfe_ast::{DeclId, FunctionType, Qualifiers, StorageClass, Type, TypeKind};
use rcfe_base::{Location, Span, Symbol, messages};
use rcfe_platform::Standard;
use smallvec::SmallVec;

use super::Context;
use super::qualifier::WrittenQualifiers;
use super::specifiers::Specified;
use crate::Sema;
use crate::attribute::{AttributeList, TypePosition};

messages! {
    IMPLICIT_INT: DefaultError("implicit-int") "{} has no type, and since C99 it is not taken to be `int`";
    IMPLICIT_INT_C89: Off("implicit-int") "{} has no type, so it is an `int`";
    TYPE_REQUIRED: Error "{} needs a type";
    BAD_RESULT: Error "a function cannot return {}, such as `{}`";
    QUALIFIED_VOID_RESULT: Warning("qualified-void-return-type") "a qualifier on a `void` result has no effect";
    QUALIFIED_RESULT: Off("ignored-qualifiers") "a qualifier on the result type `{}` has no effect";
    BLOCK_OF_NON_FUNCTION: Error "a block pointer must point to a function, not to `{}`";
    BLOCKS_DISABLED: Error "blocks are not enabled";
    BRACKET_SPECIFIER: Error "{} is allowed only in the first brackets of an array parameter";
    MISPLACED_SPECIFIER: Error "only qualifiers and attributes can stand here";
    NAMES_WITHOUT_TYPES: Error "a list of parameters without types is allowed only in a function definition";
    NO_PROTOTYPE: Pedantic("strict-prototypes") "a function declared without a prototype is deprecated";
    TOO_DEEP: Fatal "this type is nested more deeply than the limit of {} levels";
    ELLIPSIS_ALONE: Error "before C23, `...` must follow a named parameter";
}

/// What one declarator and its specifiers say together.
pub(super) struct Declared<'a> {
    pub name: Option<Symbol>,
    /// Where the name is, or would be.
    pub location: Location,
    pub span: Span,
    pub ty: Type,
    pub attributes: AttributeList,
    /// The parameters, when the declarator itself makes the name a function.
    pub parameters: Option<&'a [DeclId]>,
    /// The names of a K&R definition's parameters.
    pub identifiers: &'a [Name],
    /// The qualifiers between the first brackets of an array parameter.
    pub bracket_qualifiers: Qualifiers,
    /// Whether `static` stands among those.
    pub has_static_length: bool,
    pub asm_label: Option<(&'a str, Location)>,
    pub is_invalid: bool,
}

impl Declared<'_> {
    #[inline]
    pub fn blank(specified: &Specified, declarator: &Declarator<'_>) -> Self {
        let either = |first: Location, second| if first.is_none() { second } else { first };
        let span = Span::new(
            either(specified.span.first, declarator.span.first),
            either(declarator.span.last, specified.span.last),
        );
        Self {
            name: declarator.name.map(|name| name.symbol),
            location: declarator.name.map_or(span.first, |name| name.location),
            span,
            ty: specified.ty,
            attributes: AttributeList::default(),
            parameters: None,
            identifiers: &[],
            bracket_qualifiers: Qualifiers::NONE,
            has_static_length: false,
            asm_label: None,
            is_invalid: false,
        }
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn declarator(
        &mut self,
        specified: &Specified,
        declarator: &mut Declarator<'a>,
        context: Context,
    ) -> Declared<'a> {
        let mut declared = Declared::blank(specified, declarator);
        self.fill_declared(specified, declarator, context, &mut declared);
        declared
    }

    /// As `declarator`, without the copy of the result.
    #[inline]
    pub(super) fn fill_declared(
        &mut self,
        specified: &Specified,
        declarator: &mut Declarator<'a>,
        context: Context,
        declared: &mut Declared<'a>,
    ) {
        let is_plain = !specified.is_type_missing
            && specified.attributes.is_empty()
            && declarator.attributes.is_empty();
        match &*declarator.derivations {
            [] if is_plain => {}
            [Derivation { kind: DerivationKind::Pointer, qualifiers: [], location }]
                if is_plain && self.types.depth(declared.ty) < self.session.limits.nesting =>
            {
                declared.ty = self.pointer_declarator(declared, *location);
            }
            _ => self.read_declarator(specified, declarator, context, declared),
        }
    }

    #[inline(never)]
    fn read_declarator(
        &mut self,
        specified: &Specified,
        declarator: &mut Declarator<'a>,
        context: Context,
        declared: &mut Declared<'a>,
    ) {
        declared.attributes.append(&specified.attributes);
        if specified.is_type_missing && context != Context::BlockLiteral {
            self.report_implicit_int(declared.name, declared.location);
        }
        let mut own = AttributeList::default();
        if !declarator.attributes.is_empty() {
            self.read_attributes(std::mem::take(&mut declarator.attributes), &mut own);
            declared.attributes.append(&own);
        }
        let nearest = declarator
            .derivations
            .iter()
            .position(|derivation| !matches!(derivation.kind, DerivationKind::Paren));
        for (index, derivation) in declarator.derivations.iter_mut().enumerate().rev() {
            let role = (Some(index) == nearest).then_some(context);
            if let (DerivationKind::Pointer, []) = (&derivation.kind, &*derivation.qualifiers) {
                declared.ty = self.pointer_declarator(declared, derivation.location);
            } else {
                self.derive(derivation, role, declared);
            }
            // Typedefs can stack up more levels than the parser ever sees at once.
            let limit = self.session.limits.nesting;
            if self.types.depth(declared.ty) > limit {
                declared.ty = self.reject_type(TOO_DEEP.with(derivation.location, &[&limit]));
            }
        }
        declared.ty = self.apply_type_attributes(declared.ty, &own, TypePosition::Declarator);
        declared.ty =
            self.apply_type_attributes(declared.ty, &declared.attributes, TypePosition::Complete);
    }

    #[inline]
    fn pointer_declarator(&mut self, declared: &Declared<'a>, at: Location) -> Type {
        let mut pointee = declared.ty;
        if self.language.is_opencl() {
            // Errors about the type as a whole are placed at the name.
            let place = if declared.name.is_some() { declared.location } else { at };
            pointee = self.opencl_pointee(pointee, place, false);
        }
        self.types.pointer_to(pointee)
    }

    pub(super) fn report_implicit_int(&self, name: Option<Symbol>, at: Location) {
        let message = match self.language.standard {
            Standard::C89 => &IMPLICIT_INT_C89,
            Standard::C23 => &TYPE_REQUIRED,
            _ => &IMPLICIT_INT,
        };
        let subject =
            name.map_or("this declaration".into(), |name| format!("`{}`", self.session.name(name)));
        self.report(message.with(at, &[&subject]));
    }

    /// Applies one derivation. `role` is the declarator's context if this is the derivation nearest
    /// to the name, which decides what sort of thing is declared.
    #[inline(never)]
    fn derive(
        &mut self,
        derivation: &mut Derivation<'a>,
        role: Option<Context>,
        declared: &mut Declared<'a>,
    ) {
        let (at, inner) = (derivation.location, declared.ty);
        let mut qualifiers = WrittenQualifiers::default();
        let (mut attributes, mut is_static) = (None, false);
        for specifier in derivation.qualifiers.iter_mut() {
            match &mut specifier.kind {
                SpecifierKind::Attributes(parsed) => {
                    self.read_attributes(
                        std::mem::take(parsed),
                        attributes.get_or_insert_default(),
                    );
                }
                SpecifierKind::Storage(StorageClass::Static) => is_static = true,
                kind @ (SpecifierKind::Qualifier(_)
                | SpecifierKind::AtomicQualifier
                | SpecifierKind::AddressSpace(_)) => {
                    self.add_written_qualifier(&mut qualifiers, kind, specifier.span.first);
                }
                SpecifierKind::Error => declared.is_invalid = true,
                _ => self.report(MISPLACED_SPECIFIER.at(specifier.span)),
            }
        }
        declared.ty = match &mut derivation.kind {
            DerivationKind::Paren => self.types.intern(TypeKind::Paren(inner)),
            DerivationKind::Pointer => {
                let pointer = self.pointer_declarator(declared, at);
                self.apply_qualifiers(pointer, &qualifiers, false)
            }
            DerivationKind::BlockPointer => {
                let pointer = self.block_pointer_type(inner, at);
                self.apply_qualifiers(pointer, &qualifiers, false)
            }
            DerivationKind::Array(_) | DerivationKind::StarArray => {
                if role == Some(Context::Parameter) {
                    declared.bracket_qualifiers = qualifiers.qualifiers;
                    declared.has_static_length = is_static;
                } else if is_static || qualifiers.first.is_some() {
                    let what = if is_static { "`static`" } else { "a qualifier" };
                    self.report(BRACKET_SPECIFIER.with(at, &[&what]));
                    declared.is_invalid = true;
                }
                match &mut derivation.kind {
                    DerivationKind::Array(size) => {
                        self.array_declarator(inner, size.as_deref_mut(), at)
                    }
                    _ => self.star_array_declarator(inner, at),
                }
            }
            kind => self.function_declarator(kind, at, role, declared),
        };
        if let Some(attributes) = attributes {
            declared.ty =
                self.apply_type_attributes(declared.ty, &attributes, TypePosition::Derivation);
            declared.attributes.append(&attributes);
        }
    }

    fn block_pointer_type(&mut self, function: Type, at: Location) -> Type {
        if !self.language.blocks {
            self.report(BLOCKS_DISABLED.at(at).help(match self.language.is_opencl() {
                true => "they need OpenCL C 2.0, or 3.0 with `__opencl_c_device_enqueue`",
                false => "pass `-fblocks`",
            }));
        }
        if !self.types.is_function(function) && !function.is_error() {
            return self.reject_type(BLOCK_OF_NON_FUNCTION.with(at, &[&self.spell(function)]));
        }
        let function = self.opencl_pointee(function, at, true);
        match self.types.intern(TypeKind::BlockPointer(function)) {
            // OpenCL C 6.15.5: a block variable is implicitly `const`.
            pointer if self.language.is_opencl() && !pointer.is_error() => {
                pointer.qualified(Qualifiers::CONST)
            }
            pointer => pointer,
        }
    }

    /// C23 6.7.7.4
    fn function_declarator(
        &mut self,
        kind: &mut DerivationKind<'a>,
        at: Location,
        role: Option<Context>,
        declared: &mut Declared<'a>,
    ) -> Type {
        let is_defined = matches!(role, Some(Context::Definition | Context::BlockLiteral));
        let result = self.function_result(declared, at, is_defined);
        let mut types = SmallVec::<[Type; 16]>::new();
        let mut function = FunctionType::prototype(result, &[], false);
        let mut decls: &[DeclId] = &[];
        match kind {
            DerivationKind::Prototype { parameters, ellipsis } => {
                decls = self.parameter_list(parameters, is_defined, ellipsis.is_some());
                self.log_prototype(declared.location, decls);
                decls.iter().for_each(|&decl| types.push(self.decls[decl].ty));
                function.parameters = &types;
                function.is_variadic = ellipsis.is_some();
                if let Some(ellipsis) = *ellipsis {
                    if parameters.is_empty()
                        && !self.language.is_c23()
                        && !declared.attributes.is_overloadable()
                    {
                        self.report(ELLIPSIS_ALONE.at(ellipsis));
                    }
                    declared.is_invalid |=
                        !self.opencl_allows_variadic(declared.name, declared.location);
                }
            }
            DerivationKind::IdentifierList(names) => {
                let is_prototype = self.language.is_c23()
                    || self.language.is_opencl()
                    || role == Some(Context::BlockLiteral);
                function.has_prototype = names.is_empty() && is_prototype;
                match names.first() {
                    Some(_) if role == Some(Context::Definition) => declared.identifiers = names,
                    Some(_) if self.is_damaged() => {}
                    Some(first) => {
                        let diagnostic = NAMES_WITHOUT_TYPES.at(first.location);
                        let name = self.session.name(first.symbol);
                        self.report(diagnostic.help(format!(
                            "declare `{name}` as a type, or write a type before it"
                        )));
                        declared.is_invalid = true;
                    }
                    None if !is_prototype => {
                        self.report(NO_PROTOTYPE.at(at).help("write `(void)`"))
                    }
                    None => {}
                }
            }
            _ => {}
        }
        if role.is_some() {
            declared.parameters = Some(decls);
        }
        declared.is_invalid |= result.is_error();
        self.types.function(function, &self.session.allocator)
    }

    fn function_result(&mut self, declared: &Declared<'a>, at: Location, is_defined: bool) -> Type {
        let result = declared.ty;
        let what = match self.types.kind(result) {
            TypeKind::Array { .. } => "an array",
            TypeKind::Function(_) => "a function",
            _ => {
                if !result.local_qualifiers().in_space(rcfe_ast::AddressSpace::Default).is_empty() {
                    if is_defined && self.types.is_void(result) {
                        self.report(QUALIFIED_VOID_RESULT.at(at));
                    } else if self.session.is_enabled(&QUALIFIED_RESULT, at) {
                        self.report(
                            QUALIFIED_RESULT.with(declared.span.first, &[&self.spell(result)]),
                        );
                    }
                }
                return if self.can_be_passed(result, declared.location, true) {
                    result
                } else {
                    Type::ERROR
                };
            }
        };
        self.reject_type(
            BAD_RESULT.with(at, &[&what, &self.spell(result)]).help("return a pointer to it"),
        )
    }
}
