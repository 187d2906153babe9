//! Writers for the typed tree of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod clang_json;
mod item;
mod json;
mod readable;
mod stream;

use std::io::{self, Write};

use rcfe_ast::Tree;

pub use clang_json::write_clang_json;
pub use readable::write_tree;

pub fn write_atd_json(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    todo!()
}
