//! The source index: where every name is written, and what it refers to.
//!
//! A unit has one if its [`Options::index`] is on. Places are byte ranges of the files as they were
//! read, whatever `#line` says.
//!
//! ```
//! use rcfe::index::{EntityKind, Origin};
//!
//! let source = "
//!     struct list { int len; };
//!     #define IS_EMPTY(it) ((it).len == 0)
//!     struct list all = { .len = 1 };
//!     char copy[sizeof all.len];
//!     int none(void) { return IS_EMPTY(all); }";
//! let arena = rcfe::Arena::new();
//! let unit = rcfe::analyze(&arena, "list.c", source, &rcfe::Options::new().index(true));
//! let index = unit.index().expect("the options ask for one");
//!
//! let (len, _) = index.entities().find(|(_, it)| it.kind == EntityKind::Member).unwrap();
//! let origins: Vec<_> = index.references(len).map(|it| it.origin).collect();
//! assert_eq!(origins, [Origin::Direct, Origin::MacroBody, Origin::Direct, Origin::Direct]);
//! assert!(index.references(len).all(|it| &source[it.extent.range()] == "len"));
//! ```

use std::path::{Path, PathBuf};

use rcfe_ast::visit::Visitor;
use rcfe_ast::{DeclId, Expr};
use rcfe_ide::rename::{Survey, confirm, plan};

pub use rcfe_ide::rename::{RenameError, Renaming, Site};
pub use rcfe_ide::{
    CallHelp, Completion, CompletionKind, Entity, EntityId, EntityKind, Extent, File, FileId,
    Hover, Identity, Include, Index, Macro, MacroUse, Occurrence, Origin, OutlineItem, Role,
    Signature, Token, TokenKind, real_path,
};

use crate::{Arena, Options, Unit, Value};

impl<'a> Unit<'a> {
    /// The source index, if the unit was analyzed with [`Options::index`].
    pub fn index(&self) -> Option<Index<'_, 'a>> {
        Some(Index::new(&self.tree, self.recording.as_ref()?, self))
    }
}

#[doc(hidden)]
impl<'a> rcfe_ide::Host<'a> for Unit<'a> {
    fn constant(&self, expr: &Expr<'a>) -> Option<String> {
        Some(match self.value(expr)? {
            Value::Integer(value @ 10..) => format!("{value} ({value:#x})"),
            Value::Integer(value) => value.to_string(),
            Value::Float(value) if self.layout(expr.ty)?.size <= 4 => format!("{:?}", value as f32),
            Value::Float(value) => format!("{value:?}"),
            Value::String(bytes) => format!("{:?}", String::from_utf8_lossy(&bytes)),
            _ => return None,
        })
    }

    fn visit(&self, root: DeclId, visitor: &mut dyn Visitor<'a>) {
        self.walk_from(root, visitor);
    }
}

/// Finds the edits that rename an entity in all of `units`, each a file with its options, in
/// every variant. It writes nothing.
///
/// Every unit that the edits reach is read again with them, and must come out the same but for the
/// name. So the renaming is refused if the new name would hide or be hidden by another, if a macro
/// pastes the name or makes a string of it, or if one piece of text also names something else.
pub fn rename(
    units: &[(PathBuf, Options)],
    target: &Identity,
    new_name: &str,
) -> Result<Renaming, RenameError> {
    let old_name = target.name();
    if old_name == new_name {
        return Err(RenameError::new(format!("it is already named `{new_name}`")));
    }
    let configurations = |(path, options): &(PathBuf, Options)| {
        let all = options.configurations(&path.to_string_lossy());
        Vec::from_iter(all.into_iter().map(|options| (path.clone(), options)))
    };
    let units: Vec<_> = units.iter().flat_map(configurations).collect();
    let survey = |(path, options): &(PathBuf, Options)| {
        let arena = Arena::new();
        let unit = analyze(&arena, path, options.clone())?;
        if rcfe_parser::is_keyword(new_name, &unit.tree.language) {
            return Err(RenameError::new(format!("`{new_name}` is a keyword")));
        }
        Ok(Survey::new(index_of(&unit), target, new_name, unit.report().has_errors()))
    };
    let surveys = units.iter().map(survey).collect::<Result<Vec<_>, _>>()?;
    let renaming = plan(target, new_name, &surveys)?;
    let files = || renaming.edits.chunk_by(|one, other| one.path == other.path);

    for ((path, options), survey) in units.iter().zip(&surveys) {
        if !files().any(|edits| survey.reads(&edits[0].path)) {
            continue;
        }
        let arena = Arena::new();
        let before = analyze(&arena, path, options.clone())?;
        let (index, mut edited) = (index_of(&before), options.clone());
        for edits in files() {
            let Some(file) = index.find_file(&edits[0].path) else { continue };
            let text = renaming.apply(&edits[0].path, index.file(file).text);
            edited = edited.unsaved(&edits[0].path, text.ok_or_else(|| changed(&edits[0].path))?);
        }
        let after = analyze(&arena, path, edited)?;
        if let Some(error) = after.report().errors().nth(before.report().errors().count()) {
            let place = error.place.as_ref().map_or(String::new(), |it| format!(" at {it}"));
            let message = &error.message;
            return Err(RenameError::new(format!("`{new_name}` gives an error{place}: {message}")));
        }
        confirm(index, index_of(&after), old_name, new_name)?;
    }
    Ok(renaming)
}

fn analyze<'a>(arena: &'a Arena, path: &Path, options: Options) -> Result<Unit<'a>, RenameError> {
    let mut limits = options.current_limits();
    limits.errors = 0;
    crate::analyze_file(arena, path, &options.limits(limits).index(true))
        .map_err(|error| RenameError::new(format!("cannot read `{}`: {error}", path.display())))
}

fn index_of<'u, 'a>(unit: &'u Unit<'a>) -> Index<'u, 'a> {
    unit.index().expect("`analyze` asks for an index")
}

fn changed(path: &Path) -> RenameError {
    RenameError::new(format!(
        "`{}` has changed meanwhile, or spells the name with a backslash",
        path.display()
    ))
}
