//! The names of declarations, each qualified by those that it is a member of.

use rcfe_ast::visit::{Flow, Node, Visitor};
use rcfe_ast::{Decl, DeclId, DeclKind, Tree};
use rustc_hash::FxHashMap;

use super::Writer;
use crate::json::Members;

/// Owners further out are not named, so that deep nesting doesn't need quadratic space.
const GREATEST_OWNERS: usize = 16;

/// For a field, an enumerator or a tag: the record, enumeration or function that it belongs to.
#[derive(Default)]
pub(super) struct Owners {
    of: FxHashMap<DeclId, DeclId>,
    function: Option<DeclId>,
}

impl<'a> Visitor<'a> for Owners {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        match (decl.kind, self.function) {
            (DeclKind::Function(_), None) => self.function = Some(id),
            (DeclKind::Record { .. } | DeclKind::Enum { .. }, Some(function)) => {
                self.of.insert(id, function);
            }
            _ => {}
        }
        Flow::Descend
    }

    fn leave(&mut self, node: Node<'a>) {
        self.function.take_if(|&mut function| matches!(node, Node::Decl(id) if id == function));
    }
}

impl Owners {
    pub(super) fn new(tree: &Tree<'_>) -> Self {
        let mut owners = Self::default();
        tree.walk(&mut owners);
        for (owner, decl) in tree.decls.iter() {
            if let DeclKind::Record { members: Some(members), .. }
            | DeclKind::Enum { enumerators: Some(members), .. } = decl.kind
            {
                // A tag with a name belongs to the scope around the record (C23 6.2.1).
                let members = members.iter().filter(|&&id| !is_named_tag(&tree.decls[id]));
                owners.of.extend(members.map(|&member| (member, owner)));
            }
        }
        owners
    }

    pub(super) fn of(&self, decl: DeclId) -> Option<DeclId> {
        self.of.get(&decl).copied()
    }
}

pub(super) fn is_named_tag(decl: &Decl<'_>) -> bool {
    decl.name.is_some() && matches!(decl.kind, DeclKind::Record { .. } | DeclKind::Enum { .. })
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn name(&self, decl: DeclId) -> &'a str {
        self.tree.decls[decl].name.map_or("", |name| self.tree.symbols.name(name))
    }

    pub(super) fn named_info<'j>(&self, json: &'j mut String, id: DeclId) -> &'j mut String {
        let name = match (self.tree.decls[id].kind, self.name(id)) {
            (DeclKind::Field(field), "") => format!("__anon_field_{}", field.index),
            (_, name) => name.to_owned(),
        };
        json.raw('{').string("name", &name).key("qual_name").raw('[');
        json.quoted(&self.made_up_name(id).unwrap_or(name));
        let owners = std::iter::successors(self.owners.of(id), |&it| self.owners.of(it));
        for owner in owners.take(GREATEST_OWNERS) {
            json.raw(',').quoted(self.made_up_name(owner).as_deref().unwrap_or(self.name(owner)));
        }
        json.raw("]}")
    }

    /// Infer tells records apart by name, so an untagged one has its typedef's, or one from its place.
    fn made_up_name(&self, id: DeclId) -> Option<String> {
        let (tree, decl) = (self.tree, &self.tree.decls[id]);
        let (keyword, typedef_name) = match decl.kind {
            _ if decl.name.is_some() => return None,
            DeclKind::Record { record, .. } => {
                let record = tree.types.record(record);
                (record.kind.spelling(), record.typedef_name)
            }
            DeclKind::Enum { enumeration, .. } => {
                ("enum", tree.types.enumeration(enumeration).typedef_name)
            }
            _ => return None,
        };
        let place = tree.sources.position(tree.sources.expansion_span(decl.location).first);
        Some(match (typedef_name, place) {
            (Some(name), _) => tree.symbols.name(name).to_owned(),
            (None, Some(at)) => {
                format!("anonymous_{keyword}_{}:{}:{}", at.file, at.line, at.column)
            }
            (None, None) => format!("anonymous_{keyword}"),
        })
    }
}
