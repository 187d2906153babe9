//! The source index of rcfe, and an editor's questions to it. No protocol is spoken here.
//!
//! The preprocessor and sema each keep a flat log when they are asked to. The tables are made from
//! those logs when the first question needs them, so a unit's diagnostics never wait for them.
//!
//! This crate is a part of `rcfe` and carries no stability promise beyond what `rcfe` exports.

mod entity;
mod files;
mod identity;
mod names;
mod preprocessing;
mod query;
pub mod rename;
mod tokens;

use std::fmt;
use std::sync::OnceLock;

use rcfe_ast::visit::Visitor;
use rcfe_ast::{DeclId, Expr, Tree};
use rcfe_lexer::PreprocessorLog;
use rcfe_sema::NameLog;

pub use entity::{Entity, EntityId, EntityKind, Occurrence, Origin, Role};
pub use files::{Extent, File, FileId, real_path};
pub use identity::Identity;
pub use preprocessing::{Include, Macro, MacroUse};
pub use query::{CallHelp, Completion, CompletionKind, Hover, OutlineItem, Signature};
pub use tokens::{Token, TokenKind};

/// What a unit keeps for its index.
pub struct Recording<'a> {
    preprocessor: PreprocessorLog<'a>,
    sema: NameLog<'a>,
    files: files::Files<'a>,
    names: OnceLock<names::Names<'a>>,
}

impl<'a> Recording<'a> {
    pub fn new(tree: &Tree<'a>, preprocessor: PreprocessorLog<'a>, sema: NameLog<'a>) -> Self {
        Self { preprocessor, sema, files: files::Files::new(&tree.sources), names: OnceLock::new() }
    }
}

/// What the index asks of the unit that owns it.
pub trait Host<'a>: Sync {
    /// The value of a constant expression as text. Folding recurses, so the unit picks the stack.
    fn constant(&self, expr: &Expr<'a>) -> Option<String>;

    /// Visits a declaration, with the expressions inside its types.
    fn visit(&self, root: DeclId, visitor: &mut dyn Visitor<'a>);
}

/// Where every name of a unit is written, and what it refers to.
///
/// Its ids mean something only to the unit that they came from; another unit may panic on them.
#[derive(Clone, Copy)]
pub struct Index<'u, 'a> {
    tree: &'u Tree<'a>,
    recording: &'u Recording<'a>,
    host: &'u dyn Host<'a>,
}

impl<'u, 'a> Index<'u, 'a> {
    #[doc(hidden)]
    pub fn new(tree: &'u Tree<'a>, recording: &'u Recording<'a>, host: &'u dyn Host<'a>) -> Self {
        Self { tree, recording, host }
    }

    fn names(self) -> &'u names::Names<'a> {
        self.recording.names.get_or_init(|| names::Names::new(self))
    }
}

impl fmt::Debug for Index<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Index").finish_non_exhaustive()
    }
}
