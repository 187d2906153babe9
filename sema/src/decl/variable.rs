//! Objects: their storage (C23 6.2.4), their redeclarations, and tentative definitions (C23 6.9.3).

use rcfe_ast::{AddressSpace, ArraySize, Decl, DeclId, DeclKind, Expr, ExprKind, Linkage};
use rcfe_ast::{Qualifiers, StorageClass, Type, TypeKind, Variable};
use rcfe_base::messages;

use super::declarator::Declared;
use super::specifiers::Specified;
use crate::Sema;

messages! {
    AUTOMATIC_AT_FILE_SCOPE: Error "a variable at file scope cannot be `{}`";
    AUTOMATIC_THREAD_LOCAL: Error "a thread-local variable in a function must also be `static` or `extern`";
    AUTOMATIC_IN_ADDRESS_SPACE: Error "a variable with automatic storage cannot have an address space";
    VARIABLY_MODIFIED: Error "`{}` cannot have a variable length, because {}";
    EXTERNAL_AFTER_STATIC: Error "`{}` is declared without `static` after a declaration with it";
    THREAD_LOCAL_MISMATCH: Error "`{}` is thread-local in only one of its declarations";
    INCOMPLETE: Error "`{}` cannot be defined with the incomplete type `{}`";
    INCOMPLETE_STATIC: Pedantic("tentative-definition-incomplete-type") "the `static` variable `{}` has the type `{}`, which is still incomplete";
    ARRAY_WITHOUT_SIZE: Error "the array `{}` needs a size or an initializer";
    NEVER_COMPLETED: Error "`{}` has the type `{}`, which is never completed";
    ASSUMED_ONE_ELEMENT: Warning("tentative-definition-array") "the array `{}` is never given a size, so it has one element";
    INITIALIZED_LOCAL_EXTERN: Error "an `extern` declaration in a function cannot have an initializer";
    INITIALIZED_EXTERN: Warning("extern-initializer") "`{}` is `extern`, but its initializer makes this a definition";
    STATIC_IN_INLINE: Warning("static-local-in-inline") "each copy of an `inline` function may get its own `{}`";
    CONSTEXPR_WITHOUT_INITIALIZER: Error "the `constexpr` variable `{}` needs an initializer";
    CONSTANT_WITHOUT_VALUE: Warning("default-const-init-var-unsafe") "`{}` is `const` and has no initializer, so it can never get a value";
    NAMED_MAIN: Warning("main") "an external variable named `main` makes the program undefined";
    SIZELESS: Error "`{}` has no fixed size, so only an automatic variable can have that type";
    CONSTEXPR_TYPE: Error "a `constexpr` variable cannot have the type `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn declare_variable(
        &mut self,
        specified: &Specified,
        declared: &mut Declared<'a>,
        is_initialized: bool,
    ) -> DeclId {
        self.refuse_function_specifiers(specified);
        let mut variable = self.variable_storage(specified, declared);
        if variable.is_constexpr && !declared.ty.is_error() {
            declared.ty = declared.ty.qualified(Qualifiers::CONST);
            if !self.suits_constexpr(declared.ty) {
                declared.ty = self.reject_type(
                    CONSTEXPR_TYPE.with(declared.location, &[&self.spell(declared.ty)]),
                );
            }
        }
        if self.types.is_variably_modified(declared.ty) {
            declared.ty = self.variably_modified_variable(&variable, declared, is_initialized);
        }
        if variable.has_static_storage
            && matches!(self.types.kind(declared.ty), TypeKind::Sizeless(_))
        {
            let diagnostic = SIZELESS.with(declared.location, &[&self.spell(declared.ty)]);
            declared.ty = self.reject_type(diagnostic);
        }
        if self.language.is_opencl() {
            declared.ty = self.opencl_variable_type(declared.ty, &mut variable);
        } else if !variable.has_static_storage
            && self.types.address_space(declared.ty) != AddressSpace::Default
        {
            declared.ty = self.reject_type(AUTOMATIC_IN_ADDRESS_SPACE.at(declared.location));
        }
        let earlier = match variable.linkage {
            Linkage::None => self.declared_in_this_scope(declared.name),
            Linkage::Internal => self.earlier_linked(declared.name),
            _ => self
                .earlier_linked(declared.name)
                .or_else(|| self.function_behind_variable(declared)),
        };
        let decl = self.add_declared(DeclKind::Variable(variable), declared);
        if self.language.is_opencl() && !self.decls[decl].is_invalid {
            self.check_opencl_variable(decl, &variable, is_initialized);
        }
        if let Some(earlier) = earlier.filter(|&earlier| self.can_redeclare(earlier, decl)) {
            self.redeclare_variable(earlier, decl, variable);
        }
        self.attach_attributes(decl, &declared.attributes);
        self.check_asm_label(decl, declared);
        if let Some(earlier) = self.decls[decl].previous {
            self.check_alignas_agrees(
                specified,
                earlier,
                decl,
                variable.storage_class != Some(StorageClass::Extern) || is_initialized,
            );
        }
        if specified.alignas.is_some() {
            match variable.storage_class {
                Some(StorageClass::Register) => {
                    self.refuse_alignas(specified, "on a `register` variable")
                }
                _ => self.check_alignas_suffices(specified, decl),
            }
        }
        if variable.storage_class == Some(StorageClass::Static) && !variable.is_file_scope {
            self.check_static_in_inline(decl);
        }
        self.bind_entity(decl);
        decl
    }

    /// The function that the implementation has under an external variable's name (C23 7.1.3).
    fn function_behind_variable(&mut self, declared: &Declared<'a>) -> Option<DeclId> {
        let (name, at) = (declared.name?, declared.location);
        if self.bytes_of(name) == b"main" && !self.language.freestanding {
            self.report(NAMED_MAIN.at(at));
        }
        self.known_function(name, at, self.language.gnu)
    }

    fn variable_storage(&self, specified: &Specified, declared: &mut Declared<'a>) -> Variable<'a> {
        use StorageClass::{Auto, Extern, Register, Static};
        let mut variable = Variable::default();
        let class = specified.storage_class();
        variable.storage_class = class;
        variable.is_file_scope = self.at_file_scope();
        variable.is_constexpr = specified.constexpr.is_some();
        variable.has_static_storage =
            variable.is_file_scope || matches!(class, Some(Static | Extern));
        variable.linkage = match (class, variable.is_file_scope) {
            (Some(Extern), _) => Linkage::External,
            (_, false) => Linkage::None,
            _ if class == Some(Static) || variable.is_constexpr => Linkage::Internal,
            _ => Linkage::External,
        };
        // GNU's `register int r asm("r12");` reserves a register for the whole program.
        if let (Some(class @ (Auto | Register)), true) = (class, variable.is_file_scope)
            && !(class == Register && declared.asm_label.is_some())
        {
            self.report(AUTOMATIC_AT_FILE_SCOPE.with(declared.location, &[&class.spelling()]));
            declared.is_invalid = true;
        }
        match specified.thread_local {
            Some(at) if self.language.is_opencl() => self.refuse_opencl_thread_local(at),
            Some(at) if !variable.has_static_storage => self.report(AUTOMATIC_THREAD_LOCAL.at(at)),
            written => variable.is_thread_local = written.is_some(),
        }
        variable
    }

    /// C23 6.7.7.3: only an automatic object has a variable length, and only a local is variably modified.
    fn variably_modified_variable(
        &mut self,
        variable: &Variable<'a>,
        declared: &Declared<'a>,
        is_initialized: bool,
    ) -> Type {
        let (ty, at) = (declared.ty, declared.location);
        let is_array = self.types.is_variable_length(ty);
        let reason = match variable.linkage {
            _ if variable.is_file_scope => "it is at file scope",
            Linkage::External => "it is `extern`",
            _ if is_array && variable.has_static_storage => "it is `static`",
            _ if is_array && is_initialized => {
                return self.fold_variable_lengths(ty, at).unwrap_or(ty);
            }
            _ => return ty,
        };
        self.fold_variable_lengths(ty, at).unwrap_or_else(|| {
            let name = declared.name.map_or("", |name| self.session.name(name));
            self.reject_type(
                VARIABLY_MODIFIED.with(at, &[&name, &reason]).help("give it a constant size"),
            )
        })
    }

    fn redeclare_variable(&mut self, earlier: DeclId, decl: DeclId, mut new: Variable<'a>) {
        let Decl { kind: DeclKind::Variable(old), ty: old_type, .. } = self.decls[earlier] else {
            return;
        };
        let Decl { ty, location, name, .. } = self.decls[decl];
        if !self.compatible(old_type, ty) {
            return self.reject_conflicting_type(earlier, decl);
        }
        let message = match (old.linkage, new.linkage) {
            (Linkage::None, _) | (_, Linkage::None) => {
                return self.reject_redefinition(earlier, decl);
            }
            (Linkage::External, Linkage::Internal)
                if !self.report_static_after_external(earlier, decl) =>
            {
                return;
            }
            (Linkage::Internal, Linkage::External)
                if new.storage_class != Some(StorageClass::Extern) =>
            {
                Some(&EXTERNAL_AFTER_STATIC)
            }
            _ => (old.is_thread_local != new.is_thread_local).then_some(&THREAD_LOCAL_MISMATCH),
        };
        if let Some(message) = message {
            return self.reject(
                decl,
                self.with_earlier(message.with(location, &[&self.name_of(decl)]), earlier),
            );
        }
        new.linkage = old.linkage;
        self.decls[decl].kind = DeclKind::Variable(new);
        // C23 6.2.7: the type is a composite only with a declaration that is in sight.
        if let Some(visible) = name.and_then(|name| self.scopes.ordinary(name))
            && self.linkage_of(visible) != Linkage::None
            && self.compatible(self.decls[visible].ty, ty)
        {
            self.decls[decl].ty = self.composite(ty, self.decls[visible].ty);
        }
        self.link_redeclaration(earlier, decl);
    }

    /// C23 6.7.5: an inline definition with external linkage holds no modifiable static object.
    fn check_static_in_inline(&self, decl: DeclId) {
        if let Some(current) = &self.function
            && let DeclKind::Function(function) = self.decls[current.decl].kind
            && function.is_inline
            && function.storage_class.is_none()
            && function.linkage == Linkage::External
            && self.decls[current.decl].previous.is_none()
            && !self.language.gnu89_inline
            && !self.types.qualifiers(self.decls[decl].ty).contains(Qualifiers::CONST)
        {
            let diagnostic = STATIC_IN_INLINE.with(self.decls[decl].span, &[&self.name_of(decl)]);
            self.report(diagnostic.help("make the function `static inline`"));
        }
    }

    /// `is_typed` says that the initializer was already checked, to infer the type.
    pub(super) fn initialize_variable(
        &mut self,
        decl: DeclId,
        initializer: &'a mut Expr<'a>,
        is_typed: bool,
    ) {
        let Decl { kind: DeclKind::Variable(mut variable), ty, location, .. } = self.decls[decl]
        else {
            return;
        };
        if !self.decls[decl].is_invalid {
            if variable.storage_class == Some(StorageClass::Extern) && !variable.is_file_scope {
                self.reject(decl, INITIALIZED_LOCAL_EXTERN.at(location));
            } else if !self.types.is_array(ty) && !self.types.is_complete(ty) {
                self.reject_incomplete_variable(decl);
            } else if let Some(definition) = self.known_definition(decl) {
                self.reject_redefinition(definition, decl);
            } else if variable.storage_class == Some(StorageClass::Extern) {
                self.report(INITIALIZED_EXTERN.with(location, &[&self.name_of(decl)]));
            }
        }
        let errors = self.session.error_count();
        let target = if self.decls[decl].is_invalid { Type::ERROR } else { ty };
        if is_typed {
            self.assign_convert(initializer, target, crate::expr::Purpose::Initialization);
        } else {
            let completed = self.declarator_initializer(initializer, target, location);
            if completed.is_error() || !self.types.is_complete(completed) {
                self.decls[decl].is_invalid |= !self.types.is_complete(ty);
            } else if !target.is_error() {
                self.decls[decl].ty = completed;
            }
        }
        let is_sound = !target.is_error()
            && errors == self.session.error_count()
            && !matches!(initializer.kind, ExprKind::Recovery(_));
        let must_be_constant = is_sound && (variable.has_static_storage || variable.is_constexpr);
        if must_be_constant
            && self.require_constant_initializer(initializer)
            && variable.is_constexpr
        {
            self.check_constexpr_values(initializer);
        }
        self.finish_full_expr(initializer);
        self.decls[decl].span.last = initializer.span.last;
        variable.initializer = Some(initializer);
        self.decls[decl].kind = DeclKind::Variable(variable);
    }

    pub(super) fn check_uninitialized(&mut self, decl: DeclId) {
        let Decl { kind: DeclKind::Variable(variable), ty, location, is_invalid: false, .. } =
            self.decls[decl]
        else {
            return;
        };
        if variable.is_constexpr {
            return self.reject(
                decl,
                CONSTEXPR_WITHOUT_INITIALIZER.with(location, &[&self.name_of(decl)]),
            );
        }
        if !variable.has_static_storage
            && self.types.qualifiers(ty).contains(Qualifiers::CONST)
            && self.types.is_complete(ty)
        {
            self.report(CONSTANT_WITHOUT_VALUE.with(location, &[&self.name_of(decl)]));
        }
        if variable.storage_class == Some(StorageClass::Extern) || self.types.is_complete(ty) {
            return;
        }
        let is_array = self.types.is_array(ty);
        if !variable.is_file_scope && is_array {
            self.reject(decl, ARRAY_WITHOUT_SIZE.with(location, &[&self.name_of(decl)]));
        } else if !variable.is_file_scope || self.types.is_void(ty) {
            self.reject_incomplete_variable(decl);
        } else {
            if variable.linkage == Linkage::Internal && !is_array {
                self.report(
                    INCOMPLETE_STATIC.with(location, &[&self.name_of(decl), &self.spell(ty)]),
                );
            }
            self.declarations.tentative.push(decl);
        }
    }

    fn reject_incomplete_variable(&mut self, decl: DeclId) {
        let Decl { ty, location, .. } = self.decls[decl];
        let diagnostic = INCOMPLETE.with(location, &[&self.name_of(decl), &self.spell(ty)]);
        self.reject(decl, self.explain_incomplete(diagnostic, ty));
    }

    /// Completes tentative definitions, and reports what was never completed.
    pub(crate) fn finish_declarations(&mut self) {
        // After a missing header, the unit as a whole is unknown.
        self.session.diagnostics.borrow_mut().release_fatal();
        let mut seen = rustc_hash::FxHashSet::default();
        // The last tentative definition of an object acts as its definition.
        let mut acting = std::mem::take(&mut self.declarations.tentative);
        acting.reverse();
        acting.retain(|&decl| seen.insert(self.decls[decl].name));
        for decl in acting.into_iter().rev() {
            let Decl { ty, location, name, .. } = self.decls[decl];
            let latest = name.and_then(|name| self.scopes.ordinary(name)).unwrap_or(decl);
            if self.decls[latest].is_invalid || self.types.is_complete(self.decls[latest].ty) {
                continue;
            }
            if let Some((element, _)) = self.types.array(ty) {
                self.report(ASSUMED_ONE_ELEMENT.with(location, &[&self.name_of(decl)]));
                self.decls[decl].ty =
                    self.types.intern(TypeKind::Array { element, size: ArraySize::Constant(1) });
            } else {
                let diagnostic =
                    NEVER_COMPLETED.with(location, &[&self.name_of(decl), &self.spell(ty)]);
                self.reject(decl, self.explain_incomplete(diagnostic, ty));
            }
        }
        self.finish_layout_pragmas();
        self.finish_attribute_regions();
        self.finish_inheritance();
    }
}
