//! Writes types as C declarators, either as a person would or as clang's dumps do.

mod expr;
mod literal;
mod types;

use rcfe_base::{SourceMap, Symbols};
use rcfe_platform::Language;

use crate::{Decls, Expr, Type, Types};

/// Typedefs let a short program build a type that is far too long to write out. What lies deeper or
/// later than these bounds is written `...`.
const GREATEST_DEPTH: u32 = 64;
const GREATEST_LENGTH: usize = 1 << 14;

/// Turns types, and the expressions inside them, into text.
#[derive(Clone, Copy)]
pub struct Speller<'t, 'a> {
    types: &'t Types<'a>,
    decls: &'t Decls<'a>,
    symbols: &'t Symbols<'a>,
    language: &'t Language,
    sources: Option<&'t SourceMap<'a>>,
}

impl<'t, 'a> Speller<'t, 'a> {
    pub fn new(
        types: &'t Types<'a>,
        decls: &'t Decls<'a>,
        symbols: &'t Symbols<'a>,
        language: &'t Language,
    ) -> Self {
        Self { types, decls, symbols, language, sources: None }
    }

    /// A speller that can also tell unnamed tags apart by their place.
    pub fn for_tree(tree: &'t crate::Tree<'a>) -> Self {
        let sources = Some(&tree.sources);
        Self { sources, ..Self::new(&tree.types, &tree.decls, &tree.symbols, &tree.language) }
    }

    /// The type as its user would write it: `global const float4 *`.
    pub fn user(&self, ty: Type) -> String {
        self.declaration(ty, "")
    }

    /// The declaration of `name` as its user would write it: `int (*name)[4]`.
    pub fn declaration(&self, ty: Type, name: &str) -> String {
        self.write(Style::User, |writer| writer.declaration(ty, name))
    }

    /// The type as clang's dumps write it: `const __global float4 *__private`.
    pub fn clang(&self, ty: Type) -> String {
        self.write(Style::Clang, |writer| writer.declaration(ty, ""))
    }

    /// Qualifiers as clang's dumps write them: `const __global`.
    pub fn clang_qualifiers(&self, qualifiers: crate::Qualifiers) -> String {
        self.write(Style::Clang, |writer| _ = writer.qualifiers(qualifiers, false))
    }

    /// The expression with its macros expanded. Statements inside it are written `...`.
    pub fn expression(&self, expr: &Expr<'a>) -> String {
        self.write(Style::User, |writer| writer.expr(expr))
    }

    fn write(&self, style: Style, write: impl FnOnce(&mut Writer<'t, 'a>)) -> String {
        let mut writer = Writer { speller: *self, style, text: String::new(), depth: 0 };
        write(&mut writer);
        writer.text
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    User,
    Clang,
}

struct Writer<'t, 'a> {
    speller: Speller<'t, 'a>,
    style: Style,
    text: String,
    depth: u32,
}

impl Writer<'_, '_> {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn display(&mut self, value: impl std::fmt::Display) {
        self.push(&value.to_string());
    }

    fn symbol(&mut self, name: Option<rcfe_base::Symbol>) {
        self.push(name.map_or("", |name| self.speller.symbols.name(name)));
    }

    /// Writes a part that may hold further parts.
    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        if self.depth >= GREATEST_DEPTH || self.text.len() >= GREATEST_LENGTH {
            return self.push("...");
        }
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    fn separated<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.push(if index > 0 { ", " } else { "" });
            write(self, item);
        }
    }
}
