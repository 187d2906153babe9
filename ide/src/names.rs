//! Makes the table of entities and occurrences from the tree's declarations and the two logs.

use rcfe_ast::{DeclId, DeclKind, RecordId, StorageClass, TagKind};
use rcfe_base::{Location, Symbol};
use rcfe_lexer::{MentionKind, TokenKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Entity, EntityId, EntityKind, Extent, Index, Occurrence, Origin, Role};

#[derive(Default)]
pub(crate) struct Names<'a> {
    pub(crate) entities: Vec<Entity<'a>>,
    pub(crate) of_decl: Vec<Option<EntityId>>,
    pub(crate) of_macro: Vec<Option<EntityId>>,
    pub(crate) occurrences: Vec<Occurrence>,
    /// Positions in `occurrences`, by entity.
    pub(crate) by_entity: Vec<u32>,
    /// The definitions of functions, by file and offset.
    pub(crate) functions: Vec<(Extent, DeclId)>,
    /// By the place of the declarator's name.
    pub(crate) prototypes: FxHashMap<Location, &'a [DeclId]>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(index: Index<'_, 'a>) -> Self {
        let (tree, log) = (index.tree, &index.recording.sema);
        let names = Self {
            of_decl: vec![None; tree.decls.count()],
            of_macro: vec![None; index.recording.preprocessor.macros.len()],
            prototypes: log.prototypes.iter().copied().collect(),
            ..Self::default()
        };
        let mut builder = Builder { index, names, undeclared: FxHashMap::default() };
        builder.add_declarations();
        builder.add_uses();
        builder.add_macros();
        builder.add_macros_in_unused_macros();

        let mut names = builder.names;
        let key = |it: &Occurrence| (it.extent, it.site, it.entity);
        names.occurrences.sort_unstable_by_key(|it| (key(it), it.role, it.origin, it.decl));
        names.occurrences.dedup_by_key(|it| key(it));
        names.occurrences.shrink_to_fit();
        names.by_entity = (0..names.occurrences.len() as u32).collect();
        names.by_entity.sort_by_key(|&it| names.occurrences[it as usize].entity);
        names.functions.sort_unstable();
        names
    }
}

struct Builder<'u, 'a> {
    index: Index<'u, 'a>,
    names: Names<'a>,
    /// The builtin functions and the undefined macros, which are one entity for each name.
    undeclared: FxHashMap<(Symbol, EntityKind), EntityId>,
}

impl<'a> Builder<'_, 'a> {
    fn add_declarations(&mut self) {
        let decls = &self.index.tree.decls;
        for (id, decl) in decls.iter().filter(|(_, decl)| !decl.is_implicit) {
            let earlier = decl.previous.and_then(|it| self.names.of_decl[it.index()]);
            let Some(entity) = earlier.or_else(|| self.add_entity_of(id)) else { continue };
            // Calls may have found an implicit declaration before this one was read.
            for it in decls.redeclarations(id) {
                if self.names.of_decl[it.index()].replace(entity).is_some() {
                    break;
                }
            }
            let (is_definition, is_tentative) = match decl.kind {
                DeclKind::Variable(variable) => {
                    let is_bare = variable.initializer.is_none();
                    (!is_bare || variable.storage_class != Some(StorageClass::Extern), is_bare)
                }
                DeclKind::Function(function) => (function.body.is_some(), false),
                DeclKind::Record { members, .. } | DeclKind::Enum { enumerators: members, .. } => {
                    (members.is_some(), false)
                }
                DeclKind::Label if decl.is_invalid => continue,
                _ => (true, true),
            };
            if let (DeclKind::Function(_), true) = (decl.kind, is_definition) {
                self.names.functions.extend(self.index.extent(decl.span).map(|it| (it, id)));
            }
            let role = if is_definition { Role::Definition } else { Role::Declaration };
            let extent = self.add_occurrence(decl.location, entity, role, Some(id));
            let entity = &mut self.names.entities[entity.0 as usize];
            if entity.declaration.is_none() {
                (entity.declaration, entity.location) = (extent, decl.location);
            }
            // Where a typedef repeats that of a system header, the user's own is the one to show.
            let is_open = entity.definition.is_none_or(|it| {
                entity.kind == EntityKind::Typedef && self.index.file(it.file).is_system
            });
            if is_open || is_definition && !is_tentative {
                (entity.decl, entity.definition) = (Some(id), extent.filter(|_| is_definition));
            }
        }
    }

    fn add_uses(&mut self) {
        let (tree, log) = (self.index.tree, &self.index.recording.sema);
        let members = members(self.index);
        let selected = log.selections.iter().filter_map(|it| {
            Some((it.location, *members.get(&(tree.types.as_record(it.object)?, it.name))?))
        });
        for (at, decl) in log.uses.iter().copied().chain(selected) {
            let entity = self.names.of_decl[decl.index()].or_else(|| self.add_entity_of(decl));
            self.names.of_decl[decl.index()] = entity;
            // Only the identifier list of a K&R definition names a parameter before its type.
            let declared = &tree.decls[decl];
            let is_listed = matches!(declared.kind, DeclKind::Parameter(_))
                && at.raw() < declared.location.raw()
                && tree.sources.order(at, declared.location).is_lt();
            if let Some(entity) = entity {
                let role = if is_listed { Role::Declaration } else { Role::Use };
                self.add_occurrence(at, entity, role, Some(decl));
            }
        }
    }

    fn add_macros(&mut self) {
        let log = &self.index.recording.preprocessor;
        for mention in &log.mentions {
            let entity = match mention.definition {
                Some(definition) => self.macro_entity(definition),
                None => self.undeclared_entity(mention.name, EntityKind::Macro),
            };
            let role =
                if mention.kind == MentionKind::Define { Role::Definition } else { Role::Use };
            self.add_occurrence(mention.location, entity, role, None);
        }
        for &(definition, site) in &log.expansions {
            let entity = self.macro_entity(definition);
            self.add_occurrence(site.first, entity, Role::Use, None);
        }
    }

    /// No expansion says what the names in such a body mean. Those of macros most likely mean what
    /// they do at the `#define`.
    fn add_macros_in_unused_macros(&mut self) {
        let (index, log) = (self.index, &self.index.recording.preprocessor);
        let used: FxHashSet<_> = log.expansions.iter().map(|&(definition, _)| definition).collect();
        let mut defined = FxHashMap::default();
        for mention in log.mentions.iter().filter(|it| it.kind != MentionKind::Test) {
            let name = index.tree.symbols.bytes(mention.name);
            defined.remove(name);
            let (MentionKind::Define, Some(definition)) = (mention.kind, mention.definition) else {
                continue;
            };
            let logged = log.macros[definition as usize];
            if !used.contains(&definition)
                && !index.tree.sources.is_in_system_header(logged.location)
            {
                let pieces: Vec<_> =
                    rcfe_lexer::pieces(logged.body, &index.tree.language).collect();
                let is_paste =
                    |at: usize| pieces.get(at).is_some_and(|it| it.0 == Some(TokenKind::HashHash));
                for (at, (_, bytes)) in pieces.iter().enumerate() {
                    let word = &logged.body[bytes.clone()];
                    let mut parameters = logged.parameters.unwrap_or_default().iter();
                    if let Some(&inner) = defined.get(word)
                        && !parameters.any(|&it| index.tree.symbols.bytes(it) == word)
                        && !(is_paste(at.wrapping_sub(1)) || is_paste(at + 1))
                        && let Some(extent) =
                            index.token(logged.body_start.advance(bytes.start as u32))
                    {
                        let (entity, site) = (self.macro_entity(inner), extent);
                        let (role, origin) = (Role::Use, Origin::MacroBody);
                        self.names.occurrences.push(Occurrence {
                            extent,
                            site,
                            entity,
                            role,
                            origin,
                            decl: None,
                        });
                    }
                }
            }
            defined.insert(name, definition);
        }
    }

    fn add_entity_of(&mut self, id: DeclId) -> Option<EntityId> {
        let decl = &self.index.tree.decls[id];
        let (name, kind) = (decl.name?, self.index.kind_of(id)?);
        let entity = match decl.is_implicit && kind == EntityKind::Function {
            true => self.undeclared_entity(name, kind),
            false => self.add_entity(name, kind),
        };
        self.names.entities[entity.0 as usize].decl = Some(id);
        Some(entity)
    }

    fn macro_entity(&mut self, definition: u32) -> EntityId {
        self.names.of_macro[definition as usize].unwrap_or_else(|| {
            let logged = self.index.recording.preprocessor.macros[definition as usize];
            let id = self.add_entity(logged.name, EntityKind::Macro);
            let entity = &mut self.names.entities[id.0 as usize];
            let extent = self.index.token(logged.location);
            (entity.declaration, entity.definition) = (extent, extent);
            (entity.location, entity.logged_macro) = (logged.location, Some(definition));
            *self.names.of_macro[definition as usize].insert(id)
        })
    }

    fn undeclared_entity(&mut self, name: Symbol, kind: EntityKind) -> EntityId {
        let known = self.undeclared.get(&(name, kind)).copied();
        let entity = known.unwrap_or_else(|| self.add_entity(name, kind));
        self.undeclared.insert((name, kind), entity);
        entity
    }

    fn add_entity(&mut self, name: Symbol, kind: EntityKind) -> EntityId {
        self.names.entities.push(Entity {
            name: self.index.tree.symbols.name(name),
            kind,
            decl: None,
            declaration: None,
            definition: None,
            location: Location::NONE,
            logged_macro: None,
        });
        EntityId(self.names.entities.len() as u32 - 1)
    }

    fn add_occurrence(
        &mut self,
        at: Location,
        entity: EntityId,
        role: Role,
        decl: Option<DeclId>,
    ) -> Option<Extent> {
        let (extent, site, origin) = self.index.place_of_name(at)?;
        self.names.occurrences.push(Occurrence { extent, site, entity, role, origin, decl });
        Some(extent)
    }
}

/// Each record's fields by name, with those that its anonymous members bring in.
fn members(index: Index<'_, '_>) -> FxHashMap<(RecordId, Symbol), DeclId> {
    let decls = &index.tree.decls;
    let member = |(id, decl): (DeclId, &rcfe_ast::Decl<'_>)| {
        let (outermost, field) = match decl.kind {
            DeclKind::IndirectField(path) => (*path.first()?, *path.last()?),
            _ => (id, id),
        };
        let DeclKind::Field(outermost) = decls[outermost].kind else { return None };
        Some(((outermost.record, decl.name?), field))
    };
    decls.iter().filter_map(member).collect()
}

impl Index<'_, '_> {
    pub(crate) fn kind_of(self, decl: DeclId) -> Option<EntityKind> {
        Some(match self.tree.decls[decl].kind {
            DeclKind::Variable(_) => EntityKind::Variable,
            DeclKind::Parameter(_) => EntityKind::Parameter,
            DeclKind::Function(_) => EntityKind::Function,
            DeclKind::Typedef => EntityKind::Typedef,
            DeclKind::Record { record, .. } => match self.tree.types.record(record).kind {
                TagKind::Union => EntityKind::Union,
                _ => EntityKind::Struct,
            },
            DeclKind::Field(_) => EntityKind::Member,
            DeclKind::Enum { .. } => EntityKind::Enum,
            DeclKind::Enumerator { .. } => EntityKind::Enumerator,
            DeclKind::Label => EntityKind::Label,
            _ => return None,
        })
    }

    /// The extent, site and origin of the name at `at`.
    pub(crate) fn place_of_name(self, at: Location) -> Option<(Extent, Extent, Origin)> {
        let sources = &self.tree.sources;
        let extent = self.token(sources.spelling_location(at))?;
        if !at.is_in_macro() {
            return Some((extent, extent, Origin::Direct));
        }
        let site = self.token(sources.written_location(at))?;
        // A pasted token has the place of its `##`, however that is spelled.
        Some(match self.text(extent) {
            [b'#' | b'%' | b'?', ..] => (site, site, Origin::Pasted),
            _ if extent == site => (extent, site, Origin::MacroArgument),
            _ => (extent, site, Origin::MacroBody),
        })
    }
}
