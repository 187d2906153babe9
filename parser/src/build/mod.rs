//! The grammar's actions: they build the nodes and keep the typedef scopes.

mod assembly;
mod declaration;
mod declarator;
mod expression;
mod initializer;
mod primary;
mod specifier;
mod statement;

pub use declarator::Parts;
pub(crate) use declarator::{Part, innermost_function};
pub use expression::{Chain, Infix};
pub use specifier::Written;
