//! Declarations (C23 6.7) and external definitions (C23 6.9).

use std::marker::PhantomData;

use rcfe_ast::syntax::{
    BlockLiteral, Declaration, ExternalDeclaration, Pragma, StaticAssert, TypeName,
};
use rcfe_ast::{DeclId, RecordId, Type};
use rcfe_base::{Extension, Location, Span, Symbol};
use smallvec::SmallVec;

use crate::Sema;

#[derive(Default)]
pub(crate) struct State<'a>(PhantomData<&'a ()>);

impl<'a> Sema<'_, 'a> {
    /// Checks a file-scope declaration and appends what it declares to `top_level`.
    pub(crate) fn external_declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        todo!()
    }
    /// Checks a block-scope declaration: the tags that it defines, then its declarators.
    pub(crate) fn local_declaration(&mut self, declaration: &mut Declaration<'a>) -> &'a [DeclId] {
        todo!()
    }
    pub(crate) fn static_assertion(&mut self, assertion: &mut StaticAssert<'a>) -> DeclId {
        todo!()
    }
    pub(crate) fn type_name(&mut self, name: &mut TypeName<'a>) -> Type {
        todo!()
    }
    /// Checks a block literal's signature and body; returns its declaration and its pointer type.
    pub(crate) fn block_literal(
        &mut self,
        block: &mut BlockLiteral<'a>,
        span: Span,
    ) -> (DeclId, Type) {
        todo!()
    }
    /// Acts on the pragmas of layout and of OpenCL, and passes the rest to `attribute_pragma`.
    pub(crate) fn apply_pragma(&mut self, pragma: Pragma<'a>) {
        todo!()
    }
    /// Completes tentative definitions, and reports what was never completed.
    pub(crate) fn finish_declarations(&mut self) {
        todo!()
    }

    /// The declaration of an ordinary identifier. Predeclared types and constants, of C and of
    /// OpenCL C, are declared here on first use; builtin functions are not.
    pub(crate) fn lookup(&mut self, name: Symbol) -> Option<DeclId> {
        todo!()
    }
    pub(crate) fn predeclares_type(&mut self, name: Symbol) -> bool {
        todo!()
    }
    /// Adds an implicit file-scope declaration of a function, with parameters, and binds its name.
    pub(crate) fn declare_implicit_function(
        &mut self,
        name: Symbol,
        ty: Type,
        at: Location,
    ) -> DeclId {
        todo!()
    }
    /// The user's `overloadable` functions that share `decl`'s name, itself included; empty if it is
    /// no such function.
    pub(crate) fn overload_set(&self, decl: DeclId) -> SmallVec<[DeclId; 4]> {
        todo!()
    }
    /// The fields that lead to a member through anonymous members, outermost first.
    pub(crate) fn find_member(
        &self,
        record: RecordId,
        name: Symbol,
    ) -> Option<SmallVec<[DeclId; 2]>> {
        todo!()
    }
    /// The names of a record's members, for suggestions.
    pub(crate) fn member_names(&self, record: RecordId) -> Vec<&'a str> {
        todo!()
    }
    /// The type that `__builtin_va_list` names.
    pub(crate) fn va_list_type(&mut self) -> Type {
        todo!()
    }
    /// Whether `#pragma OPENCL EXTENSION` has the extension enabled at `at`.
    pub(crate) fn is_extension_enabled(&self, extension: Extension, at: Location) -> bool {
        todo!()
    }

    /// C23 6.2.7, qualifiers included. The error type is compatible with all.
    pub(crate) fn compatible(&self, first: Type, second: Type) -> bool {
        todo!()
    }
    /// The composite of two compatible types.
    pub(crate) fn composite(&mut self, first: Type, second: Type) -> Type {
        todo!()
    }
}
