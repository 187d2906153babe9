//! The lexer and preprocessor of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod token;

pub use token::{Token, TokenKind};
