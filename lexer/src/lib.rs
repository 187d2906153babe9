//! The lexer and preprocessor of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod include;
pub mod literal;
mod opencl_macros;
mod preprocessor;
mod token;

pub use include::{DiskProvider, IncludeProvider, MemoryProvider};
pub use preprocessor::{Features, MacroFlag, Preprocessor, PreprocessorOptions};
pub use token::{Token, TokenKind};
