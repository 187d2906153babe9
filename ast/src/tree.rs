//! A checked translation unit.

use rcfe_base::{SourceMap, Symbols};
use rcfe_platform::Language;

use crate::{DeclId, Decls, Types};

/// The finished tree with the tables that give its handles their meaning.
#[derive(Debug)]
pub struct Tree<'a> {
    /// The file-scope declarations in source order; sema's implicit ones stand before their first use.
    pub top_level: Vec<DeclId>,
    /// Those of them that had an error, in ascending order. Recovery may have dropped parts of them.
    pub damaged: Vec<DeclId>,
    pub decls: Decls<'a>,
    pub types: Types<'a>,
    pub symbols: Symbols<'a>,
    pub sources: SourceMap<'a>,
    pub language: Language,
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Tree<'static>>();
};
