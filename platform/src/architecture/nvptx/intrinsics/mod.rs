//! The builtins of PTX.

use crate::intrinsics::Table;

pub(super) static TABLES: &[&Table] = &[&Table {
    text: include_str!("builtins.txt"),
    frame: ("__nvvm_", ""),
    prefixes: &["nvvm_"],
    ..Table::BUILTINS
}];
