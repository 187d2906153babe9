//! The tree of rcfe: nodes, types and attributes, all in an arena.
//!
//! The parser builds the tree, leaving [`syntax`] nodes wherever meaning depends on declarations.
//! Sema replaces them in place, fills in types and inserts implicit casts; after that the tree is
//! only read. Declarations live in a table and are named by [`DeclId`], so uses can point at them.
//!
//! This crate is a part of `rcfe` and carries no stability promise beyond what `rcfe` exports.

/// Declares a node with public fields that may grow, and the constructor that other crates then need.
macro_rules! node {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$life:lifetime>)? {
            $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug)]
        #[non_exhaustive]
        pub struct $name $(<$life>)? { $($(#[$doc])* pub $field: $type,)* }

        impl $(<$life>)? $name $(<$life>)? {
            #[doc(hidden)]
            #[inline]
            pub fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }
        }
    };
}

pub mod attribute;
pub mod comment;
mod decl;
mod expr;
pub mod openmp;
mod operator;
mod spelling;
mod stmt;
pub mod syntax;
mod tree;
mod types;
mod value;
pub mod visit;

pub use attribute::{Attribute, AttributeKind};
pub use decl::*;
pub use expr::*;
pub use operator::*;
pub use spelling::Speller;
pub use stmt::*;
pub use tree::Tree;
pub use types::*;
pub use value::*;

/// Pushes onto a table of large entries. It grows in few steps, since each copies all that it holds.
#[inline]
fn push_entry<T>(table: &mut Vec<T>, entry: T) {
    if table.len() == table.capacity() {
        table.reserve((table.len() * 7).clamp(128, 1 << 12));
    }
    table.push(entry);
}
