//! Type definitions (C23 6.7.9).

use rcfe_ast::{Decl, DeclId, DeclKind, Type, TypeKind};
use rcfe_base::{Location, Symbol, messages};
use rcfe_platform::Standard;

use super::declarator::Declared;
use super::specifiers::Specified;
use crate::Sema;

messages! {
    DIFFERENT_TYPE: Error "`{}` is defined again as another type: `{}`, where it was `{}`";
    REPEATED: Extension("typedef-redefinition") "defining the typedef `{}` again is an extension before C11";
    REPEATED_VARIABLY_MODIFIED: Error "`{}` has a variably modified type, so it cannot be defined again";
    VARIABLY_MODIFIED: Error "a typedef at file scope cannot have a variable length";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn declare_typedef(
        &mut self,
        specified: &Specified,
        declared: &mut Declared<'a>,
    ) -> DeclId {
        self.refuse_function_specifiers(specified);
        self.refuse_alignas(specified, "on a typedef");
        if self.at_file_scope() && self.types.is_variably_modified(declared.ty) {
            let folded = self.fold_variable_lengths(declared.ty, declared.location);
            declared.ty =
                folded.unwrap_or_else(|| self.reject_type(VARIABLY_MODIFIED.at(declared.location)));
        }
        let earlier = self.declared_in_this_scope(declared.name);
        let decl = self.add_declared(DeclKind::Typedef, declared);
        if let Some(earlier) = earlier.filter(|&earlier| self.can_redeclare(earlier, decl)) {
            self.redefine_typedef(earlier, decl);
        }
        self.attach_attributes(decl, &declared.attributes);
        self.check_shadowing(decl);
        self.bind_ordinary(decl);
        if let (Some(name), true) =
            (declared.name, declared.ty == specified.ty && specified.own_tag.is_some())
        {
            match self.types.kind(declared.ty) {
                TypeKind::Record(id) if self.types.record(id).name.is_none() => {
                    self.types.record_mut(id).typedef_name.get_or_insert(name);
                }
                TypeKind::Enum(id) if self.types.enumeration(id).name.is_none() => {
                    self.types.enumeration_mut(id).typedef_name.get_or_insert(name);
                }
                _ => {}
            }
        }
        decl
    }

    /// C23 6.7.1: a typedef name may be defined again as the same type.
    fn redefine_typedef(&mut self, earlier: DeclId, decl: DeclId) {
        let (old, Decl { ty, location, .. }) = (self.decls[earlier], self.decls[decl]);
        let diagnostic = if self.types.is_variably_modified(ty) {
            REPEATED_VARIABLY_MODIFIED.with(location, &[&self.name_of(decl)])
        } else if !self.types.same(old.ty, ty) {
            DIFFERENT_TYPE
                .with(location, &[&self.name_of(decl), &self.spell(ty), &self.spell(old.ty)])
        } else {
            self.decls[decl].previous = Some(earlier);
            if self.language.standard < Standard::C11
                && !self.language.microsoft
                && !old.is_implicit
                && !self.session.sources.borrow().is_in_system_header(old.location)
            {
                self.report(
                    self.with_earlier(REPEATED.with(location, &[&self.name_of(decl)]), earlier),
                );
            }
            return;
        };
        self.reject(decl, self.with_earlier(diagnostic, earlier));
    }

    /// The type that a use of a typedef name has.
    pub(crate) fn typedef_type(&mut self, decl: DeclId) -> Type {
        let (target, align) = (self.decls[decl].ty, self.requested_alignment(decl));
        self.types.intern(TypeKind::Typedef { decl, target, align })
    }

    /// Checks a use of a typedef name, and returns its type.
    pub(super) fn use_typedef(&mut self, decl: DeclId, at: Location) -> Type {
        if let Some(&ty) = self.declarations.simple_typedefs.get(&decl) {
            return ty;
        }
        let (is_retired, ty) = (self.check_availability(decl, at), self.typedef_type(decl));
        let is_simple = match self.types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::ExtVector { .. } | TypeKind::Record(_) => true,
            _ => self.types.is_arithmetic(ty),
        };
        // The index must hear of every use.
        if is_simple && !is_retired && self.log.is_none() {
            self.declarations.simple_typedefs.insert(decl, ty);
        }
        ty
    }

    /// The type of a typedef name whose further uses need no check.
    #[inline]
    pub(super) fn simple_typedef(&self, name: Symbol) -> Option<Type> {
        self.declarations.simple_typedefs.get(&self.scopes.ordinary(name)?).copied()
    }

    /// A typedef shares the fate of its tag, so a tag that is retired makes every typedef suspect.
    pub(crate) fn forget_simple_typedefs(&mut self) {
        self.declarations.simple_typedefs = Default::default();
    }
}
