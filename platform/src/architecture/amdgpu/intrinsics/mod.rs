//! The builtins of AMD's graphics processors.

use crate::intrinsics::Table;

pub(super) static TABLES: &[&Table] = &[&Table {
    text: include_str!("builtins.txt"),
    frame: ("__builtin_amdgcn_", ""),
    prefixes: &["builtin_", "amdgcn_"],
    ..Table::BUILTINS
}];
