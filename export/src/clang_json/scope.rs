//! Clang names the type of an anonymous member by the records around it:
//! `union outer::(unnamed struct)::(anonymous at a.c:3:9)`.

use rcfe_ast::{DeclKind, RecordId, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

/// Records further out are not named, so that deep nesting doesn't need quadratic space.
const GREATEST_SCOPES: usize = 16;

#[derive(Default)]
pub(super) struct Scopes {
    /// For an untagged record, the one whose definition it stands in.
    parents: FxHashMap<RecordId, RecordId>,
    anonymous: FxHashSet<RecordId>,
}

impl Scopes {
    pub(super) fn new(tree: &Tree<'_>) -> Self {
        let mut scopes = Self::default();
        for (_, decl) in tree.decls.iter() {
            let DeclKind::Record { record: parent, members: Some(members) } = decl.kind else {
                continue;
            };
            for member in members.iter().map(|&id| &tree.decls[id]).filter(|it| it.name.is_none()) {
                match member.kind {
                    DeclKind::Record { record, .. } => _ = scopes.parents.insert(record, parent),
                    DeclKind::Field(_) => scopes.anonymous.extend(tree.types.as_record(member.ty)),
                    _ => {}
                }
            }
        }
        scopes
    }

    /// What stands before `(anonymous at`, if `record` is the type of an anonymous member.
    pub(super) fn prefix(&self, tree: &Tree<'_>, record: RecordId) -> Option<String> {
        self.anonymous.get(&record)?;
        let parents = std::iter::successors(self.parents.get(&record), |it| self.parents.get(it));
        Some(parents.take(GREATEST_SCOPES).fold(String::new(), |inner, id| {
            let parent = tree.types.record(*id);
            let sort = if self.anonymous.contains(id) { "anonymous" } else { "unnamed" };
            match parent.name.or(parent.typedef_name) {
                Some(name) => format!("{}::{inner}", tree.symbols.name(name)),
                None => format!("({sort} {})::{inner}", parent.kind.spelling()),
            }
        }))
    }
}
