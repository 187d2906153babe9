//! Locations, symbols, diagnostics and limits: what every stage of rcfe shares.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod arena;
pub mod diagnostics;
mod launch;
mod limits;
pub mod literal;
mod location;
mod source_map;
mod suggest;
mod symbol;
mod timeline;

pub use arena::{Allocator, Arena};
pub use diagnostics::{Diagnostic, Message, Severity};
pub use launch::{Launch, Launches};
pub use limits::Limits;
pub use location::{Location, Span};
pub use source_map::{Expansion, FileId, Position, SourceAdditions, SourceFile, SourceMap};
pub use suggest::{Typo, closest, distance};
pub use symbol::{Symbol, SymbolMap, Symbols};
pub use timeline::Timeline;
