//! Writers for the typed tree of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod atd_json;
mod attribute;
mod clang_json;
mod item;
mod json;
mod readable;
mod stream;

pub use atd_json::write_atd_json;
pub use clang_json::write_clang_json;
pub use readable::write_tree;
