//! Linkage (C23 6.2.2), and what two declarations of one name may say (C23 6.7.1).

use rcfe_ast::{DeclId, DeclKind, Linkage};
use rcfe_base::{Diagnostic, Symbol, messages};

use crate::Sema;
use crate::scope::Namespace;

messages! {
    DIFFERENT_KIND: Error "`{}` is already declared as {}";
    REDEFINITION: Error "`{}` is already defined";
    CONFLICTING_TYPE: Error "`{}` is declared again with another type: `{}`, where it was `{}`";
    STATIC_AFTER_EXTERNAL: Error "`{}` is declared `static` after a declaration that is not";
    STATIC_AFTER_EXTERNAL_MICROSOFT: Pedantic("microsoft-redeclare-static") "declaring `{}` `static` after a declaration that is not is a Microsoft extension";
}

impl Sema<'_, '_> {
    /// The declaration that `name` already has in the current scope.
    pub(super) fn declared_in_this_scope(&mut self, name: Option<Symbol>) -> Option<DeclId> {
        match self.at_file_scope() {
            true => self.lookup(name?),
            false => self.scopes.current(Namespace::Ordinary, name?),
        }
    }

    /// What a declaration with linkage must agree with: the one in the current scope, or else the
    /// latest with linkage, even if that is out of sight.
    pub(super) fn earlier_linked(&mut self, name: Option<Symbol>) -> Option<DeclId> {
        let in_scope = self.declared_in_this_scope(name);
        let linked = self.declarations.linked.get(name?);
        match in_scope {
            Some(decl) if self.linkage_of(decl) == Linkage::None => in_scope,
            _ => linked.or(in_scope),
        }
    }

    /// The function that a name, which is not in scope, has stood for in some block.
    pub(crate) fn function_of_closed_block(&self, name: Symbol) -> Option<DeclId> {
        let is_function = |&decl: &DeclId| matches!(self.decls[decl].kind, DeclKind::Function(_));
        self.declarations.linked.get(name).filter(is_function)
    }

    pub(crate) fn linkage_of(&self, decl: DeclId) -> Linkage {
        match self.decls[decl].kind {
            DeclKind::Variable(variable) => variable.linkage,
            DeclKind::Function(function) => function.linkage,
            _ => Linkage::None,
        }
    }

    /// Whether the two are valid and declare the same sort of thing; reports it if the sorts differ.
    pub(super) fn can_redeclare(&mut self, earlier: DeclId, decl: DeclId) -> bool {
        if self.decls[decl].is_invalid || self.decls[earlier].is_invalid {
            return false;
        }
        let sort = |decl: DeclId| match self.decls[decl].kind {
            DeclKind::Typedef => "a type",
            DeclKind::Function(_) => "a function",
            DeclKind::Enumerator { .. } => "an enumeration constant",
            DeclKind::Parameter(_) => "a parameter",
            _ => "a variable",
        };
        if std::mem::discriminant(&self.decls[earlier].kind)
            == std::mem::discriminant(&self.decls[decl].kind)
        {
            return true;
        }
        let diagnostic =
            DIFFERENT_KIND.with(self.decls[decl].location, &[&self.name_of(decl), &sort(earlier)]);
        self.reject(decl, self.with_earlier(diagnostic, earlier));
        false
    }

    /// Records that `decl` declares the entity of `earlier` again.
    pub(super) fn link_redeclaration(&mut self, earlier: DeclId, decl: DeclId) {
        self.decls[decl].previous = Some(earlier);
        if let Some(definition) = self.known_definition(earlier) {
            self.declarations.definitions.insert(decl, definition);
        }
    }

    /// The declaration with a body or an initializer among `decl` and those before it.
    pub(crate) fn known_definition(&self, decl: DeclId) -> Option<DeclId> {
        match self.decls[decl].kind {
            DeclKind::Variable(variable) if variable.initializer.is_some() => Some(decl),
            DeclKind::Function(function) if function.body.is_some() => Some(decl),
            _ => self.declarations.definitions.get(&decl).copied(),
        }
    }

    /// Binds a variable or a function, and remembers it for later declarations if it has linkage.
    pub(super) fn bind_entity(&mut self, decl: DeclId) {
        self.check_shadowing(decl);
        self.bind_ordinary(decl);
        if let Some(name) = self.decls[decl].name
            && self.linkage_of(decl) != Linkage::None
            && !self.decls[decl].is_invalid
        {
            *self.declarations.linked.entry(name) = Some(decl);
        }
    }

    #[cold]
    pub(super) fn with_earlier(&self, diagnostic: Diagnostic, earlier: DeclId) -> Diagnostic {
        match &self.decls[earlier] {
            decl if decl.location.is_none()
                || decl.is_implicit && !matches!(decl.kind, DeclKind::Function(_)) =>
            {
                diagnostic.note(format!("`{}` is predeclared", self.name_of(earlier)))
            }
            decl if decl.is_implicit => {
                diagnostic.also(decl.location, "implicitly declared by this call")
            }
            decl => diagnostic.also(decl.location, "the earlier declaration"),
        }
    }

    #[cold]
    pub(super) fn reject_redefinition(&mut self, earlier: DeclId, decl: DeclId) {
        let diagnostic = REDEFINITION.with(self.decls[decl].location, &[&self.name_of(decl)]);
        self.reject(decl, self.with_earlier(diagnostic, earlier));
    }

    #[cold]
    pub(crate) fn reject_conflicting_type(&mut self, earlier: DeclId, decl: DeclId) {
        let (new, old) = (self.spell(self.decls[decl].ty), self.spell(self.decls[earlier].ty));
        let diagnostic =
            CONFLICTING_TYPE.with(self.decls[decl].location, &[&self.name_of(decl), &new, &old]);
        self.reject(decl, self.with_earlier(diagnostic, earlier));
    }

    /// C23 6.2.2: a name cannot have both linkages. False after an error.
    #[cold]
    pub(super) fn report_static_after_external(&mut self, earlier: DeclId, decl: DeclId) -> bool {
        let is_allowed = self.language.microsoft;
        let message =
            if is_allowed { &STATIC_AFTER_EXTERNAL_MICROSOFT } else { &STATIC_AFTER_EXTERNAL };
        let diagnostic = message.with(self.decls[decl].location, &[&self.name_of(decl)]);
        self.report(self.with_earlier(diagnostic, earlier));
        self.decls[decl].is_invalid |= !is_allowed;
        is_allowed
    }
}
