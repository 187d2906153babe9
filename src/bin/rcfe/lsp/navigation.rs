//! Definitions, references and symbols.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use lsp_types::{
    DocumentHighlight, DocumentHighlightParams, DocumentSymbol, DocumentSymbolParams,
    DocumentSymbolResponse, GotoDefinitionParams, GotoDefinitionResponse, Location, Position,
    Range, ReferenceParams, SymbolInformation, SymbolKind, TextDocumentPositionParams,
};
use rcfe::index::{EntityId, EntityKind, Extent, FileId, Identity, Index, OutlineItem, Role};

use super::workspace::{self, Cursor};
use super::{Answer, Server};

/// An entity that the cursor is on, apart from its unit.
pub struct Subject {
    pub identity: Identity,
    /// The main file of that unit.
    pub root: PathBuf,
    /// No unit with another main file can have the entity.
    pub is_private: bool,
}

impl Cursor<'_, '_, '_> {
    /// What the name at the cursor refers to. In a macro that may be several things.
    pub fn entities(&self) -> Vec<EntityId> {
        let all = self.index.occurrences_at(self.file, self.offset).map(|it| it.entity);
        BTreeSet::from_iter(all).into_iter().collect()
    }

    pub fn subject(&self, entity: EntityId) -> Subject {
        let declaration = self.index.entity(entity).declaration;
        let is_private = self.index.is_local(entity)
            && super::flags::is_source(self.root)
            && declaration.is_some_and(|it| it.file == FileId::MAIN);
        Subject { identity: self.index.identity(entity), root: self.root.into(), is_private }
    }

    fn is_on(&self, extent: Extent) -> bool {
        extent.touches(self.file, self.offset)
    }

    /// The header that the `#include` at the cursor names.
    fn included_file(&self) -> Option<Location> {
        let include = self.index.includes().find(|it| self.is_on(it.extent))?;
        let uri = self.workspace.uri(self.index.file(include.file?).path.as_ref()?)?;
        Some(Location::new(uri, Range::default()))
    }
}

impl Server {
    /// From a definition this goes to the first declaration.
    pub(super) fn definition(
        &mut self,
        params: GotoDefinitionParams,
    ) -> Answer<Option<GotoDefinitionResponse>> {
        let answer = self.workspace.at_name(&params.text_document_position_params, |at| {
            let entities = at.entities();
            let targets = entities.iter().filter_map(|&id| {
                let entity = at.index.entity(id);
                entity.definition.filter(|&it| !at.is_on(it)).or(entity.declaration)
            });
            let mut found: Vec<_> = targets.filter_map(|it| at.location(it)).collect();
            found.extend(entities.is_empty().then(|| at.included_file()).flatten());
            let is_elsewhere = |&&id: &&EntityId| {
                let entity = at.index.entity(id);
                entity.definition.is_none()
                    && entity.declaration.is_some_and(|it| !at.index.file(it.file).is_system)
            };
            let elsewhere = entities.iter().find(is_elsewhere).map(|&id| at.subject(id));
            (!found.is_empty()).then_some((found, elsewhere))
        })?;
        let (mut found, elsewhere) = answer.unwrap_or_default();
        if let Some(Subject { identity, root, .. }) = elsewhere {
            let mut roots = self.project_units(&root).unwrap_or_default();
            // A definition is nearly always in a main file, and reading that is quicker than checking it.
            roots.retain(|it| {
                self.workspace.documents.contains_key(it)
                    || workspace::mentions(it, identity.name().as_bytes())
            });
            let roots = self.apart_from(roots, &root);
            let defined = self.search(roots, &identity, |index, id| {
                Vec::from_iter(index.entity(id).definition)
            })?;
            if !defined.is_empty() {
                found = self.locations(defined);
            }
        }
        Ok(Some(GotoDefinitionResponse::Array(distinct(found))))
    }

    pub(super) fn declaration(
        &mut self,
        params: GotoDefinitionParams,
    ) -> Answer<Option<GotoDefinitionResponse>> {
        self.workspace.at(&params.text_document_position_params, |at| {
            let declared =
                at.entities().into_iter().filter_map(|id| at.index.entity(id).declaration);
            let found = declared.filter_map(|it| at.location(it)).collect();
            Some(GotoDefinitionResponse::Array(distinct(found)))
        })
    }

    pub(super) fn references(&mut self, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
        let select = |index: Index<'_, '_>, entity| {
            // A K&R parameter is listed once, where it gets its type.
            let is_parameter = index.entity(entity).kind == EntityKind::Parameter;
            let all =
                index.references(entity).filter(|it| !is_parameter || it.role != Role::Declaration);
            let wanted =
                all.filter(|it| params.context.include_declaration || it.role == Role::Use);
            let mut extents: Vec<_> = wanted.map(|it| it.extent).collect();
            extents.dedup();
            extents
        };
        let (mut found, subjects) = self.workspace.at(&params.text_document_position, |at| {
            let entities = at.entities();
            let extents = entities.iter().flat_map(|&entity| select(at.index, entity));
            let found: Vec<_> = extents.filter_map(|it| at.location(it)).collect();
            (found, Vec::from_iter(entities.iter().map(|&entity| at.subject(entity))))
        })?;
        for subject in subjects {
            let roots = self.units_for(&subject).unwrap_or_default();
            let roots = self.apart_from(roots, &subject.root);
            let elsewhere = self.search(roots, &subject.identity, select)?;
            found.extend(self.locations(elsewhere));
        }
        Ok(Some(distinct(found)))
    }

    pub(super) fn units_for(&mut self, subject: &Subject) -> Answer<BTreeSet<PathBuf>> {
        match subject.is_private {
            true => Ok([subject.root.clone()].into()),
            false => self.project_units(&subject.root),
        }
    }

    /// Leaves out a unit that has answered already, unless it has other configurations.
    fn apart_from(&mut self, mut roots: BTreeSet<PathBuf>, answered: &Path) -> BTreeSet<PathBuf> {
        if self.configurations(answered).unwrap_or_default().len() <= 1 {
            roots.remove(answered);
        }
        roots
    }

    fn locations(&self, found: Vec<super::search::Found>) -> Vec<Location> {
        let locate =
            |(path, range): (PathBuf, _)| Some(Location::new(self.workspace.uri(&path)?, range));
        found.into_iter().filter_map(locate).collect()
    }

    pub(super) fn highlights(
        &mut self,
        params: DocumentHighlightParams,
    ) -> Answer<Option<Vec<DocumentHighlight>>> {
        self.workspace.at(&params.text_document_position_params, |at| {
            let all = at.entities().into_iter().flat_map(|entity| at.index.references(entity));
            let here: BTreeSet<_> =
                all.map(|it| it.extent).filter(|it| it.file == at.file).collect();
            let highlight = |extent| DocumentHighlight { range: at.range(extent), kind: None };
            Some(here.into_iter().map(highlight).collect())
        })
    }

    pub(super) fn document_symbols(
        &mut self,
        params: DocumentSymbolParams,
    ) -> Answer<Option<DocumentSymbolResponse>> {
        let uri = params.text_document.uri.clone();
        let start = TextDocumentPositionParams::new(params.text_document, Position::default());
        let nested = self.workspace.at(&start, |at| symbols(&at, at.index.outline(at.file)))?;
        if self.nests_symbols {
            return Ok(Some(nested.into()));
        }
        let (mut flat, mut pending) = (Vec::new(), vec![(None, nested)]);
        while let Some((container, symbols)) = pending.pop() {
            for DocumentSymbol { name, kind, range, children, .. } in symbols {
                pending.extend(children.map(|children| (Some(name.clone()), children)));
                let (location, container_name) =
                    (Location::new(uri.clone(), range), container.clone());
                #[expect(deprecated, reason = "the field must be named")]
                flat.push(SymbolInformation {
                    name,
                    kind,
                    location,
                    container_name,
                    tags: None,
                    deprecated: None,
                });
            }
        }
        flat.sort_by_key(|symbol| symbol.location.range.start);
        Ok(Some(flat.into()))
    }
}

fn distinct(mut locations: Vec<Location>) -> Vec<Location> {
    locations.sort_by(|a, b| (a.uri.as_str(), a.range.start).cmp(&(b.uri.as_str(), b.range.start)));
    locations.dedup();
    locations
}

fn symbols(at: &Cursor<'_, '_, '_>, items: Vec<OutlineItem>) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the field must be named")]
    let symbol = |item: OutlineItem| DocumentSymbol {
        name: item.name,
        detail: Some(item.detail).filter(|it| !it.is_empty()),
        kind: match item.kind {
            EntityKind::Function => SymbolKind::FUNCTION,
            EntityKind::Typedef => SymbolKind::CLASS,
            EntityKind::Struct | EntityKind::Union => SymbolKind::STRUCT,
            EntityKind::Enum => SymbolKind::ENUM,
            EntityKind::Member => SymbolKind::FIELD,
            EntityKind::Enumerator => SymbolKind::ENUM_MEMBER,
            EntityKind::Macro => SymbolKind::CONSTANT,
            _ => SymbolKind::VARIABLE,
        },
        tags: None,
        deprecated: None,
        range: at.range(item.extent),
        selection_range: at.range(item.name_extent),
        children: Some(symbols(at, item.children)).filter(|it| !it.is_empty()),
    };
    items.into_iter().map(symbol).collect()
}
