//! Where OpenCL C lets objects and types be declared (OpenCL C 6.7 and 6.11), and the address
//! spaces that it gives those that name none (OpenCL C 6.7.8).
//!
//! The rules for declarators and specifiers are called for every language, and do nothing in C.

use rcfe_ast::{AccessQualifier, AddressSpace, BuiltinType, Decl, DeclId, DeclKind, ImageKind};
use rcfe_ast::{Qualifiers, StorageClass, Type, TypeKind, Variable};
use rcfe_base::{Diagnostic, Location, Span, Symbol, messages};
use rcfe_platform::{Extension, OpenClVersion};

use crate::Sema;
use crate::scope::ScopeKind;

messages! {
    STORAGE_CLASS: Error "{} has no `{}` storage class";
    NEEDS_FEATURE: Error "`{}` needs `{}`, which this device does not support";
    DOUBLE_WITHOUT_PRAGMA: Pedantic("pedantic") "before OpenCL C 1.2, `double` needs `#pragma OPENCL EXTENSION cl_khr_fp64 : enable`";
    ACCESS_ON_OTHER_TYPE: Error "`{}` applies only to an image or a pipe";
    ACCESS_ALREADY_GIVEN: Error "`{}` is already `{}`";
    ACCESS_REPEATED: Warning("duplicate-decl-specifier") "`{}` is already `{}`";
    READ_WRITE_IMAGE: Error "an image cannot be `read_write` in {}";
    READ_WRITE_PIPE: Error "a pipe is either `read_only` or `write_only`";
    FUNCTION_POINTER: Error "OpenCL C has no pointers to functions";
    FUNCTION_PARAMETER: Extension "this parameter is a pointer to a function, which OpenCL C does not allow";
    PIPE_MEMBER: Extension "OpenCL C does not allow a pipe as a member";
    MISSING_QUALIFIER: Error "`{}` needs OpenCL C 2.0, or 3.0 with `{}`";
    BUILTIN_NAME: Error "`{}` is the name of a builtin function, so no variable at program scope can have it";
    POINTER_TO: Error "OpenCL C does not allow a pointer to `{}`";
    ARRAY_OF: Error "OpenCL C does not allow an array of `{}`";
    MEMBER_OF: Error "OpenCL C does not allow a member of the type `{}`";
    PASSING: Error "OpenCL C does not allow a function to {} `{}`";
    VARIABLE_LENGTH: Error "OpenCL C has no variable length arrays";
    VARIADIC: Error "OpenCL C has no variadic functions";
    BIT_FIELD: Error "OpenCL C has no bit-fields";
    ONLY_AS_PARAMETER: Error "only a parameter can have the type `{}`";
    NOT_AT_PROGRAM_SCOPE: Error "a variable at program scope cannot have the type `{}`";
    HALF_VARIABLE: Error "a variable can have the type `half` only with `cl_khr_fp16` enabled";
    EVENT_SPACE: Error "an `event_t` must be `private`";
    SAMPLER_SPACE: Error "a sampler cannot be `local` or `global`";
    MUTABLE_SAMPLER: Error "a sampler at program scope must be `const` or `constant`";
    STATIC_LOCAL: Error "in {}, a variable in a function cannot be `static`";
    STATIC_SPACE: Error "in {}, {} must be {}";
    AUTOMATIC_SPACE: Error "a variable in a function cannot be `{}`";
    OUTSIDE_KERNEL: Error "only a kernel can declare a `{}` variable";
    NESTED_IN_KERNEL: Error "a `{}` variable must be declared in the outermost block of its kernel";
    LOCAL_INITIALIZER: Error "a `local` variable cannot have an initializer";
    NEEDS_INITIALIZER: Error "{} needs an initializer";
    ATOMIC_INITIALIZER: Error "only a `global` atomic variable can have an initializer";
    EXTERN_BLOCK: Error "a block variable cannot be `extern`";
}

const ENABLE_HALF: &str = "add `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`, or use `float` with `vload_half` and `vstore_half`";

impl<'a> Sema<'_, 'a> {
    /// The language's name, for a message that states a rule of one version.
    pub(super) fn opencl_version_name(&self) -> String {
        self.language.opencl.map_or("C".into(), |version| format!("OpenCL C {version}"))
    }

    /// Whether a restriction holds at `at`, which an extension lifts once a pragma enables it.
    pub(super) fn is_restricted_without(&self, extension: Extension, at: Location) -> bool {
        self.language.is_opencl() && !self.is_extension_enabled(extension, at)
    }

    pub(crate) fn opencl_allows_storage_class(&self, class: StorageClass, at: Location) -> bool {
        let is_missing = matches!(class, StorageClass::Auto | StorageClass::Register)
            || self.language.opencl < Some(OpenClVersion::V1_2);
        let is_refused =
            is_missing && self.is_restricted_without(Extension::StorageClassSpecifiers, at);
        if is_refused {
            self.report(STORAGE_CLASS.with(at, &[&self.opencl_version_name(), &class.spelling()]));
        }
        !is_refused
    }

    pub(crate) fn refuse_opencl_thread_local(&self, at: Location) {
        self.report(STORAGE_CLASS.with(at, &[&self.opencl_version_name(), &"_Thread_local"]));
    }

    /// Applies `pipe` and an access qualifier to the specifiers' type, and checks that the device
    /// has that type. `is_image` says that an image is named by its keyword.
    pub(crate) fn opencl_specified_type(
        &mut self,
        mut ty: Type,
        is_image: bool,
        access: Option<(AccessQualifier, Location)>,
        pipe: Option<Location>,
        at: Location,
    ) -> Type {
        let chosen = access.map_or(AccessQualifier::ReadOnly, |(access, _)| access);
        match self.types.written_kind(ty) {
            TypeKind::Builtin(BuiltinType::Double | BuiltinType::LongDouble) => {
                let is_supported = self.require_feature(Extension::Fp64, ty, at);
                if is_supported
                    && self.language.opencl < Some(OpenClVersion::V1_2)
                    && !self.is_extension_enabled(Extension::Fp64, at)
                {
                    self.report(DOUBLE_WITHOUT_PRAGMA.at(at));
                }
            }
            TypeKind::Image(kind, _)
                if kind.spelling().contains("msaa")
                    && !self.require_feature(Extension::MsaaSharing, ty, at) =>
            {
                return Type::ERROR;
            }
            TypeKind::Image(kind, _) if is_image => {
                ty = self.types.intern(TypeKind::Image(kind, chosen))
            }
            _ => {}
        }
        if !self.language.has_int64() && self.is_spelled_as_int64(ty) {
            self.require_feature(Extension::EmbeddedInt64, ty, at);
        }
        let needs_images = matches!(
            self.types.kind(ty),
            TypeKind::Image(..) | TypeKind::Builtin(BuiltinType::Sampler)
        );
        if needs_images
            && (self.language.opencl < Some(OpenClVersion::V3_0)
                || self.require_feature(Extension::Images, ty, at))
            && self.types.kind(ty)
                == TypeKind::Image(ImageKind::Image3d, AccessQualifier::WriteOnly)
        {
            self.require_feature(Extension::ImageWrites3d, ty, at);
        }
        if pipe.is_some_and(|at| self.require_keyword_feature("pipe", Extension::Pipes, at)) {
            ty = self.types.intern(TypeKind::Pipe(ty, chosen));
        }
        if let Some((access, at)) = access {
            return self.check_access_qualifier(ty, access, at, is_image || pipe.is_some());
        }
        ty
    }

    /// `long`, `ulong` and their vectors, but not `size_t`, which a device has at any width.
    fn is_spelled_as_int64(&self, ty: Type) -> bool {
        match self.types.written_kind(ty) {
            TypeKind::Builtin(BuiltinType::Long | BuiltinType::UnsignedLong) => true,
            TypeKind::Typedef { decl, .. } => {
                self.decls[decl].is_implicit && self.name_of(decl).contains("long")
            }
            _ => false,
        }
    }

    fn require_feature(&self, feature: Extension, ty: Type, at: Location) -> bool {
        let is_supported = self.language.supports(feature);
        if !is_supported {
            let error = NEEDS_FEATURE.with(at, &[&self.spell(ty), &feature.name()]);
            self.report(self.for_lack_of(Some(feature), error));
        }
        is_supported
    }

    /// OpenCL C 6.8. A typedef has already settled the access of its type, unless `is_open`.
    fn check_access_qualifier(
        &self,
        ty: Type,
        access: AccessQualifier,
        at: Location,
        is_open: bool,
    ) -> Type {
        let diagnostic = match self.types.kind(ty) {
            TypeKind::Error => return ty,
            TypeKind::Image(_, settled) | TypeKind::Pipe(_, settled) if !is_open => {
                let message =
                    if settled == access { &ACCESS_REPEATED } else { &ACCESS_ALREADY_GIVEN };
                self.report(message.with(at, &[&self.spell(ty), &settled.spelling()]));
                return ty;
            }
            TypeKind::Image(_, AccessQualifier::ReadWrite)
                if !self.language.supports(Extension::ReadWriteImages) =>
            {
                READ_WRITE_IMAGE
                    .with(at, &[&self.opencl_version_name()])
                    .help("that needs OpenCL C 2.0, or 3.0 with `__opencl_c_read_write_images`")
            }
            TypeKind::Pipe(_, AccessQualifier::ReadWrite) => READ_WRITE_PIPE.at(at),
            TypeKind::Image(..) | TypeKind::Pipe(..) => return ty,
            _ => ACCESS_ON_OTHER_TYPE.with(at, &[&access.spelling()]),
        };
        self.reject_type(diagnostic)
    }

    /// `ty` in `space`, unless it names an address space or is a sampler, which has none.
    pub(crate) fn in_space_by_default(&self, ty: Type, space: AddressSpace) -> Type {
        match self.types.kind(ty) {
            TypeKind::Error | TypeKind::Builtin(BuiltinType::Sampler) => ty,
            _ if self.types.address_space(ty) != AddressSpace::Default => ty,
            _ => ty.qualified(Qualifiers::NONE.in_space(space)),
        }
    }

    /// Whether it is one of the handles that can be passed to a function but not stored.
    fn is_unstorable_handle(&self, ty: Type) -> bool {
        matches!(
            self.types.kind(ty),
            TypeKind::Image(..)
                | TypeKind::Pipe(..)
                | TypeKind::BlockPointer(_)
                | TypeKind::Builtin(BuiltinType::Sampler)
        )
    }

    /// What a pointer declared to `pointee` points to: `generic` memory if there is such, else `private`.
    pub(crate) fn opencl_pointee(&self, pointee: Type, at: Location, is_block: bool) -> Type {
        if !self.language.is_opencl() {
            return pointee;
        }
        if self.is_unstorable_handle(pointee) {
            return self.reject_type(POINTER_TO.with(at, &[&self.spell(pointee)]));
        }
        if !is_block
            && self.types.is_function(pointee)
            && self.is_restricted_without(Extension::FunctionPointers, at)
        {
            return self.reject_type(FUNCTION_POINTER.at(at));
        }
        let has_generic = self.language.supports(Extension::GenericAddressSpace);
        self.in_space_by_default(
            pointee,
            if has_generic { AddressSpace::Generic } else { AddressSpace::Private },
        )
    }

    pub(crate) fn warn_about_function_parameter(&self, at: Location) {
        if self.is_restricted_without(Extension::FunctionPointers, at) {
            self.report(FUNCTION_PARAMETER.at(at));
        }
    }

    /// Reports an error unless the device has the feature that the keyword `spelling` belongs to.
    pub(crate) fn require_keyword_feature(
        &self,
        spelling: &str,
        feature: Extension,
        at: Location,
    ) -> bool {
        let is_supported = self.language.supports(feature);
        if !is_supported {
            let error = MISSING_QUALIFIER.with(at, &[&spelling, &feature.name()]);
            self.report(self.for_lack_of(Some(feature), error));
        }
        is_supported
    }

    pub(crate) fn opencl_array_element(&self, element: Type, at: Location) -> Type {
        if self.language.is_opencl() && self.is_unstorable_handle(element) {
            return self.reject_type(ARRAY_OF.with(at, &[&self.spell(element)]));
        }
        element
    }

    pub(crate) fn refuse_opencl_variable_length(&self, size: Span, at: Location) -> Type {
        let diagnostic = VARIABLE_LENGTH.at(size).placed_at(at).label("not a constant");
        self.reject_type(
            diagnostic.help("give the size as a macro, or pass a `local` pointer from the host"),
        )
    }

    pub(crate) fn opencl_field_type(&self, ty: Type, at: Location) -> Type {
        if let TypeKind::Pipe(..) = self.types.kind(ty) {
            self.report(PIPE_MEMBER.at(at));
        } else if self.language.is_opencl()
            && (self.is_unstorable_handle(ty) || self.types.builtin(ty) == Some(BuiltinType::Event))
        {
            return self.reject_type(MEMBER_OF.with(at, &[&self.spell(ty)]));
        }
        ty
    }

    pub(crate) fn opencl_allows_bit_field(&self, at: Location) -> bool {
        let is_refused = self.is_restricted_without(Extension::BitFields, at);
        if is_refused {
            self.report(BIT_FIELD.at(at).help("use an integer member with shifts and masks"));
        }
        !is_refused
    }

    /// `printf` and the implementation's own functions are variadic in any case.
    pub(crate) fn opencl_allows_variadic(&self, name: Option<Symbol>, at: Location) -> bool {
        let is_refused = self.is_restricted_without(Extension::VariadicFunctions, at)
            && !name.map(|name| self.session.name(name)).is_some_and(|name| {
                name.starts_with("__")
                    || name == "printf" && self.language.opencl >= Some(OpenClVersion::V1_2)
            });
        if is_refused {
            self.report(VARIADIC.at(at));
        }
        !is_refused
    }

    pub(crate) fn opencl_allows_passing(&self, ty: Type, at: Location, is_result: bool) -> bool {
        let refuse =
            || PASSING.with(at, &[&if is_result { "return" } else { "take" }, &self.spell(ty)]);
        let diagnostic = match self.types.kind(ty) {
            TypeKind::Builtin(BuiltinType::Half)
                if self.is_restricted_without(Extension::Fp16, at) =>
            {
                refuse().help(ENABLE_HALF)
            }
            TypeKind::BlockPointer(_) => refuse(),
            _ if is_result && self.is_unstorable_handle(ty) => refuse(),
            _ => return true,
        };
        self.report(diagnostic);
        false
    }

    /// A variable is `private` by default, or `global` if it is static and there are such variables.
    pub(crate) fn opencl_variable_type(&self, ty: Type, variable: &mut Variable<'a>) -> Type {
        let is_global = variable.has_static_storage
            && self.language.supports(Extension::ProgramScopeGlobalVariables);
        variable.has_static_storage |= self.types.address_space(ty) == AddressSpace::Constant;
        match self.types.is_void(ty) {
            true => ty,
            false => self.in_space_by_default(
                ty,
                if is_global { AddressSpace::Global } else { AddressSpace::Private },
            ),
        }
    }

    pub(crate) fn check_opencl_variable(
        &mut self,
        decl: DeclId,
        variable: &Variable<'a>,
        is_initialized: bool,
    ) {
        let Decl { ty, location, name, .. } = self.decls[decl];
        if variable.is_file_scope
            && name.is_some_and(|name| {
                self.scopes.ordinary(name).is_none() && self.is_opencl_function(name)
            })
        {
            return self.reject(decl, BUILTIN_NAME.with(location, &[&self.name_of(decl)]));
        }
        let fault = self
            .variable_type_fault(ty, variable, location)
            .or_else(|| self.variable_space_fault(ty, variable, location))
            .or_else(|| self.variable_initializer_fault(ty, variable, is_initialized, location));
        if let Some(fault) = fault {
            self.reject(decl, fault);
        }
    }

    fn variable_type_fault(
        &self,
        ty: Type,
        variable: &Variable<'a>,
        at: Location,
    ) -> Option<Diagnostic> {
        use BuiltinType::{ClockEvent, Event, Half, ReserveId, Sampler};
        let space = self.types.address_space(ty);
        let is_extern = variable.storage_class == Some(StorageClass::Extern);
        let spelled = || self.spell(self.types.unqualified(ty));
        Some(match self.types.kind(ty) {
            TypeKind::Image(..) | TypeKind::Pipe(..) => ONLY_AS_PARAMETER.with(at, &[&spelled()]),
            TypeKind::Builtin(Event | ClockEvent | ReserveId)
                if variable.is_file_scope || is_extern =>
            {
                NOT_AT_PROGRAM_SCOPE.with(at, &[&spelled()])
            }
            TypeKind::Builtin(Event) if space != AddressSpace::Private => EVENT_SPACE.at(at),
            TypeKind::Builtin(Sampler)
                if matches!(space, AddressSpace::Local | AddressSpace::Global) =>
            {
                SAMPLER_SPACE.at(at)
            }
            TypeKind::Builtin(Sampler)
                if variable.is_file_scope
                    && space != AddressSpace::Constant
                    && !self.types.qualifiers(ty).contains(Qualifiers::CONST) =>
            {
                MUTABLE_SAMPLER.at(at)
            }
            TypeKind::BlockPointer(_) if is_extern => EXTERN_BLOCK.at(at),
            _ if self.types.builtin(self.types.innermost_element(ty)) == Some(Half)
                && self.is_restricted_without(Extension::Fp16, at) =>
            {
                HALF_VARIABLE.at(at).help(ENABLE_HALF)
            }
            _ => return None,
        })
    }

    fn variable_space_fault(
        &self,
        ty: Type,
        variable: &Variable<'a>,
        at: Location,
    ) -> Option<Diagnostic> {
        let space = self.types.address_space(ty);
        let what = match variable.storage_class {
            _ if variable.is_file_scope => "a variable at program scope",
            Some(StorageClass::Extern) => "an `extern` variable",
            Some(StorageClass::Static) => {
                if self.language.opencl == Some(OpenClVersion::V1_2)
                    && self.is_restricted_without(Extension::StorageClassSpecifiers, at)
                {
                    let diagnostic = STATIC_LOCAL.with(at, &[&self.opencl_version_name()]);
                    return Some(
                        diagnostic
                            .help("move it to program scope as `constant`, or use -cl-std=CL2.0"),
                    );
                }
                "a `static` variable"
            }
            _ => return self.automatic_space_fault(space, at),
        };
        let has_globals = self.language.supports(Extension::ProgramScopeGlobalVariables);
        if space == AddressSpace::Constant
            || space == AddressSpace::Global && has_globals
            || self.types.builtin(ty) == Some(BuiltinType::Sampler)
        {
            return None;
        }
        let (allowed, help) = match self.language.opencl {
            _ if has_globals => {
                ("`global` or `constant`", "declare it `global`, or `constant` if it never changes")
            }
            Some(OpenClVersion::V3_0 | OpenClVersion::V3_1) => (
                "`constant`",
                "declare it `constant`; `global` needs `__opencl_c_program_scope_global_variables`",
            ),
            _ => (
                "`constant`",
                "declare it `constant`, or use -cl-std=CL2.0 for one that is `global`",
            ),
        };
        let diagnostic =
            STATIC_SPACE.with(at, &[&self.opencl_version_name(), &what, &allowed]).help(help);
        Some(match self.types.is_pointer(self.types.innermost_element(ty)) {
            true => diagnostic.note("the address space of a pointer itself follows its `*`, as in `constant int *constant p`"),
            false => diagnostic,
        })
    }

    fn automatic_space_fault(&self, space: AddressSpace, at: Location) -> Option<Diagnostic> {
        let (name, way_out) =
            match space {
                AddressSpace::Private | AddressSpace::Default => return None,
                AddressSpace::Local => {
                    ("local", "declare it in the kernel and pass a `local` pointer to it")
                }
                AddressSpace::Constant => {
                    ("constant", "move it to program scope, or make it `const` instead")
                }
                _ => {
                    let name = match space {
                        AddressSpace::Global => "global",
                        AddressSpace::Generic => "generic",
                        _ => "address_space",
                    };
                    return Some(AUTOMATIC_SPACE.with(at, &[&name]).help(
                        "remove the qualifier, or make it a pointer into that address space",
                    ));
                }
            };
        match self.decls[self.function.as_ref()?.decl].kind {
            DeclKind::Function(function) if !function.is_kernel => {
                Some(OUTSIDE_KERNEL.with(at, &[&name]).help(way_out))
            }
            DeclKind::Function(_) if self.scopes.kind() != ScopeKind::Function => Some(
                NESTED_IN_KERNEL
                    .with(at, &[&name])
                    .help("move the declaration to the top of the kernel"),
            ),
            _ => None,
        }
    }

    fn variable_initializer_fault(
        &self,
        ty: Type,
        variable: &Variable<'a>,
        is_initialized: bool,
        at: Location,
    ) -> Option<Diagnostic> {
        Some(match (self.types.address_space(ty), self.types.kind(ty), is_initialized) {
            (AddressSpace::Local, _, true) => LOCAL_INITIALIZER
                .at(at)
                .help("assign to it in a statement, and follow that with a barrier"),
            (AddressSpace::Constant, _, false)
                if variable.storage_class != Some(StorageClass::Extern) =>
            {
                NEEDS_INITIALIZER.with(at, &[&"a `constant` variable"])
            }
            (_, TypeKind::BlockPointer(_), false) => {
                NEEDS_INITIALIZER.with(at, &[&"a block variable"])
            }
            (space, TypeKind::Atomic(_), true) if space != AddressSpace::Global => {
                ATOMIC_INITIALIZER.at(at).help("call `atomic_init`")
            }
            _ => return None,
        })
    }
}
