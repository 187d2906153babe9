//! Warnings about C that the shape of the code decides, a file for each rule or family.

mod arithmetic;
mod bounds;
mod conversion;
pub(crate) mod discarded;
pub(crate) mod format;
mod nonnull;
mod parentheses;
mod range;
mod sign_compare;
pub(crate) mod unused;
