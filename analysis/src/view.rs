//! The one read-only view of a checked unit.

use rcfe_ast::{
    AttributeKind, DeclId, DeclKind, Decls, Expr, Function, Linkage, Speller, Tree, Type, Types,
};
use rcfe_base::{SourceMap, Symbols};
use rcfe_platform::{Language, Target};
use rcfe_sema::{Constant, ConstantCache, Folder, Paused};

/// A unit's declarations, types and target, with constant folding. The unit may be finished, or
/// paused between two file-scope declarations.
#[derive(Clone, Copy)]
pub struct View<'v, 'a> {
    pub top_level: &'v [DeclId],
    /// The file-scope declarations that had an error, in ascending order.
    pub damaged: &'v [DeclId],
    pub decls: &'v Decls<'a>,
    pub types: &'v Types<'a>,
    pub symbols: &'v Symbols<'a>,
    pub sources: &'v SourceMap<'a>,
    pub language: &'v Language,
    pub constants: &'v ConstantCache,
}

impl<'v, 'a> View<'v, 'a> {
    pub fn of_tree(tree: &'v Tree<'a>, constants: &'v ConstantCache) -> Self {
        let Tree { top_level, damaged, decls, types, symbols, sources, language } = tree;
        Self { top_level, damaged, decls, types, symbols, sources, language, constants }
    }

    pub fn of_paused(
        unit: &Paused<'v, 'a>,
        symbols: &'v Symbols<'a>,
        sources: &'v SourceMap<'a>,
    ) -> Self {
        let Paused { top_level, damaged, decls, types, language, constants, .. } = *unit;
        Self { top_level, damaged, decls, types, symbols, sources, language, constants }
    }

    pub fn target(&self) -> &'v Target {
        &self.types.target
    }

    /// Whether a file-scope declaration had an error. Recovery may have dropped the very statement
    /// that makes the rest of it right, so no analysis judges it.
    pub fn is_damaged(&self, decl: DeclId) -> bool {
        self.damaged.binary_search(&decl).is_ok()
    }

    /// A declaration's name; empty if it has none.
    pub fn name(&self, decl: DeclId) -> &'a str {
        self.decls[decl].name.map_or("", |name| self.symbols.name(name))
    }

    pub fn function(&self, decl: DeclId) -> Option<Function<'a>> {
        match self.decls[decl].kind {
            DeclKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn linkage(&self, decl: DeclId) -> Linkage {
        match self.decls[decl].kind {
            DeclKind::Variable(variable) => variable.linkage,
            DeclKind::Function(function) => function.linkage,
            _ => Linkage::None,
        }
    }

    pub fn has_attribute(&self, decl: DeclId, test: impl Fn(&AttributeKind<'a>) -> bool) -> bool {
        self.decls[decl].attributes.iter().any(|attribute| test(&attribute.kind))
    }

    /// A type as the user would write it.
    #[cold]
    pub fn spell(&self, ty: Type) -> String {
        Speller::new(self.types, self.decls, self.symbols, self.language).user(ty)
    }

    /// The value of an expression that folds to a real number without side effects.
    pub fn fold(&self, expr: &Expr<'a>) -> Option<Constant> {
        self.folder().constant(expr)
    }

    #[inline]
    pub fn fold_integer(&self, expr: &Expr<'a>) -> Option<i128> {
        self.folder().fold_integer(expr)
    }

    /// The value of an integer constant expression in the standard's strict sense.
    pub fn integer_constant(&self, expr: &Expr<'a>) -> Option<i128> {
        self.folder().has_integer_constant_form(expr).then(|| self.fold_integer(expr))?
    }

    /// The truth of a scalar expression that folds without side effects.
    pub fn fold_condition(&self, expr: &Expr<'a>) -> Option<bool> {
        self.folder().fold_condition(expr)
    }

    /// `value` reduced to the range of the integer type `ty`.
    pub fn wrap_integer(&self, value: i128, ty: Type) -> i128 {
        self.folder().wrap_integer(value, ty)
    }

    #[inline]
    fn folder(&self) -> Folder<'v, 'a> {
        let Self { types, decls, symbols, sources, language, constants: cache, .. } = *self;
        Folder { types, decls, symbols, sources, language, cache }
    }
}
