//! Tags (C23 6.7.3.4): which type `struct name` denotes, and where its declaration goes.

use rcfe_ast::syntax::Name;
use rcfe_ast::{Decl, DeclId, DeclKind, TagKind, Type, TypeKind};
use rcfe_base::{Location, Span, Symbol, messages};

use crate::Sema;
use crate::scope::{Namespace, ScopeKind};

messages! {
    WRONG_KIND: Error "`{}` is the tag of `{}`, so it cannot follow `{}`";
    REDEFINITION: Error "`{}` is already defined";
    NESTED_REDEFINITION: Error "`{}` is defined again inside its own definition";
    DIFFERENT_DEFINITION: Error "`{}` is defined again with other members";
    ONLY_IN_PROTOTYPE: Warning("visibility") "`{}` is declared in a parameter list, so it is not visible outside this function";
}

/// A tag whose braces are open.
pub(super) struct OpenTag {
    pub ty: Type,
    /// The depth of the scope that it stands in.
    pub depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TagUse {
    /// `struct tag`, which declares the tag only if none is visible.
    Reference,
    /// `struct tag;`
    Declaration,
    Definition,
}

pub(super) struct Tag {
    pub ty: Type,
    /// The declaration that this use makes, if any.
    pub decl: Option<DeclId>,
    /// The definition that this one repeats, as C23 allows if the two agree.
    pub repeats: Option<DeclId>,
}

impl Sema<'_, '_> {
    pub(super) fn resolve_tag(
        &mut self,
        kind: TagKind,
        name: Option<Name>,
        usage: TagUse,
        span: Span,
    ) -> Tag {
        let at = name.map_or(span.first, |name| name.location);
        let mut symbol = name.map(|name| name.symbol);
        let mut earlier = symbol.and_then(|symbol| match usage {
            TagUse::Reference => self.scopes.innermost(Namespace::Tag, symbol).or_else(|| {
                self.declare_intrinsic_tag(symbol);
                self.scopes.innermost(Namespace::Tag, symbol)
            }),
            _ => self.scopes.current(Namespace::Tag, symbol),
        });
        let (mut repeats, mut is_invalid) = (None, false);
        if let Some(found) = earlier {
            let ty = self.decls[found].ty;
            let defined = self
                .tag_declaration(ty)
                .filter(|&decl| usage == TagUse::Definition && self.is_tag_definition(decl));
            let fault =
                if self.tag_kind(ty) != kind {
                    Some(WRONG_KIND.with(
                        span.first,
                        &[&self.name_of(found), &self.spell(ty), &kind.spelling()],
                    ))
                } else if usage == TagUse::Definition && self.is_being_defined(ty) {
                    Some(NESTED_REDEFINITION.with(at, &[&self.spell(ty)]))
                } else if defined.is_some() && !self.language.is_c23() {
                    Some(REDEFINITION.with(at, &[&self.spell(ty)]))
                } else {
                    None
                };
            if let Some(fault) = fault {
                self.report(self.with_earlier(fault, defined.unwrap_or(found)));
                if usage != TagUse::Definition {
                    return Tag { ty, decl: None, repeats };
                }
                // The members are still checked, as those of a type without a tag.
                (earlier, symbol, is_invalid) = (None, None, true);
            } else if defined.is_some() {
                (earlier, repeats) = (None, defined);
            } else if usage == TagUse::Reference {
                let decl = self.tag_declaration(ty).unwrap_or(found);
                self.decls[decl].is_referenced = true;
                self.log_use(at, decl);
                if !self.decls[decl].attributes.is_empty() {
                    self.check_availability(decl, at);
                }
                return Tag { ty, decl: None, repeats };
            }
        }
        let ty = match (earlier, kind) {
            (Some(earlier), _) => self.decls[earlier].ty,
            (None, TagKind::Enum) => {
                let enumeration = self.types.add_enum(symbol);
                self.types.intern(TypeKind::Enum(enumeration))
            }
            (None, _) => {
                let record = self.types.add_record(kind, symbol);
                self.types.record_mut(record).is_invalid = is_invalid;
                self.types.intern(TypeKind::Record(record))
            }
        };
        let decl = self.add_tag_declaration(ty, symbol, at, span);
        self.decls[decl].previous = earlier;
        if let Some(symbol) = symbol {
            self.scopes.bind(Namespace::Tag, symbol, decl);
            if self.scopes.kind() == ScopeKind::Prototype && earlier.is_none() {
                self.report(
                    ONLY_IN_PROTOTYPE
                        .with(at, &[&self.spell(ty)])
                        .help("declare it before the function"),
                );
            }
        }
        Tag { ty, decl: Some(decl), repeats }
    }

    fn add_tag_declaration(
        &mut self,
        ty: Type,
        name: Option<Symbol>,
        at: Location,
        span: Span,
    ) -> DeclId {
        let kind = match self.types.kind(ty) {
            TypeKind::Record(record) => DeclKind::Record { record, members: None },
            TypeKind::Enum(enumeration) => DeclKind::Enum { enumeration, enumerators: None },
            _ => DeclKind::Empty,
        };
        let decl = self.decls.add(Decl::new(kind, name, at, span, ty));
        if !self.tag_declaration(ty).is_some_and(|decl| self.is_tag_definition(decl))
            && !self.is_being_defined(ty)
        {
            match self.types.kind(ty) {
                TypeKind::Record(record) => self.types.record_mut(record).decl = Some(decl),
                TypeKind::Enum(enumeration) => {
                    self.types.enumeration_mut(enumeration).decl = Some(decl)
                }
                _ => {}
            }
        }
        // In a block the declaration statement lists its own tag, and no list holds the others.
        let enclosing =
            self.declarations.open_tags.last().filter(|open| open.depth == self.scopes.depth());
        if enclosing.is_some_and(|open| self.types.as_record(open.ty).is_some()) {
            self.declarations.open_members.push(decl);
        } else if self.at_file_scope() {
            self.top_level.push(decl);
        }
        decl
    }

    /// Ends a definition, and returns the type that the specifier denotes.
    pub(super) fn finish_tag(&mut self, tag: &Tag) -> Type {
        let (Some(decl), Some(first)) = (tag.decl, tag.repeats) else { return tag.ty };
        let ty = self.decls[first].ty;
        if !self.compatible(ty, tag.ty) {
            let diagnostic =
                DIFFERENT_DEFINITION.with(self.decls[decl].location, &[&self.spell(ty)]);
            self.report(self.with_earlier(diagnostic, first));
        }
        if let Some(name) = self.decls[first].name {
            self.scopes.bind(Namespace::Tag, name, first);
        }
        ty
    }

    fn is_tag_definition(&self, decl: DeclId) -> bool {
        matches!(
            self.decls[decl].kind,
            DeclKind::Record { members: Some(_), .. } | DeclKind::Enum { enumerators: Some(_), .. }
        )
    }

    pub(super) fn is_being_defined(&self, ty: Type) -> bool {
        self.declarations.open_tags.iter().any(|open| self.types.same_unqualified(open.ty, ty))
    }

    /// The definition of a record or an enumeration, or else its latest declaration.
    pub(super) fn tag_declaration(&self, ty: Type) -> Option<DeclId> {
        match self.types.kind(ty) {
            TypeKind::Record(record) => self.types.record(record).decl,
            TypeKind::Enum(enumeration) => self.types.enumeration(enumeration).decl,
            _ => None,
        }
    }

    pub(super) fn tag_kind(&self, ty: Type) -> TagKind {
        self.types.as_record(ty).map_or(TagKind::Enum, |record| self.types.record(record).kind)
    }
}
