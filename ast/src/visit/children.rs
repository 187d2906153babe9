//! The one definition of a node's children, in the order of clang's dumps.

use super::Node;
use crate::{
    ArraySize, Attribute, Conditional, Decl, DeclId, DeclKind, Decls, Designator, Expr, ExprKind,
    Stmt, StmtKind, Type, TypeKind, Types,
};

impl<'a> Node<'a> {
    /// Calls `each` with every child in turn.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_child(self, decls: &Decls<'a>, types: &Types<'a>, each: impl FnMut(Self)) {
        let mut children = Children(each);
        match self {
            Self::Decl(id) => children.of_decl(&decls[id]),
            Self::Stmt(stmt) => children.of_stmt(stmt),
            Self::Expr(expr) => children.of_expr(expr, types),
            Self::Attribute(attribute) => {
                children.exprs(attribute.kind.children().chain(attribute.values().iter().copied()))
            }
        }
    }

    /// As [`Self::for_each_child`], after the lengths of a declarator's arrays. Clang's dumps leave
    /// those out, but they are code that runs.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_part(self, decls: &Decls<'a>, types: &Types<'a>, mut each: impl FnMut(Self)) {
        if let Self::Decl(id) = self
            && let DeclKind::Variable(_) | DeclKind::Typedef = decls[id].kind
        {
            array_sizes(types, decls[id].ty, &mut each);
        }
        self.for_each_child(decls, types, each);
    }
}

/// The sizes of the variable length arrays that a declarator spells out.
fn array_sizes<'a>(types: &Types<'a>, mut ty: Type, each: &mut impl FnMut(Node<'a>)) {
    loop {
        ty = match types.written_kind(ty) {
            TypeKind::Array { element, size } => {
                if let ArraySize::Variable(size) = size {
                    each(Node::Expr(size.0));
                }
                element
            }
            TypeKind::Pointer(inner) | TypeKind::Paren(inner) => inner,
            _ => return,
        };
    }
}

struct Children<F>(F);

impl<'a, F: FnMut(Node<'a>)> Children<F> {
    #[inline]
    fn expr(&mut self, expr: &'a Expr<'a>) {
        self.0(Node::Expr(expr));
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr<'a>>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        self.0(stmt.into());
    }

    fn stmts(&mut self, stmts: impl IntoIterator<Item = &'a Stmt<'a>>) {
        stmts.into_iter().for_each(|stmt| self.stmt(stmt));
    }

    fn decls(&mut self, decls: &[DeclId]) {
        decls.iter().for_each(|&decl| self.0(Node::Decl(decl)));
    }

    fn attributes(&mut self, attributes: &'a [Attribute<'a>]) {
        attributes.iter().for_each(|attribute| self.0(Node::Attribute(attribute)));
    }

    fn of_decl(&mut self, decl: &Decl<'a>) {
        match decl.kind {
            DeclKind::Variable(variable) => self.exprs(variable.initializer),
            DeclKind::Function(function) => {
                self.decls(function.parameters);
                self.stmts(function.body);
            }
            DeclKind::Block(block) => {
                self.decls(block.parameters);
                self.stmt(block.body);
            }
            DeclKind::Field(field) => self.exprs(field.width),
            DeclKind::Enumerator { initializer, .. } => self.exprs(initializer),
            DeclKind::StaticAssert { condition, message } => {
                self.expr(condition);
                self.exprs(message);
            }
            DeclKind::FileScopeAsm(text) => self.expr(text),
            DeclKind::OpenMp(directive) => {
                self.exprs(directive.expressions());
                self.decls(directive.variables);
            }
            _ => {}
        }
        self.attributes(decl.attributes);
        if let DeclKind::Record { members: Some(members), .. }
        | DeclKind::Enum { enumerators: Some(members), .. } = decl.kind
        {
            self.decls(members);
        }
    }

    fn of_stmt(&mut self, stmt: &'a Stmt<'a>) {
        match &stmt.kind {
            StmtKind::Parsed(_)
            | StmtKind::Null
            | StmtKind::Goto(_)
            | StmtKind::Continue
            | StmtKind::Break
            | StmtKind::MicrosoftAsm(_)
            | StmtKind::SehLeave => {}
            StmtKind::Expr(expr) | StmtKind::IndirectGoto(expr) => self.expr(expr),
            StmtKind::Return(value) => self.exprs(value.as_deref()),
            StmtKind::Decl(decls) => self.decls(decls),
            StmtKind::Compound(items) => self.stmts(&**items),
            StmtKind::If(it) => {
                self.expr(it.condition);
                self.stmt(it.then);
                self.stmts(it.otherwise.as_deref());
            }
            StmtKind::Switch { condition, body }
            | StmtKind::While { condition, body }
            | StmtKind::SehExcept { filter: condition, body } => {
                self.expr(condition);
                self.stmt(body);
            }
            StmtKind::Case(case) => {
                self.expr(case.value);
                self.exprs(case.last.as_deref());
                self.stmt(case.body);
            }
            StmtKind::Default(body) | StmtKind::Label { body, .. } | StmtKind::SehFinally(body) => {
                self.stmt(body);
            }
            StmtKind::Do { body, condition } => {
                self.stmt(body);
                self.expr(condition);
            }
            StmtKind::For(it) => {
                self.stmts(it.init.as_deref());
                self.exprs(it.condition.as_deref());
                self.exprs(it.step.as_deref());
                self.stmt(it.body);
            }
            StmtKind::Attributed(it) => {
                self.attributes(it.attributes);
                self.stmt(it.body);
            }
            StmtKind::Asm(asm) => {
                self.exprs(asm.outputs.iter().chain(&*asm.inputs).map(|operand| &*operand.value));
            }
            StmtKind::OpenMp(directive) => {
                self.exprs(directive.expressions());
                self.stmts(directive.body);
            }
            StmtKind::Captured(body) => self.stmt(body),
            StmtKind::SehTry { body, handler } => self.stmts([&**body, &**handler]),
        }
    }

    fn conditional(&mut self, it: &'a Conditional<'a>) {
        self.exprs([&*it.condition, &*it.then, &*it.otherwise]);
    }

    fn designators(&mut self, designators: &[Designator<'a>]) {
        for designator in designators {
            match *designator {
                Designator::Field(_) => {}
                Designator::Index(index) => self.expr(index),
                Designator::Range(first, last) => self.exprs([first, last]),
            }
        }
    }

    #[inline]
    fn of_expr(&mut self, expr: &'a Expr<'a>, types: &Types<'a>) {
        use ExprKind::*;
        match &expr.kind {
            Parsed(_)
            | IntegerLiteral(_)
            | WideIntegerLiteral(_)
            | FloatingLiteral(_)
            | FixedPointLiteral(_)
            | CharacterLiteral(_)
            | StringLiteral(_)
            | BoolLiteral(_)
            | ObjCBoolLiteral(_)
            | NullPointerLiteral
            | DeclRef(_)
            | OpaqueValue(_)
            | ImplicitValueInit
            | NoInit
            | LabelAddress(_)
            | TypesCompatible { .. }
            | SourceLocation(_)
            | AvailabilityCheck => {}
            ImaginaryLiteral(operand)
            | Predefined { value: operand, .. }
            | Paren(operand)
            | Unary { operand, .. }
            | Member { base: operand, .. }
            | Swizzle { base: operand, .. }
            | Cast { operand, .. }
            | ImplicitCast { operand, .. }
            | TypeQuery { operand: Some(operand), .. }
            | Constant { operand, .. }
            | CompoundLiteral { initializer: operand, .. }
            | MaterializeTemporary(operand)
            | WithCleanups(operand)
            | VaArg(operand)
            | ConvertVector(operand)
            | AsType(operand)
            | BitCast(operand) => self.expr(operand),
            Binary { left, right, .. } | Subscript { base: left, index: right } => {
                self.expr(left);
                self.expr(right);
            }
            Recovery(operands)
            | Atomic { operands, .. }
            | ShuffleVector(operands)
            | PseudoObject(operands) => self.exprs(&**operands),
            MatrixSubscript(operands) | Choose { operands, .. } => self.exprs(&**operands),
            CompoundAssign(it) => self.exprs([&*it.left, &*it.right]),
            Conditional(it) => self.conditional(it),
            BinaryConditional { common, selection } => {
                self.expr(common);
                self.conditional(selection);
            }
            Call(call) => {
                self.expr(call.callee);
                self.exprs(&*call.arguments);
            }
            TypeQuery { argument, .. } => {
                if let TypeKind::Array { .. } = types.written_kind(*argument) {
                    array_sizes(types, *argument, &mut self.0);
                }
            }
            GenericSelection(it) => {
                self.exprs(it.control.as_deref());
                self.exprs(it.associations.iter().map(|association| &association.value));
            }
            InitList(list) => self.exprs(list.elements.iter().map(|element| element.value)),
            DesignatedInit(it) => {
                self.expr(it.value);
                self.designators(it.designators);
            }
            DesignatedInitUpdate { base, updater } => self.exprs([*base, *updater]),
            Statement(body) => self.stmt(body),
            Block(decl) => self.0(Node::Decl(*decl)),
            OffsetOf(it) => self.designators(it.path),
            OpenMp(it) => self.exprs(it.operands()),
            UuidOf(operand) => self.exprs(operand.as_deref()),
        }
    }
}
