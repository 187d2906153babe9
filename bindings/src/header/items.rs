//! Lists a unit's items, names them as bindgen does, and chooses among them.

use std::rc::Rc;

use rcfe_ast::{DeclId, DeclKind, EnumId, RecordId, TypeKind};
use rcfe_base::{Location, Symbol};

use super::Generator;
use super::settings::{ItemInfo, ItemKind, Selector};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Record(RecordId),
    Enum(EnumId),
    Typedef(Symbol),
    Function(Symbol),
    Variable(Symbol),
    /// An index into the macros.
    Macro(usize),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) item: Item,
    /// What patterns match: its C name, or `outer_inner` for a tag that a record defines.
    pub(super) c_name: Rc<str>,
    /// A type's Rust name; for a value, the one to ask for.
    pub(super) name: Rc<str>,
    /// Its last declaration; for a tag that has the name of its typedef, that typedef.
    pub(super) decl: Option<DeclId>,
    pub(super) location: Location,
    /// For an enumeration without a name, the record around it, or nothing.
    pub(super) anonymous_in: Option<Rc<str>>,
    /// Its place in the bindings.
    pub(super) order: usize,
    pub(super) is_blocked: bool,
    pub(super) is_opaque: bool,
    pub(super) is_wanted: bool,
}

impl Item {
    fn kind(self) -> ItemKind {
        match self {
            Self::Record(_) | Self::Enum(_) | Self::Typedef(_) => ItemKind::Type,
            Self::Function(_) => ItemKind::Function,
            Self::Variable(_) | Self::Macro(_) => ItemKind::Var,
        }
    }
}

/// The file, or a record's braces.
struct Scope {
    /// Empty for the file.
    name: Rc<str>,
    anonymous_count: usize,
}

impl<'a> Generator<'_, 'a> {
    pub(super) fn list_items(&mut self) {
        let view = self.view;
        for (index, definition) in self.macros.iter().enumerate() {
            self.add(
                Item::Macro(index),
                view.symbols.name(definition.name),
                definition.location,
                0,
            );
        }
        let written = (1..).zip(view.top_level).filter(|&(_, &id)| !view.decls[id].is_implicit);
        // Tags come first, since a typedef may have the name of one that is defined after it.
        let (mut file, mut defined) = (Scope { name: "".into(), anonymous_count: 0 }, Vec::new());
        self.list_tags(written.clone().map(|(order, &id)| (order, id)), &mut file, &mut defined);
        for (order, &id) in written {
            let decl = &view.decls[id];
            let item = match (decl.kind, decl.name) {
                (DeclKind::Typedef, _) => {
                    self.typedef_entry(id, order);
                    continue;
                }
                (DeclKind::Function(_), Some(name)) => Item::Function(name),
                (DeclKind::Variable(_), Some(name)) => Item::Variable(name),
                _ => continue,
            };
            let known = self.indices.get(&item).copied();
            let index =
                known.unwrap_or_else(|| self.add(item, view.name(id), decl.location, order));
            self.entries[index].decl = Some(id);
        }
        // In this order each record finds the facts of its members at hand.
        defined.into_iter().for_each(|record| _ = self.record_facts(record));
    }

    /// Of a scope's tags that have no name, bindgen numbers the records before the enumerations.
    fn list_tags(
        &mut self,
        decls: impl Iterator<Item = (usize, DeclId)>,
        scope: &mut Scope,
        defined: &mut Vec<RecordId>,
    ) {
        let is_enum = |&(_, id): &_| matches!(self.view.decls[id].kind, DeclKind::Enum { .. });
        let (enums, others): (Vec<(usize, DeclId)>, Vec<_>) = decls.partition(is_enum);
        for (order, id) in others.into_iter().chain(enums) {
            self.list_tag(id, scope, order, defined);
        }
    }

    fn list_tag(
        &mut self,
        id: DeclId,
        scope: &mut Scope,
        order: usize,
        defined: &mut Vec<RecordId>,
    ) {
        let (view, is_nested) = (self.view, !scope.name.is_empty());
        let (item, is_definition) = match view.decls[id].kind {
            DeclKind::Record { record, members } => (Item::Record(record), members.is_some()),
            DeclKind::Enum { enumeration, enumerators } => {
                (Item::Enum(enumeration), enumerators.is_some())
            }
            _ => return,
        };
        let index = self.indices.get(&item).copied().unwrap_or_else(|| {
            let own = self.tag_name(item);
            let name = own.map(String::from).unwrap_or_else(|| {
                scope.anonymous_count += 1;
                format!("_bindgen_ty_{}", scope.anonymous_count)
            });
            let name =
                if is_nested && is_definition { format!("{}_{name}", scope.name) } else { name };
            let index = self.add(item, &name, view.decls[id].location, order);
            self.entries[index].anonymous_in = own.is_none().then(|| scope.name.clone());
            index
        });
        if let DeclKind::Record { record, members: Some(members) } = view.decls[id].kind {
            let mut inner = Scope { name: self.entries[index].c_name.clone(), anonymous_count: 0 };
            self.list_tags(members.iter().map(|&member| (order, member)), &mut inner, defined);
            defined.push(record);
        }
    }

    fn tag_name(&self, item: Item) -> Option<&'a str> {
        let types = self.view.types;
        let name = match item {
            Item::Record(id) => types.record(id).name.or(types.record(id).typedef_name),
            Item::Enum(id) => types.enumeration(id).name.or(types.enumeration(id).typedef_name),
            _ => None,
        };
        name.map(|name| self.view.symbols.name(name))
    }

    /// A tag that no file declares at its top, such as a builtin one, is listed when it is met.
    pub(super) fn tag_entry(&mut self, item: Item) -> usize {
        self.indices.get(&item).copied().unwrap_or_else(|| {
            let name = self.tag_name(item).unwrap_or("_bindgen_ty");
            self.add(item, name, Location::NONE, usize::MAX)
        })
    }

    /// A typedef that has the name of its tag shares that tag's entry.
    pub(super) fn typedef_entry(&mut self, id: DeclId, order: usize) -> usize {
        let (view, decl) = (self.view, &self.view.decls[id]);
        let item = Item::Typedef(decl.name.expect("a typedef has a name"));
        if let Some(&index) = self.indices.get(&item) {
            return index;
        }
        let tag = match view.types.kind(decl.ty) {
            TypeKind::Record(record) => Some(self.tag_entry(Item::Record(record))),
            TypeKind::Enum(enumeration) => Some(self.tag_entry(Item::Enum(enumeration))),
            _ => None,
        };
        let index =
            tag.filter(|&tag| *self.entries[tag].c_name == *view.name(id)).unwrap_or_else(|| {
                let index = self.add(item, view.name(id), decl.location, order);
                self.has_special_typedefs |=
                    self.entries[index].is_blocked || self.entries[index].is_opaque;
                index
            });
        self.indices.insert(item, index);
        self.entries[index].decl = Some(id);
        index
    }

    fn add(&mut self, item: Item, c_name: &str, location: Location, order: usize) -> usize {
        let (kind, c_name) = (item.kind(), Rc::<str>::from(c_name));
        let mut callbacks = self.settings.callbacks.iter().rev();
        let renamed = callbacks.find_map(|it| it.item_name(ItemInfo { name: &c_name, kind }));
        let mut name = renamed.map_or_else(|| c_name.clone(), Rc::from);
        if kind == ItemKind::Type {
            name = self.types.claim(&name).into();
        }
        let is_blocked = [Some(kind), None]
            .iter()
            .any(|&it| self.patterns.matches(Selector::Block(it), &c_name))
            || self.file_matches(Selector::BlockFile, location);
        let is_opaque = kind == ItemKind::Type && self.patterns.matches(Selector::Opaque, &c_name);
        let (decl, anonymous_in, is_wanted) = (None, None, false);
        self.entries.push(Entry {
            item,
            c_name,
            name,
            decl,
            location,
            anonymous_in,
            order,
            is_blocked,
            is_opaque,
            is_wanted,
        });
        self.indices.insert(item, self.entries.len() - 1);
        self.entries.len() - 1
    }

    fn file_matches(&self, selector: Selector, location: Location) -> bool {
        let sources = self.view.sources;
        self.patterns.has(selector)
            && (sources.file_offset(sources.expansion_span(location).first))
                .is_some_and(|(file, _)| self.patterns.matches(selector, sources.file(file).name))
    }

    /// Whether a pattern matches an enumerator of an enumeration that has no name.
    pub(super) fn enumerator_matches(&self, selector: Selector, entry: &Entry) -> bool {
        let (Item::Enum(id), Some(_)) = (entry.item, &entry.anonymous_in) else { return false };
        let mut enumerators = self.view.types.enumeration(id).enumerators.iter();
        self.patterns.has(selector)
            && enumerators.any(|&it| self.patterns.matches(selector, self.view.name(it)))
    }

    /// Whether the settings ask for the entry itself, rather than for something that names it.
    pub(super) fn is_chosen(&self, index: usize) -> bool {
        let entry = &self.entries[index];
        let is_allowed = |kind| self.patterns.matches(Selector::Allow(kind), &entry.c_name);
        let has_allowed_enumerator = |kind| self.enumerator_matches(Selector::Allow(kind), entry);
        !entry.is_blocked
            && (!self.patterns.has_allowlist()
                || [Some(entry.item.kind()), None].into_iter().any(is_allowed)
                || [Some(ItemKind::Var), None].into_iter().any(has_allowed_enumerator)
                || self.file_matches(Selector::AllowFile, entry.location))
    }
}
