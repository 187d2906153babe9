//! Entities, and the places where their names are written.

use rcfe_ast::{DeclId, DeclKind, TypeKind};
use rcfe_base::Location;

use crate::{Extent, FileId, Index};

/// Names an entity of one unit. [`Index::identity`] gives a name that holds across units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub(crate) u32);

/// The sorts of thing that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntityKind {
    /// An object.
    Variable,
    /// A parameter of a function, a block or a function type.
    Parameter,
    /// A function. All overloads of a builtin are one entity.
    Function,
    /// A typedef name.
    Typedef,
    /// The tag of a `struct`.
    Struct,
    /// The tag of a `union`.
    Union,
    /// The tag of an `enum`.
    Enum,
    /// A member of a `struct` or `union`.
    Member,
    /// A constant of an enumeration.
    Enumerator,
    /// A label.
    Label,
    /// One `#define`, or a name that a directive mentions while it is undefined.
    Macro,
}

/// What a name refers to, however often it is declared.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entity<'a> {
    /// Its name.
    pub name: &'a str,
    /// What sort of thing it is.
    pub kind: EntityKind,
    /// Its definition in the tree, or else its latest declaration. A macro has none.
    pub decl: Option<DeclId>,
    /// The name in its first declaration; `None` for a builtin.
    pub declaration: Option<Extent>,
    /// The name in its definition, if this unit has that.
    pub definition: Option<Extent>,
    /// Where its first declaration left the preprocessor.
    pub(crate) location: Location,
    /// For a macro, its place in the preprocessor's log.
    pub(crate) logged_macro: Option<u32>,
}

/// What an occurrence of a name does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It defines the entity, perhaps tentatively.
    Definition,
    /// It declares the entity without defining it.
    Declaration,
    /// Anything else.
    Use,
}

/// How a name came to be where it has its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It is written there.
    Direct,
    /// It is written in a macro's argument.
    MacroArgument,
    /// It is written in a macro's body, where it may mean something else at each use of the macro.
    MacroBody,
    /// `##` made it, so it is written nowhere.
    Pasted,
}

/// A name in the source, with what it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occurrence {
    /// The name's bytes. For a pasted name this is `site`.
    pub extent: Extent,
    /// The token that brings the name in: the name itself, or the macro whose body has it.
    pub site: Extent,
    /// What it refers to.
    pub entity: EntityId,
    /// What it does there.
    pub role: Role,
    /// How it came there.
    pub origin: Origin,
    /// The very declaration that it makes or finds, such as one overload. A macro has none.
    pub decl: Option<DeclId>,
}

impl<'u, 'a> Index<'u, 'a> {
    /// Everything that the unit declares, and the builtins that it uses.
    pub fn entities(self) -> impl Iterator<Item = (EntityId, &'u Entity<'a>)> {
        (0..).map(EntityId).zip(&self.names().entities)
    }

    /// The entity that an id names.
    pub fn entity(self, id: EntityId) -> &'u Entity<'a> {
        &self.names().entities[id.0 as usize]
    }

    /// The entity of a declaration in the tree, if it has a name.
    pub fn entity_of(self, decl: DeclId) -> Option<EntityId> {
        self.names().of_decl[decl.index()]
    }

    /// Every name, by file and offset. One in a macro's body is listed for each use of the macro.
    pub fn occurrences(self) -> &'u [Occurrence] {
        &self.names().occurrences
    }

    /// The occurrences of the name that a cursor is in or at. There are several where it is in a
    /// macro's body, or in a file that is included more than once.
    pub fn occurrences_at(self, file: FileId, offset: u32) -> impl Iterator<Item = &'u Occurrence> {
        let all = self.occurrences();
        let first = all.partition_point(|it| (it.extent.file, it.extent.end) < (file, offset));
        let here = all[first..].iter().take_while(move |it| it.extent.touches(file, offset));
        here.filter(|it| it.origin != Origin::Pasted)
    }

    /// An entity's occurrences, its declarations among them, by file and offset.
    pub fn references(self, entity: EntityId) -> impl Iterator<Item = &'u Occurrence> {
        let (all, order) = (self.occurrences(), &self.names().by_entity);
        let first = order.partition_point(|&it| all[it as usize].entity < entity);
        order[first..].iter().map(|&it| &all[it as usize]).take_while(move |it| it.entity == entity)
    }

    /// The function whose definition holds an offset.
    pub fn enclosing_function(self, file: FileId, offset: u32) -> Option<DeclId> {
        let (extent, function) = self.function_before(file, offset)?;
        extent.touches(file, offset).then_some(function)
    }

    /// The last definition of a function that starts in `file` at or before `offset`.
    pub(crate) fn function_before(self, file: FileId, offset: u32) -> Option<(Extent, DeclId)> {
        let all = &self.names().functions;
        let count = all.partition_point(|(it, _)| (it.file, it.start) <= (file, offset));
        all[..count].last().copied().filter(|(extent, _)| extent.file == file)
    }

    /// Whether only one function, or one parameter list, can name the entity.
    pub fn is_local(self, entity: EntityId) -> bool {
        let Entity { kind, decl, location, .. } = *self.entity(entity);
        let is_in_body = || {
            let sources = &self.tree.sources;
            let place = self.offset(sources.expansion_span(location).first);
            let function = place.and_then(|(file, offset)| self.enclosing_function(file, offset));
            match function.map(|function| self.tree.decls[function].kind) {
                Some(DeclKind::Function(function)) => function.body.is_some_and(|body| {
                    sources.order(body.span.first, location).is_lt()
                        && sources.order(location, body.span.last).is_lt()
                }),
                _ => false,
            }
        };
        match decl.map(|decl| self.tree.decls[decl].kind) {
            Some(DeclKind::Variable(variable)) => {
                !variable.is_file_scope && variable.linkage == rcfe_ast::Linkage::None
            }
            Some(DeclKind::Parameter(_) | DeclKind::Label) => true,
            _ => !matches!(kind, EntityKind::Function | EntityKind::Macro) && is_in_body(),
        }
    }

    /// The parameters that are written for a function, or in the function type of a typedef, a
    /// pointer or a member: those of `int (*compare)(int left, int right)`. Their names are in the
    /// declarations.
    pub fn parameters(self, mut decl: DeclId) -> Option<&'a [DeclId]> {
        loop {
            let declared = &self.tree.decls[decl];
            let own = match declared.kind {
                DeclKind::Function(function) => Some(function.parameters),
                _ => self.names().prototypes.get(&declared.location).copied(),
            };
            let is_written = |list: &&[DeclId]| {
                declared.is_implicit || list.iter().all(|&it| !self.tree.decls[it].is_implicit)
            };
            if let Some(own) = own.filter(is_written) {
                return Some(own);
            }
            let mut ty = declared.ty;
            decl = loop {
                ty = match self.tree.types.written_kind(ty) {
                    TypeKind::Typedef { decl, .. } => break decl,
                    TypeKind::Pointer(part)
                    | TypeKind::BlockPointer(part)
                    | TypeKind::Array { element: part, .. } => part,
                    other => other.sugar_target()?,
                };
            };
        }
    }
}
