//! What may be typed at a place.

use rcfe_ast::{DeclKind, Type, TypeKind};
use rcfe_platform::OpenClVersion;
use rcfe_sema::Selection;
use rcfe_sema::opencl::library::listing;
use rustc_hash::FxHashSet;

use crate::{EntityId, EntityKind, FileId, Index, TokenKind};

/// A name that may be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The name.
    pub name: String,
    /// What it names.
    pub kind: CompletionKind,
    /// Its type, or nothing.
    pub detail: String,
}

/// What a [`Completion`] names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CompletionKind {
    /// Something that the source declares.
    Declared(EntityKind),
    /// Something that the language's version and the device provide.
    Builtin(EntityKind),
    /// Components of a vector.
    Swizzle,
}

impl Index<'_, '_> {
    /// The names that fit at a cursor, the nearest first, whatever the word there starts with.
    /// Members and swizzles need a word after the `.` or `->`; any will do.
    pub fn completions(self, file: FileId, offset: u32) -> Vec<Completion> {
        use EntityKind::{Enum, Struct, Union};
        let mut before = self.tokens_before(file, offset);
        if let Some(last) = before.last().copied() {
            let is_line_comment = self.text(last.extent).starts_with(b"//");
            match last.kind {
                _ if last.extent.end < offset => {}
                TokenKind::Word => _ = before.pop(),
                TokenKind::Punctuator => {}
                TokenKind::Comment if last.extent.end == offset && !is_line_comment => {}
                _ => return Vec::new(),
            }
        }
        let previous = before.iter().rfind(|token| token.kind != TokenKind::Comment);
        let visible = |wanted: &dyn Fn(EntityKind) -> bool| -> Vec<_> {
            let all = self.visible(file, offset).into_iter();
            all.filter(|&id| wanted(self.entity(id).kind)).map(|id| self.offer(id)).collect()
        };
        let mut found = match previous.map_or(&[][..], |token| self.text(token.extent)) {
            b"." | b"->" => {
                self.selection_at(file, offset).map_or(Vec::new(), |it| self.members(it.object))
            }
            b"struct" => visible(&|kind| kind == Struct),
            b"union" => visible(&|kind| kind == Union),
            b"enum" => visible(&|kind| kind == Enum),
            b"goto" => self.labels(file, offset),
            _ => {
                [visible(&|kind| !matches!(kind, Struct | Union | Enum)), self.builtins()].concat()
            }
        };
        let mut seen = FxHashSet::default();
        found.retain(|it| seen.insert(it.name.clone()));
        found
    }

    pub(super) fn selection_at(self, file: FileId, offset: u32) -> Option<Selection> {
        let is_here = |selection: &&Selection| {
            let name = self.token(self.tree.sources.spelling_location(selection.location));
            name.is_some_and(|name| name.touches(file, offset))
        };
        self.recording.sema.selections.iter().find(is_here).copied()
    }

    fn offer(self, id: EntityId) -> Completion {
        let entity = self.entity(id);
        let decl = entity.decl.filter(|_| entity.kind != EntityKind::Label);
        let detail = decl.map_or(String::new(), |it| self.declare(self.tree.decls[it].ty, ""));
        Completion { name: entity.name.into(), kind: CompletionKind::Declared(entity.kind), detail }
    }

    fn labels(self, file: FileId, offset: u32) -> Vec<Completion> {
        let function = self.function_being_written(file, offset);
        let labels = self.entities().filter(|(_, entity)| {
            entity.kind == EntityKind::Label
                && (entity.definition)
                    .is_some_and(|it| self.enclosing_function(it.file, it.start) == function)
        });
        labels.map(|(id, _)| self.offer(id)).collect()
    }

    fn members(self, object: Type) -> Vec<Completion> {
        let (types, decls) = (&self.tree.types, &self.tree.decls);
        match types.kind(object) {
            TypeKind::Record(record) => match types.record(record).decl.map(|it| decls[it].kind) {
                Some(DeclKind::Record { members: Some(members), .. }) => {
                    let fields = members.iter().filter_map(|&member| match decls[member].kind {
                        DeclKind::Field(_) => self.entity_of(member),
                        DeclKind::IndirectField(path) => self.entity_of(*path.last()?),
                        _ => None,
                    });
                    fields.map(|field| self.offer(field)).collect()
                }
                _ => Vec::new(),
            },
            TypeKind::ExtVector { element, lanes } => self.swizzles(element, lanes as usize),
            _ => Vec::new(),
        }
    }

    /// Each lane by all its names, the leading runs, and the halves.
    fn swizzles(self, element: Type, lanes: usize) -> Vec<Completion> {
        let version = self.tree.language.opencl;
        let has_colors = version.is_none_or(|version| version >= OpenClVersion::V3_0);
        let mut names = Vec::new();
        for letters in ["xyzw"].into_iter().chain(has_colors.then_some("rgba")) {
            let letters = &letters[..lanes.min(4)];
            names.extend(letters.chars().map(|letter| (letter.to_string(), 1)));
            names.extend((2..=letters.len()).map(|count| (letters[..count].to_owned(), count)));
        }
        names.extend((0..lanes.min(16)).map(|lane| (format!("s{lane:x}"), 1)));
        names.extend(["lo", "hi", "even", "odd"].map(|half| (half.into(), lanes.div_ceil(2))));
        let element = self.declare(element, "");
        let offer = |(name, count)| {
            let detail = if count == 1 { element.clone() } else { format!("{element}{count}") };
            Completion { name, kind: CompletionKind::Swizzle, detail }
        };
        names.into_iter().map(offer).collect()
    }

    fn builtins(self) -> Vec<Completion> {
        let language = &self.tree.language;
        let (types, enumerators) =
            listing::type_and_enumerator_names(language, &self.tree.types.target);
        let lists = [
            (EntityKind::Function, listing::function_names(language, &self.tree.types.target)),
            (EntityKind::Typedef, types),
            (EntityKind::Enumerator, enumerators),
            (EntityKind::Macro, self.recording.preprocessor.predefined.clone()),
        ];
        let offer = |(kind, names): (EntityKind, Vec<String>)| {
            let kind = CompletionKind::Builtin(kind);
            names.into_iter().map(move |name| Completion { name, kind, detail: String::new() })
        };
        lists.into_iter().flat_map(offer).collect()
    }
}
