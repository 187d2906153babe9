//! Block literals, of OpenCL C 2.0 and of `-fblocks`.

use rcfe_ast::syntax::BlockLiteral;
use rcfe_ast::{Block, DeclId, DeclKind, FunctionType, Type, TypeKind};
use rcfe_base::Span;

use super::Context;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// Checks a block literal's signature and body; returns its declaration and its pointer type.
    pub(crate) fn block_literal(
        &mut self,
        block: &mut BlockLiteral<'a>,
        span: Span,
    ) -> (DeclId, Type) {
        // The block is declared before its parameters, since it captures only what precedes it.
        let pending = Block::new(&[], &[], self.pending_body());
        let decl = self.add_unnamed(DeclKind::Block(self.session.alloc(pending)), span);
        // A block can stand inside the parameter list of a definition.
        let outer_names = std::mem::take(&mut self.declarations.prototype_names);
        let mut function = FunctionType::prototype(Type::VOID, &[], false);
        let (mut parameters, mut result): (&[DeclId], _) = (&[], None);
        if let Some(signature) = &mut block.signature {
            let specified = self.specifiers(signature.specifiers, Context::BlockLiteral);
            let declared =
                self.declarator(&specified, &mut signature.declarator, Context::BlockLiteral);
            match self.types.as_function(declared.ty) {
                Some(written) => function = *written,
                None => function.result = declared.ty,
            }
            parameters = declared
                .parameters
                .unwrap_or_else(|| self.implicit_parameters(declared.ty, span.first));
            result = (!specified.is_type_missing).then_some(function.result);
            self.attach_attributes(decl, &declared.attributes);
        }
        self.open_function_scope(parameters);
        self.declarations.prototype_names = outer_names;
        let checked = self.function_body(decl, result, block.body);
        self.scopes.close();
        function.result = checked.result;
        let ty = self.types.function(function, &self.session.allocator);
        self.decls[decl].kind = DeclKind::Block(self.session.alloc(Block::new(
            parameters,
            checked.captures,
            checked.body,
        )));
        self.decls[decl].ty = ty;
        (decl, self.types.intern(TypeKind::BlockPointer(ty)))
    }
}
