//! Writes types as C declarators.

use rcfe_base::{Language, Symbols};

use crate::{Decls, Type, Types};

pub struct Speller<'t, 'a> {
    types: &'t Types<'a>,
    decls: &'t Decls<'a>,
    symbols: &'t Symbols<'a>,
    language: &'t Language,
}

impl<'t, 'a> Speller<'t, 'a> {
    pub fn new(
        types: &'t Types<'a>,
        decls: &'t Decls<'a>,
        symbols: &'t Symbols<'a>,
        language: &'t Language,
    ) -> Self {
        Self { types, decls, symbols, language }
    }

    /// The type as its user would write it: `global const float4 *`.
    pub fn user(&self, ty: Type) -> String {
        todo!()
    }
}
