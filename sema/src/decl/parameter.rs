//! Parameters: those of a prototype (C23 6.7.7.4), and those of a K&R definition (C17 6.9.1).

use rcfe_ast::syntax::{Declaration, Name, Parameter};
use rcfe_ast::{
    AddressSpace, ArraySize, BuiltinType, Decl, DeclId, DeclKind, Type, TypeKind, Variable,
};
use rcfe_base::{Location, Symbol, messages};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Context;
use super::declarator::Declared;
use super::specifiers::Specified;
use crate::Sema;
use crate::scope::{Namespace, ScopeKind};

messages! {
    VOID_NOT_ALONE: Error "`void` must be the only parameter";
    NAMED_VOID: Error "the parameter `{}` cannot have the type `void`";
    QUALIFIED_VOID: Error "a `void` that stands for no parameters cannot have a qualifier or a storage class";
    DUPLICATE_PARAMETER: Error "there is already a parameter named `{}`";
    PARAMETER_IN_ADDRESS_SPACE: Error "a parameter cannot be in an address space of its own";
    STORAGE_ONLY_HALF: Error "on this target a function cannot take or return `__fp16`";
    NOT_A_PARAMETER: Error "`{}` is not in the list of parameters";
    INITIALIZED_PARAMETER: Error "a parameter cannot have an initializer";
    NO_PARAMETER_DECLARED: Error "this declaration declares no parameter";
    INCOMPLETE_PARAMETER: Error "a parameter of a definition cannot have the incomplete type `{}`";
    UNNAMED_PARAMETER: Extension("c23-extensions") "a parameter without a name in a definition is an extension before C23";
    OTHER_BOUND: Off("array-parameter") "this parameter is written `{}`, but earlier `{}`";
    STAR_IN_DEFINITION: Error "`[*]` is not allowed in a function definition";
}

impl<'a> Sema<'_, 'a> {
    /// For a definition, also keeps what the prototype's scope declares for `open_function_scope`.
    pub(super) fn parameter_list(
        &mut self,
        parameters: &mut [Parameter<'a>],
        is_defined: bool,
        is_variadic: bool,
    ) -> &'a [DeclId] {
        self.scopes.open(ScopeKind::Prototype);
        let is_single = parameters.len() == 1 && !is_variadic;
        let mut decls = SmallVec::<[DeclId; 8]>::new();
        for parameter in parameters {
            let Parameter { specifiers, declarator, .. } = parameter;
            let mut specified = Specified::blank(specifiers);
            self.fill_specified(specifiers, Context::Parameter, &mut specified);
            let mut declared = Declared::blank(&specified, declarator);
            self.fill_declared(&specified, declarator, Context::Parameter, &mut declared);
            if declared.name.is_none() && self.types.is_void(declared.ty) {
                if is_single {
                    if !self.types.qualifiers(declared.ty).is_empty() || specified.storage.is_some()
                    {
                        self.report(QUALIFIED_VOID.at(declared.span));
                    }
                    continue;
                }
                declared.ty = self.reject_type(VOID_NOT_ALONE.at(declared.span));
            }
            decls.push(self.declare_parameter(&specified, &mut declared));
        }
        if is_defined {
            self.declarations.prototype_names.clear();
            self.declarations.prototype_names.extend(self.scopes.declared());
        }
        self.scopes.close();
        self.session.alloc_slice(decls.iter().copied())
    }

    fn declare_parameter(&mut self, specified: &Specified, declared: &mut Declared<'a>) -> DeclId {
        let at = declared.location;
        if let Some(name) = declared.name {
            if self.types.is_void(declared.ty) {
                declared.ty = self.reject_type(NAMED_VOID.with(at, &[&self.session.name(name)]));
            }
            if let Some(earlier) = self.scopes.current(Namespace::Ordinary, name) {
                let diagnostic = DUPLICATE_PARAMETER.with(at, &[&self.session.name(name)]);
                self.report(diagnostic.also(self.decls[earlier].location, "declared here first"));
                (declared.name, declared.is_invalid) = (None, true);
            }
        }
        let is_plain =
            self.types.is_pointer(declared.ty) || self.types.builtin_integer(declared.ty).is_some();
        if !is_plain
            || self.language.is_opencl()
            || self.types.address_space(declared.ty) != AddressSpace::Default
        {
            declared.ty = self.adjusted_parameter_type(declared);
        }
        let mut variable = Variable::default();
        variable.storage_class = specified.storage_class();
        variable.has_static_length = declared.has_static_length;
        let decl = self.add_declared(DeclKind::Parameter(variable), declared);
        self.attach_attributes(decl, &declared.attributes);
        self.bind_ordinary(decl);
        decl
    }

    /// C23 6.7.7.4: an array or a function becomes a pointer.
    #[inline(never)]
    fn adjusted_parameter_type(&mut self, declared: &Declared<'a>) -> Type {
        let (written, at) = (declared.ty, declared.location);
        let is_opencl = self.language.is_opencl();
        let space = self.types.address_space(written);
        let ty = if self.types.is_array(written) {
            // In OpenCL C an array parameter points into `private` memory, even with `generic` at hand.
            let original = if is_opencl {
                self.in_space_by_default(written, AddressSpace::Private)
            } else {
                written
            };
            let element = self.types.array(original).map_or(Type::ERROR, |(element, _)| element);
            let target = self.types.pointer_to(element).qualified(declared.bracket_qualifiers);
            self.types.intern(TypeKind::Decayed { original, target })
        } else if self.types.is_function(written) {
            if is_opencl {
                self.warn_about_function_parameter(at);
            }
            let target = self.types.pointer_to(written);
            self.types.intern(TypeKind::Decayed { original: written, target })
        } else if space != AddressSpace::Default && space != AddressSpace::Private {
            let diagnostic = PARAMETER_IN_ADDRESS_SPACE.at(at);
            self.reject_type(match is_opencl {
                true => diagnostic.help("parameters are `private`; an address space belongs on what a pointer points to, as in `global int *p`"),
                false => diagnostic,
            })
        } else if self.can_be_passed(written, at, false) {
            written
        } else {
            Type::ERROR
        };
        if is_opencl { self.in_space_by_default(ty, AddressSpace::Private) } else { ty }
    }

    /// Reports an error unless a function may take, or return, a value of this type.
    #[inline]
    pub(super) fn can_be_passed(&self, ty: Type, at: Location, is_result: bool) -> bool {
        if self.language.is_opencl() {
            return self.opencl_allows_passing(ty, at, is_result);
        }
        let is_refused =
            self.types.builtin(ty) == Some(BuiltinType::Half) && !self.types.target.passes_half;
        if is_refused {
            self.report(STORAGE_ONLY_HALF.at(at).help("pass a pointer to it, or use `_Float16`"));
        }
        !is_refused
    }

    /// The parameters of a K&R definition, in the order of their names.
    pub(super) fn identifier_parameters(
        &mut self,
        names: &[Name],
        declarations: &mut [Declaration<'a>],
    ) -> &'a [DeclId] {
        self.scopes.open(ScopeKind::Prototype);
        let mut listed = FxHashMap::<Symbol, Location>::default();
        for name in names {
            if let Some(first) = listed.insert(name.symbol, name.location) {
                let diagnostic =
                    DUPLICATE_PARAMETER.with(name.location, &[&self.session.name(name.symbol)]);
                self.report(diagnostic.also(first, "named here first"));
            }
        }
        for declaration in declarations {
            let specified = self.specifiers(declaration.specifiers, Context::Parameter);
            if declaration.declarators.is_empty() {
                self.report(NO_PARAMETER_DECLARED.at(declaration.span));
            }
            for item in declaration.declarators.iter_mut() {
                let mut declared =
                    self.declarator(&specified, &mut item.declarator, Context::Parameter);
                if let Some(name) = declared.name.filter(|name| !listed.contains_key(name)) {
                    self.report(
                        NOT_A_PARAMETER.with(declared.location, &[&self.session.name(name)]),
                    );
                }
                if let Some(initializer) = &item.initializer {
                    self.report(INITIALIZED_PARAMETER.at(initializer.span));
                }
                self.declare_parameter(&specified, &mut declared);
            }
        }
        let decls: SmallVec<[DeclId; 8]> =
            names.iter().map(|&name| self.listed_parameter(name)).collect();
        self.declarations.prototype_names.clear();
        self.declarations.prototype_names.extend(self.scopes.declared());
        self.scopes.close();
        self.session.alloc_slice(decls)
    }

    fn listed_parameter(&mut self, Name { symbol, location }: Name) -> DeclId {
        let declared = self.scopes.current(Namespace::Ordinary, symbol);
        declared.into_iter().for_each(|decl| self.log_use(location, decl));
        declared
            .filter(|&decl| matches!(self.decls[decl].kind, DeclKind::Parameter(_)))
            .unwrap_or_else(|| {
                self.report_implicit_int(Some(symbol), location);
                let kind = DeclKind::Parameter(Variable::default());
                let decl = self.decls.add(Decl::new(
                    kind,
                    Some(symbol),
                    location,
                    location.into(),
                    Type::INT,
                ));
                self.bind_ordinary(decl);
                decl
            })
    }

    /// Unnamed parameters for a function whose declarator has none, as when a typedef gives its type.
    pub(crate) fn implicit_parameters(&mut self, function: Type, at: Location) -> &'a [DeclId] {
        let types =
            self.types.as_function(function).map_or(&[][..], |function| function.parameters);
        self.session.alloc_slice(types.iter().map(|&ty| {
            let mut decl =
                Decl::new(DeclKind::Parameter(Variable::default()), None, at, at.into(), ty);
            decl.is_implicit = true;
            self.decls.add(decl)
        }))
    }

    /// Opens the scope of a body, which takes over what the definition's prototype declared.
    pub(super) fn open_function_scope(&mut self, parameters: &[DeclId]) {
        self.scopes.open(ScopeKind::Function);
        parameters.iter().for_each(|&parameter| self.check_shadowing(parameter));
        for (namespace, name, decl) in self.declarations.prototype_names.drain(..) {
            self.scopes.bind(namespace, name, decl);
        }
        for &parameter in parameters {
            let Decl { ty, location, name, is_invalid, is_implicit, .. } = self.decls[parameter];
            if is_invalid {
                continue;
            }
            if !self.types.is_complete(ty) {
                let diagnostic = INCOMPLETE_PARAMETER.with(location, &[&self.spell(ty)]);
                self.reject(parameter, self.explain_incomplete(diagnostic, ty));
            } else if self.has_star_length(ty) {
                self.report(STAR_IN_DEFINITION.at(location));
            } else if name.is_none() && !is_implicit && !self.language.is_c23() {
                self.report(UNNAMED_PARAMETER.at(location));
            }
        }
    }

    /// Two declarations of a function are compatible whatever their array parameters' sizes, but a
    /// reader takes those as promises.
    pub(super) fn compare_array_parameters(&self, earlier: &[DeclId], later: &[DeclId]) {
        let written = |parameter: DeclId| match self.types.written_kind(self.decls[parameter].ty) {
            TypeKind::Decayed { original, .. } => original,
            _ => self.decls[parameter].ty,
        };
        let bound = |parameter| match self.types.array(written(parameter)) {
            Some((_, size @ (ArraySize::Constant(_) | ArraySize::Incomplete))) => Some(size),
            _ => None,
        };
        for (&old, &new) in earlier.iter().zip(later) {
            if bound(old).zip(bound(new)).is_some_and(|(old, new)| old != new) {
                let diagnostic = OTHER_BOUND.with(
                    self.decls[new].location,
                    &[&self.spell(written(new)), &self.spell(written(old))],
                );
                self.report(diagnostic.also(self.decls[old].location, "the earlier declaration"));
            }
        }
    }

    fn has_star_length(&self, mut ty: Type) -> bool {
        if let TypeKind::Decayed { original, .. } = self.types.written_kind(ty) {
            ty = original;
        }
        loop {
            ty = match self.types.kind(ty) {
                TypeKind::Array { size: ArraySize::Star, .. } => return true,
                TypeKind::Array { element: part, .. } | TypeKind::Pointer(part) => part,
                _ => return false,
            };
        }
    }
}
