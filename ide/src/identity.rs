//! What makes an entity of one unit the same as an entity of another.

use std::path::PathBuf;

use rcfe_ast::{AttributeKind, DeclKind, Linkage, Speller};
use rcfe_base::Location;

use crate::{EntityId, EntityKind, FileId, Index};

/// An entity's identity across units, for as long as their files don't change. It borrows nothing.
///
/// A function or object with external linkage is known by its name, as the linker knows it, and so
/// is a tag that a header declares at file scope. Anything else is known by the place of its first
/// declaration.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub(crate) name: String,
    pub(crate) kind: EntityKind,
    pub(crate) anchor: Anchor,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    /// With the type of an overloadable function.
    External(Option<String>),
    /// A builtin, or a tag that units share.
    Name,
    /// Where the name is spelled, and where the macro that holds it is used.
    Place([(PathBuf, u32); 2]),
}

impl Identity {
    /// The entity's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Index<'_, '_> {
    /// The identity that an entity has in every unit.
    pub fn identity(self, id: EntityId) -> Identity {
        let entity = self.entity(id);
        let anchor = self.anchor(id).unwrap_or(Anchor::Name);
        Identity { name: entity.name.into(), kind: entity.kind, anchor }
    }

    /// This unit's entities with an identity. A file that is included twice may declare two.
    pub fn find(self, identity: &Identity) -> impl Iterator<Item = EntityId> {
        let named = self.entities().filter(|(_, entity)| entity.name == identity.name);
        named.map(|(id, _)| id).filter(move |&id| self.identity(id) == *identity)
    }

    fn anchor(self, id: EntityId) -> Option<Anchor> {
        let (entity, sources) = (self.entity(id), &self.tree.sources);
        if let Some(decl) = entity.decl.map(|decl| &self.tree.decls[decl]) {
            let is_external = match decl.kind {
                DeclKind::Function(function) => function.linkage == Linkage::External,
                DeclKind::Variable(variable) => variable.linkage == Linkage::External,
                _ => false,
            };
            if is_external {
                let is_overloaded = !decl.is_implicit
                    && decl
                        .attributes
                        .iter()
                        .any(|it| matches!(it.kind, AttributeKind::Overloadable));
                let ty = || Speller::for_tree(self.tree).user(self.tree.types.canonical(decl.ty));
                return Some(Anchor::External(is_overloaded.then(ty)));
            }
        }
        let is_in_header = entity.declaration?.file != FileId::MAIN || self.tree.language.is_header;
        let is_tag =
            matches!(entity.kind, EntityKind::Struct | EntityKind::Union | EntityKind::Enum);
        if is_tag && is_in_header && !self.is_local(id) {
            return None;
        }
        let place = |at: Location| {
            let (file, offset) = self.offset(at)?;
            Some((self.file(file).path.clone()?, offset))
        };
        let used = place(sources.expansion_span(entity.location).first)?;
        let spelled = place(sources.spelling_location(entity.location)).unwrap_or(used.clone());
        Some(Anchor::Place([spelled, used]))
    }
}
