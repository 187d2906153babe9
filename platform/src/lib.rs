//! What a unit is read for: its dialect, its machine, and OpenCL's extensions and devices.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod extension;
pub mod intrinsics;
mod language;
mod session;
pub mod target;

pub use extension::{Extension, ExtensionSet};
pub use language::{Language, OpenClVersion, Standard};
pub use session::Session;
pub use target::Target;
