//! The state that the statements of one function or block share.

use rcfe_ast::{DeclId, Stmt, StmtKind, Type};
use rcfe_base::messages;

use super::jump::Jumps;
use super::label::Labels;
use super::switch::Switch;
use crate::Sema;

messages! {
    OUTSIDE_FUNCTION: Error "a statement expression can stand only inside a function";
}

/// The function or block whose body is being checked.
pub(crate) struct CurrentFunction {
    /// A function's declaration or a block's. A local with a smaller id than a block's is captured.
    pub(crate) decl: DeclId,
    /// For a block, the function or block around it.
    pub(crate) enclosing: Option<Box<CurrentFunction>>,
    /// The outer variables that a block uses.
    pub(crate) captures: Vec<DeclId>,
    /// `None` in a block without a written result, until its first `return`.
    pub(super) result: Option<Type>,
    pub(super) loops: u32,
    pub(super) try_blocks: u32,
    pub(super) switches: Vec<Switch>,
    pub(super) labels: Labels,
    pub(super) jumps: Jumps,
    /// Recovery from a syntax error skipped tokens, so labels and cases may be missing.
    pub(super) has_skipped_tokens: bool,
}

pub(crate) struct CheckedBody<'a> {
    pub(crate) body: &'a Stmt<'a>,
    pub(crate) result: Type,
    pub(crate) captures: &'a [DeclId],
}

impl<'a> Sema<'_, 'a> {
    /// Checks the body of a function or block, in the open scope that holds its parameters. A block
    /// without a written `result` takes it from its `return` statements.
    pub(crate) fn function_body(
        &mut self,
        decl: DeclId,
        result: Option<Type>,
        body: &mut Stmt<'a>,
    ) -> CheckedBody<'a> {
        self.function = Some(CurrentFunction {
            decl,
            enclosing: self.function.take().map(Box::new),
            captures: Vec::new(),
            result,
            loops: 0,
            try_blocks: 0,
            switches: Vec::new(),
            labels: Labels::default(),
            jumps: Jumps::default(),
            has_skipped_tokens: self.session.diagnostics.borrow().is_cut_short(),
        });
        match &mut body.kind {
            StmtKind::Compound(items) => items.iter_mut().for_each(|item| self.stmt(item)),
            _ => self.stmt(body),
        }
        let function = self.function.take().expect("each body restores the function around it");
        self.check_labels(&function);
        self.check_jumps(&function);
        self.function = function.enclosing.map(|enclosing| *enclosing);
        CheckedBody {
            body: self.session.alloc(body.take()),
            result: function.result.unwrap_or(Type::VOID),
            captures: self.session.alloc_slice(function.captures),
        }
    }

    pub(super) fn current_function(&mut self) -> &mut CurrentFunction {
        self.function.as_mut().expect("statements are checked only inside `function_body`")
    }

    /// Reports the statement expression, and drops its statements: no rule applies to them here.
    pub(super) fn statement_expression_outside_function(&mut self, body: &mut Stmt<'a>) -> Type {
        self.report(OUTSIDE_FUNCTION.at(body.take().span));
        Type::ERROR
    }
}
