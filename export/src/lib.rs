//! Writers for the typed tree of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

use std::io::{self, Write};

use rcfe_ast::Tree;

pub fn write_tree(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    todo!()
}
pub fn write_clang_json(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    todo!()
}
pub fn write_atd_json(tree: &Tree<'_>, output: &mut dyn Write) -> io::Result<()> {
    todo!()
}
