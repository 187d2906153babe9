//! Function declarations and definitions (C23 6.9.2).

use rcfe_ast::syntax::FunctionDefinition;
use rcfe_ast::{
    Attribute, AttributeKind, BuiltinType, Decl, DeclId, DeclKind, Function, FunctionType,
};
use rcfe_ast::{Linkage, Stmt, StmtKind, StorageClass, Type};
use rcfe_base::{Location, Span, Symbol, messages};

use super::Context;
use super::declarator::Declared;
use super::specifiers::{NOT_ALLOWED, Specified};
use crate::Sema;
use crate::builtin::may_be_library_function;

messages! {
    BAD_STORAGE: Error "a function cannot be `{}`";
    STATIC_IN_BLOCK: Error "a function declared inside another cannot be `static`";
    VARIABLY_MODIFIED: Error "a function cannot have a variably modified type";
    NOT_A_FUNCTION: Error "only a function, declared with its parameter list, can have a body";
    INCOMPLETE_RESULT: Error "a function cannot be defined with the incomplete result type `{}`";
    DECLARATIONS_AFTER_PROTOTYPE: Error "expected the function's body, since its parameters are already declared";
    OLD_STYLE_DEFINITION: Warning("deprecated-non-prototype") "a definition without a prototype is deprecated, and C23 does not allow it";
    EMPTY_LIST_CHANGES: Warning("deprecated-non-prototype") "in C23 `()` means no parameters, but `{}` is also declared with some";
    PROMOTED_PARAMETER: Extension("knr-promoted-parameter") "this K&R parameter is passed as `{}`, but the prototype says `{}`";
    LIBRARY_MISMATCH: Warning("incompatible-library-redeclaration") "the C library declares `{}` as `{}`";
    NEEDS_HEADER: Warning("builtin-requires-header") "the C library's `{}` takes a `FILE *`, which only its header can declare";
    BUILTIN_DECLARED: Error "the builtin `{}` has no one type, so it can't be declared";
    BUILTIN_DEFINED: Error "`{}` is a builtin function, so it cannot be defined";
}

/// What a definition adds to its declaration.
pub(super) struct Definition<'a> {
    /// For a definition without a prototype, the prototype that its calls must match.
    promoted: Option<Type>,
    pending_body: &'a Stmt<'a>,
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn function_definition(
        &mut self,
        definition: &mut FunctionDefinition<'a>,
    ) -> DeclId {
        let mut specified = self.specifiers(definition.specifiers, Context::Definition);
        if let Some(at) = specified.typedef.or(specified.inferred) {
            let spelling = if specified.typedef.is_some() { "typedef" } else { "auto" };
            specified.ty =
                self.reject_type(NOT_ALLOWED.with(at, &[&spelling, &"on a function definition"]));
        }
        self.declarations.prototype_names.clear();
        let mut declared =
            self.declarator(&specified, &mut definition.declarator, Context::Definition);
        declared.span = definition.span;
        let written = self.types.as_function(declared.ty).filter(|_| declared.parameters.is_some());
        if written.is_none() {
            if !declared.ty.is_error() {
                self.report(NOT_A_FUNCTION.at(declared.location));
            }
            declared.ty = self.types.function(
                FunctionType::prototype(Type::ERROR, &[], false),
                &self.session.allocator,
            );
            declared.is_invalid = true;
        }
        if !declared.identifiers.is_empty() {
            declared.parameters = Some(
                self.identifier_parameters(declared.identifiers, definition.parameter_declarations),
            );
        } else if let Some(first) = definition.parameter_declarations.first() {
            self.report(
                DECLARATIONS_AFTER_PROTOTYPE
                    .at(first.span.first)
                    .help("a `;` may be missing before this"),
            );
        }
        let (at, parameters) = (declared.location, declared.parameters.unwrap_or_default());
        let promoted = written
            .filter(|function| !function.has_prototype)
            .map(|function| self.promoted_prototype(function, parameters));
        if !declared.identifiers.is_empty() {
            self.report(OLD_STYLE_DEFINITION.at(at));
        }
        let pending_body = self.pending_body();
        let decl = self.declare_function(
            &specified,
            &mut declared,
            Some(Definition { promoted, pending_body }),
        );

        let mut result = written.map_or(Type::ERROR, |function| function.result);
        if !self.types.is_complete(result) && !self.types.is_void(result) {
            let diagnostic = INCOMPLETE_RESULT.with(at, &[&self.spell(result)]);
            self.reject(decl, self.explain_incomplete(diagnostic, result));
            result = Type::ERROR;
        }
        self.open_function_scope(parameters);
        let checked = self.function_body(decl, Some(result), definition.body);
        self.scopes.close();
        if let DeclKind::Function(function) = &mut self.decls[decl].kind {
            function.body = Some(checked.body);
        }
        decl
    }

    pub(super) fn pending_body(&mut self) -> &'a Stmt<'a> {
        self.declarations
            .pending_body
            .get_or_insert_with(|| self.session.alloc(Stmt::new(StmtKind::Null, Span::NONE)))
    }

    /// The prototype that takes what a call without one passes to these parameters.
    fn promoted_prototype(&mut self, function: &FunctionType<'a>, parameters: &[DeclId]) -> Type {
        let mut function = *function;
        function.has_prototype = true;
        function.parameters = self.session.alloc_slice(
            parameters.iter().map(|&parameter| self.passed_type(self.decls[parameter].ty)),
        );
        self.types.function(function, &self.session.allocator)
    }

    /// The type that the default argument promotions give (C23 6.5.3.3).
    pub(crate) fn passed_type(&self, ty: Type) -> Type {
        match self.types.builtin(ty) {
            Some(BuiltinType::Float | BuiltinType::Half) => Type::DOUBLE,
            _ if self.types.is_integer(ty) => self.promoted_type(ty),
            _ => ty,
        }
    }

    pub(super) fn declare_function(
        &mut self,
        specified: &Specified,
        declared: &mut Declared<'a>,
        definition: Option<Definition<'a>>,
    ) -> DeclId {
        let at = declared.location;
        let mut function = self.function_specifiers(specified, declared);
        function.parameters =
            declared.parameters.unwrap_or_else(|| self.implicit_parameters(declared.ty, at));
        function.body = definition.as_ref().map(|definition| definition.pending_body);
        declared.is_invalid |=
            function.parameters.iter().any(|&parameter| self.decls[parameter].is_invalid);
        if self.types.is_variably_modified(declared.ty) {
            self.report(VARIABLY_MODIFIED.at(at));
            declared.is_invalid = true;
        }
        self.add_function_region_attributes(&mut declared.attributes, at);
        let is_overloadable = declared.attributes.is_overloadable();
        let earlier = self.earlier_linked(declared.name).or_else(|| {
            self.known_function(
                declared.name.filter(|_| function.linkage == Linkage::External)?,
                at,
                true,
            )
        });
        let decl = self.add_declared(DeclKind::Function(function), declared);
        let mut earlier = earlier.filter(|&earlier| self.can_redeclare(earlier, decl));
        if let Some(name) = declared
            .name
            .filter(|name| is_overloadable || self.declarations.overloads.contains_key(name))
        {
            earlier = self.join_overload_set(name, earlier, decl, &declared.attributes);
        }
        if let Some(earlier) = self.join_versions(earlier, decl, &declared.attributes) {
            self.redeclare_function(
                earlier,
                decl,
                definition.and_then(|definition| definition.promoted),
            );
        }
        self.attach_attributes(decl, &declared.attributes);
        self.check_asm_label(decl, declared);
        if self.language.is_opencl() {
            self.check_opencl_function(decl);
            self.check_result_of_builtin(decl);
        } else if self.is_named(decl, "main")
            && !self.language.freestanding
            && !self.decls[decl].is_invalid
        {
            self.check_main(decl, specified);
        }
        // A builtin keeps its meaning when it is declared again.
        if !self.decls[decl].previous.is_some_and(|previous| self.is_builtin_function(previous)) {
            self.bind_entity(self.default_version(decl));
        }
        decl
    }

    /// The builtin or C library function that a first declaration must agree with. The system's
    /// headers are trusted to agree.
    pub(super) fn known_function(
        &mut self,
        name: Symbol,
        at: Location,
        includes_library: bool,
    ) -> Option<DeclId> {
        let is_builtin = self.bytes_of(name).starts_with(b"__builtin_");
        if self.language.is_opencl()
            || !is_builtin && !may_be_library_function(self.bytes_of(name))
            || self.session.sources.borrow().is_in_system_header(at)
        {
            return None;
        }
        if is_builtin {
            return self.declare_builtin(name, at);
        }
        let found = self.library_function(name);
        if found.is_none()
            && includes_library
            && self.language.library_builtins
            && self.is_library_function(name)
        {
            self.report(
                NEEDS_HEADER.with(at, &[&self.session.name(name)]).help("add `#include <stdio.h>`"),
            );
        }
        let (ty, _) = found.filter(|_| includes_library)?;
        Some(self.add_implicit_function(name, ty, at))
    }

    fn function_specifiers(
        &mut self,
        specified: &Specified,
        declared: &mut Declared<'a>,
    ) -> Function<'a> {
        let mut function = Function::default();
        match specified.storage {
            Some((class @ (StorageClass::Auto | StorageClass::Register), at)) => {
                self.report(BAD_STORAGE.with(at, &[&class.spelling()]));
                declared.is_invalid = true;
            }
            Some((StorageClass::Static, at)) if !self.at_file_scope() => {
                self.report(STATIC_IN_BLOCK.at(at))
            }
            _ => function.storage_class = specified.storage_class(),
        }
        for (spelling, at) in
            [("_Thread_local", specified.thread_local), ("constexpr", specified.constexpr)]
        {
            if let Some(at) = at {
                self.report(BAD_STORAGE.with(at, &[&spelling]));
            }
        }
        self.refuse_alignas(specified, "on a function");
        let is_static = function.storage_class == Some(StorageClass::Static);
        function.linkage = if is_static { Linkage::Internal } else { Linkage::External };
        function.is_inline = specified.inline.is_some();
        function.is_kernel = specified.kernel.is_some();
        if let Some(at) = specified.noreturn {
            self.add_keyword(
                &mut declared.attributes,
                Attribute::new(AttributeKind::C11NoReturn, at.into()),
            );
        }
        if let Some(at) = specified.kernel {
            self.add_keyword(&mut declared.attributes, self.kernel_attribute(at.into()));
        }
        function
    }

    /// `promoted` is the prototype that `decl` implies, if it is a definition without one.
    fn redeclare_function(&mut self, earlier: DeclId, decl: DeclId, promoted: Option<Type>) {
        let (old_decl, new_decl) = (self.decls[earlier], self.decls[decl]);
        let (DeclKind::Function(old), DeclKind::Function(mut new)) = (old_decl.kind, new_decl.kind)
        else {
            return;
        };
        let (Some(old_type), Some(new_type)) =
            (self.types.as_function(old_decl.ty), self.types.as_function(new_decl.ty))
        else {
            return;
        };
        let is_from_library = old_decl.is_implicit && old_type.has_prototype;
        if is_from_library && self.is_builtin_function(earlier) && new.body.is_some() {
            return self
                .reject(decl, BUILTIN_DEFINED.with(new_decl.location, &[&self.name_of(decl)]));
        }
        if is_from_library && self.has_no_fixed_type(earlier) {
            return self
                .reject(decl, BUILTIN_DECLARED.with(new_decl.location, &[&self.name_of(decl)]));
        }
        let definition = self.known_definition(earlier);
        let is_replaceable =
            definition.is_some_and(|definition| self.is_gnu_extern_inline(definition));
        if (old.linkage, new.linkage) == (Linkage::External, Linkage::Internal) {
            if is_from_library
                || !is_replaceable && !self.report_static_after_external(earlier, decl)
            {
                return;
            }
        } else {
            new.linkage = old.linkage;
        }
        // A declaration without a calling convention takes the earlier one's.
        let mut ty = new_decl.ty;
        let mut function = *new_type;
        function.convention = new_type.convention.or(old_type.convention);
        function.register_parameters =
            new_type.register_parameters.or(old_type.register_parameters);
        if (function.convention, function.register_parameters)
            != (new_type.convention, new_type.register_parameters)
        {
            ty = self.types.function(function, &self.session.allocator);
        }
        let agrees = match (promoted, definition.map(|definition| self.decls[definition].kind)) {
            (Some(promoted), _) if old_type.has_prototype => {
                self.matches_old_style(old_type, promoted, new.parameters)
            }
            (_, Some(DeclKind::Function(defined)))
                if !old_type.has_prototype
                    && new_type.has_prototype
                    && !defined.parameters.is_empty() =>
            {
                let promoted = self.promoted_prototype(old_type, defined.parameters);
                self.compatible(promoted, ty)
            }
            _ => self.compatible(old_decl.ty, ty),
        };
        if old_type.has_prototype != new_type.has_prototype
            && promoted.is_none()
            && !old_decl.is_implicit
        {
            let (with, without) =
                if old_type.has_prototype { (old_type, new_decl) } else { (new_type, old_decl) };
            if !with.parameters.is_empty()
                && matches!(without.kind, DeclKind::Function(function) if function.parameters.is_empty())
            {
                self.report(EMPTY_LIST_CHANGES.with(without.location, &[&self.name_of(decl)]));
            }
        }
        if !agrees && is_from_library {
            return self.report(
                LIBRARY_MISMATCH
                    .with(new_decl.location, &[&self.name_of(decl), &self.spell(old_decl.ty)]),
            );
        }
        if !agrees {
            return self.reject_conflicting_type(earlier, decl);
        }
        if let Some(definition) = definition.filter(|_| new.body.is_some() && !is_replaceable) {
            return self.reject_redefinition(definition, decl);
        }
        self.decls[decl].ty = if old_type.has_prototype && !new_type.has_prototype {
            if new.body.is_none() {
                new.parameters = self.implicit_parameters(old_decl.ty, new_decl.location);
            }
            old_decl.ty
        } else {
            self.composite(ty, old_decl.ty)
        };
        if !old_decl.is_implicit {
            self.compare_array_parameters(old.parameters, new.parameters);
        }
        new.is_kernel |= old.is_kernel;
        self.decls[decl].kind = DeclKind::Function(new);
        self.link_redeclaration(earlier, decl);
    }

    /// GNU C lets a prototype give the unpromoted types of a K&R definition's parameters.
    fn matches_old_style(
        &self,
        prototype: &FunctionType<'a>,
        promoted: Type,
        parameters: &[DeclId],
    ) -> bool {
        let Some(promoted) = self.types.as_function(promoted) else { return false };
        if prototype.parameters.len() != parameters.len()
            || !self.compatible(prototype.result, promoted.result)
        {
            return false;
        }
        prototype.parameters.iter().zip(promoted.parameters).zip(parameters).all(
            |((&expected, &passed), &parameter)| {
                if self.compatible_parameters(expected, passed) {
                    return true;
                }
                let Decl { ty, location, .. } = self.decls[parameter];
                let is_unpromoted = self.compatible_parameters(expected, ty);
                if is_unpromoted {
                    self.report(
                        PROMOTED_PARAMETER
                            .with(location, &[&self.spell(passed), &self.spell(expected)]),
                    );
                }
                is_unpromoted
            },
        )
    }

    /// A GNU `extern inline` definition serves only for inlining, so another may follow it.
    fn is_gnu_extern_inline(&self, decl: DeclId) -> bool {
        let Decl { kind: DeclKind::Function(function), attributes, .. } = self.decls[decl] else {
            return false;
        };
        function.is_inline
            && function.storage_class == Some(StorageClass::Extern)
            && (self.language.gnu89_inline
                || attributes
                    .iter()
                    .any(|attribute| matches!(attribute.kind, AttributeKind::GNUInline)))
    }

    /// Adds an implicit file-scope declaration of a function, with parameters, and binds its name.
    pub(crate) fn declare_implicit_function(
        &mut self,
        name: Symbol,
        ty: Type,
        at: Location,
    ) -> DeclId {
        let decl = self.add_implicit_function(name, ty, at);
        self.scopes.bind_at_file_scope(name, decl);
        self.declarations.linked.entry(name).get_or_insert(decl);
        decl
    }

    fn add_implicit_function(&mut self, name: Symbol, ty: Type, at: Location) -> DeclId {
        let mut function = Function::default();
        function.storage_class = Some(StorageClass::Extern);
        function.linkage = Linkage::External;
        function.parameters = self.implicit_parameters(ty, at);
        let mut decl = Decl::new(DeclKind::Function(function), Some(name), at, at.into(), ty);
        decl.is_implicit = true;
        let decl = self.decls.add(decl);
        self.top_level.push(decl);
        decl
    }
}
