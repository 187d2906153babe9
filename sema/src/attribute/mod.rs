//! Attributes: their arguments, their placement, and their effect on types.

use std::marker::PhantomData;

use rcfe_ast::syntax::{Attributes, Pragma};
use rcfe_ast::{Attribute, DeclId, Stmt, Type};
use rcfe_base::{Language, Location, Span, Target};

use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a>(PhantomData<&'a ()>);

/// Answers `__has_attribute`.
pub fn has_attribute(name: &str, language: &Language, target: &Target) -> bool {
    todo!()
}
/// Answers `__has_declspec_attribute`.
pub fn has_declspec_attribute(name: &str, language: &Language, target: &Target) -> bool {
    todo!()
}
/// Answers `__has_c_attribute`.
pub fn has_standard_attribute(
    scope: Option<&str>,
    name: &str,
    language: &Language,
    target: &Target,
) -> u32 {
    todo!()
}

/// Attributes that have been read but not yet applied. Those among the specifiers apply once for
/// each declarator. An empty list costs nothing.
#[derive(Clone, Default)]
pub(crate) struct AttributeList<'a>(PhantomData<&'a ()>);

impl<'a> AttributeList<'a> {
    pub(crate) fn append(&mut self, other: &Self) {
        todo!()
    }
    /// Adds an attribute that a keyword stands for, such as `_Alignas` or `_Noreturn`.
    pub(crate) fn push(&mut self, attribute: Attribute<'a>) {
        todo!()
    }
    pub(crate) fn is_overloadable(&self) -> bool {
        todo!()
    }
}

/// The point, in building a declarator's type, at which attributes are applied to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypePosition {
    /// On the specifiers' type, with the specifiers' attributes: `vector_size`, `address_space`.
    Specifiers,
    /// After one derivation, with that derivation's own attributes: `_Nonnull`.
    Derivation,
    /// On the whole type, with the attributes before and after the declarator.
    Declarator,
    /// On the whole type last of all, with every attribute of the three sorts above: `noreturn`,
    /// calling conventions and `mode`.
    Complete,
}

impl<'a> Sema<'_, 'a> {
    /// Looks the attributes up and appends them to `list`.
    pub(crate) fn read_attributes(&mut self, parsed: Attributes<'a>, list: &mut AttributeList<'a>) {
        todo!()
    }
    /// Applies the attributes that shape a type at this position, and ignores the rest.
    pub(crate) fn apply_type_attributes(
        &mut self,
        ty: Type,
        list: &AttributeList<'a>,
        position: TypePosition,
    ) -> Type {
        todo!()
    }
    /// Checks the other attributes against a declaration and stores them in it, with those that it
    /// inherits through `previous` and those that pragmas add. Call it for every declaration, once
    /// its kind, type, parameters and `previous` are set and before its initializer or body; for a
    /// record, once its fields are set and before its layout.
    pub(crate) fn attach_attributes(&mut self, decl: DeclId, list: &AttributeList<'a>) {
        todo!()
    }
    /// Stores an implicit attribute in a declaration, unchecked.
    pub(crate) fn add_attribute(&mut self, decl: DeclId, attribute: Attribute<'a>) {
        todo!()
    }
    /// The attributes that the `kernel` keyword, an access qualifier and an `asm` label stand for.
    pub(crate) fn kernel_attribute(&self, span: Span) -> Attribute<'a> {
        todo!()
    }
    pub(crate) fn access_attribute(
        &self,
        access: rcfe_ast::AccessQualifier,
        span: Span,
    ) -> Attribute<'a> {
        todo!()
    }
    pub(crate) fn asm_label_attribute(&self, label: &rcfe_ast::Expr<'a>) -> Attribute<'a> {
        todo!()
    }
    /// Checks attributes against the checked statement that they precede.
    pub(crate) fn statement_attributes(
        &mut self,
        parsed: Attributes<'a>,
        stmt: &Stmt<'a>,
    ) -> &'a [Attribute<'a>] {
        todo!()
    }
    /// Acts on a pragma that gives later declarations attributes, or that declares something.
    pub(crate) fn attribute_pragma(&mut self, pragma: Pragma<'a>) {
        todo!()
    }
    /// Reports the use of a `deprecated` or `unavailable` declaration. Call it for each use of a
    /// declaration that has attributes: variables, functions, fields, enumerators, typedefs, tags.
    pub(crate) fn check_availability(&mut self, decl: DeclId, at: Location) {
        todo!()
    }
}
