//! Locations, symbols, diagnostics, languages and targets: what every stage of rcfe shares.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod arena;
pub mod diagnostics;
mod extension;
mod language;
mod limits;
pub mod literal;
mod location;
mod session;
mod source_map;
mod suggest;
mod symbol;
pub mod target;
mod timeline;

pub use arena::{Allocator, Arena};
pub use diagnostics::{Diagnostic, Message, Severity};
pub use extension::{Extension, ExtensionSet};
pub use language::{Language, OpenClVersion, Standard};
pub use limits::Limits;
pub use location::{Location, Span};
pub use session::Session;
pub use source_map::{Expansion, FileId, Position, SourceAdditions, SourceFile, SourceMap};
pub use suggest::closest;
pub use symbol::{Symbol, SymbolMap, Symbols};
pub use target::Target;
pub use timeline::Timeline;
