//! Warnings about C that the shape of the code decides, a file for each rule or family.

mod absolute;
mod arithmetic;
mod bounds;
mod builtin;
mod cast;
mod comparison;
pub(crate) mod conversion;
mod declaration;
mod definition;
pub(crate) mod discarded;
pub(crate) mod enumeration;
pub(crate) mod format;
pub(crate) mod gates;
mod initializer;
mod layout;
mod loops;
mod memory;
mod nonnull;
mod operator;
mod origin;
mod parentheses;
pub(crate) mod shape;
mod size;
pub(crate) mod switch;
mod text;
mod truth;
pub(crate) mod unused;
