//! What one unit knows about the name that is to change.

use rcfe_ast::{AttributeKind, DeclKind};
use rcfe_lexer::TokenKind as Lexed;
use rustc_hash::FxHashSet;

use super::Site;
use crate::identity::Anchor;
use crate::{EntityKind, Extent, Identity, Index, Origin, Role, TokenKind};

/// It borrows nothing, so a project's units need not be in memory together.
#[derive(Default)]
pub struct Survey {
    /// The occurrences of every entity that has the old name.
    pub(super) named: Vec<Named>,
    pub(super) skipped: Vec<Site>,
    pub(super) unresolved: Vec<Site>,
    pub(super) external_with_new_name: Option<Site>,
    /// A reason to refuse, if this unit has the entity.
    pub(super) obstacle: Option<String>,
    pub(super) has_errors: bool,
    files: Vec<std::path::PathBuf>,
}

pub(super) struct Named {
    pub(super) identity: Identity,
    pub(super) site: Site,
    pub(super) role: Role,
    pub(super) origin: Origin,
    pub(super) is_editable: bool,
    pub(super) is_kernel: bool,
}

impl Survey {
    pub fn new(index: Index<'_, '_>, target: &Identity, new_name: &str, has_errors: bool) -> Self {
        let files = index.files().filter_map(|(_, file)| file.path.clone()).collect();
        let obstacle = obstacle(index, target, new_name);
        let mut survey = Self { has_errors, obstacle, files, ..Self::default() };
        for (id, entity) in index.entities() {
            if entity.name == new_name && matches!(index.identity(id).anchor, Anchor::External(_)) {
                let site = index.references(id).next().map(|it| Site::new(index, it.extent));
                survey.external_with_new_name = site;
            }
            if entity.name != target.name() {
                continue;
            }
            let identity = index.identity(id);
            let kind = entity.decl.map(|decl| index.tree.decls[decl].kind);
            // A predefined macro's definition is in no log.
            let predefined = entity.declaration.filter(|it| index.file(it.file).path.is_none());
            let places = index.references(id).map(|it| (it.extent, it.role, it.origin));
            let places = places.chain(predefined.map(|it| (it, Role::Definition, Origin::Direct)));
            let mut places: Vec<_> = places.collect();
            places.dedup();
            survey.named.extend(places.into_iter().map(|(extent, role, origin)| Named {
                identity: identity.clone(),
                site: Site::new(index, extent),
                role,
                origin,
                is_editable: is_editable(index, extent.file),
                is_kernel: matches!(kind, Some(DeclKind::Function(it)) if it.is_kernel),
            }));
        }
        if !survey.named.is_empty() {
            survey.find_unresolved(index, target);
        }
        survey
    }

    /// Whether the unit reads a file.
    pub fn reads(&self, path: &std::path::Path) -> bool {
        self.files.iter().any(|file| file == path)
    }

    fn find_unresolved(&mut self, index: Index<'_, '_>, target: &Identity) {
        let local = index.find(target).next().filter(|&id| index.is_local(id));
        let function_at = |at: Extent| index.enclosing_function(at.file, at.start);
        let scope = local.and_then(|id| index.entity(id).declaration).map(function_at);
        // A macro's parameter is no use of anything else.
        let mut shadowed = Vec::new();
        for (id, entity) in index.entities().filter(|(_, it)| it.kind == EntityKind::Macro) {
            if let Some((name, definition)) = entity.declaration.zip(index.macro_definition(id))
                && definition.parameters.is_some_and(|it| it.contains(&target.name()))
            {
                shadowed.push(Extent { start: name.end, ..definition.body });
            }
        }
        let selections = index.recording.sema.selections.iter();
        let swizzles = selections.filter(|it| index.tree.types.is_vector(it.object));
        let swizzles: FxHashSet<_> =
            swizzles.filter_map(|it| Some(index.place_of_name(it.location)?.0)).collect();
        for (file, _) in index.files().filter(|&(file, _)| is_editable(index, file)) {
            let groups = index.skipped_groups(file);
            let mut previous: &[u8] = b"";
            for token in index.tokens(file).filter(|it| it.kind != TokenKind::Comment) {
                let (extent, text) = (token.extent, index.text(token.extent));
                let is_selected = matches!(std::mem::replace(&mut previous, text), b"." | b"->");
                if text != target.name().as_bytes()
                    || is_selected && !matches!(target.kind, EntityKind::Member | EntityKind::Macro)
                    || scope.is_some_and(|scope| scope != function_at(extent))
                    || index.occurrences_at(file, extent.start).next().is_some()
                    || shadowed.iter().any(|it| it.touches(file, extent.start))
                    || swizzles.contains(&extent)
                {
                    continue;
                }
                let group = groups.partition_point(|group| group.end <= extent.start);
                let is_skipped = groups.get(group).is_some_and(|it| it.start <= extent.start);
                let list = if is_skipped { &mut self.skipped } else { &mut self.unresolved };
                list.push(Site::new(index, extent));
            }
        }
    }
}

fn is_editable(index: Index<'_, '_>, file: crate::FileId) -> bool {
    index.file(file).path.is_some() && !index.file(file).is_system
}

fn obstacle(index: Index<'_, '_>, target: &Identity, new_name: &str) -> Option<String> {
    let mut pieces = rcfe_lexer::pieces(new_name.as_bytes(), &index.tree.language);
    if pieces.next() != Some((Some(Lexed::Identifier), 0..new_name.len())) {
        return Some(format!("`{}` is not an identifier", new_name.escape_debug()));
    }
    let name = target.name();
    let is_symbol = matches!(target.kind, EntityKind::Function | EntityKind::Variable);
    let attributes = index.tree.decls.iter().flat_map(|(_, decl)| decl.attributes);
    let mut aliases = attributes.filter(|it| {
        matches!(it.kind, AttributeKind::Alias(aliasee) | AttributeKind::IFunc(aliasee)
            if is_symbol && aliasee == name)
    });
    let site = Site::new(index, index.extent(aliases.next()?.span)?);
    Some(format!("the attribute at {site} names `{name}` in a string"))
}
