//! A checked unit and the questions that it answers.

use std::fmt;
use std::io::{self, Write};

use rcfe_ast::Tree;
use rcfe_base::Limits;

use crate::Report;
use crate::pipeline::on_large_stack;

/// A form in which [`Unit::write_ast`] writes the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AstFormat {
    /// An indented outline, for people.
    Tree,
    /// The schema of `clang -Xclang -ast-dump=json`.
    ClangJson,
    /// The JSON form of Infer's Clang AST.
    AtdJson,
}

/// A translation unit's typed tree and its diagnostics. There is a tree even after errors.
pub struct Unit<'a> {
    pub(crate) tree: Tree<'a>,
    report: Report,
    limits: Limits,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(tree: Tree<'a>, report: Report, limits: Limits) -> Self {
        Self { tree, report, limits }
    }

    /// The diagnostics.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Gives up the tree for diagnostics that outlive the arena.
    pub fn into_report(self) -> Report {
        self.report
    }

    /// Streams the tree to `output`, which had best be buffered.
    pub fn write_ast(&self, format: AstFormat, mut output: impl Write + Send) -> io::Result<()> {
        on_large_stack(&self.limits, || match format {
            AstFormat::Tree => rcfe_export::write_tree(&self.tree, &mut output),
            AstFormat::ClangJson => rcfe_export::write_clang_json(&self.tree, &mut output),
            AstFormat::AtdJson => rcfe_export::write_atd_json(&self.tree, &mut output),
        })
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Unit").field("report", &self.report).finish_non_exhaustive()
    }
}
