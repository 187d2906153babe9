//! The semantic analysis of rcfe: names, types, conversions, constants, layout and builtins.
//!
//! [`Sema`] receives each top-level declaration from the parser and rewrites it in place. Each
//! concern keeps its own state and adds its rules to `Sema` from its own module.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod attribute;
mod builtin;
mod constant;
mod decl;
mod expr;
mod init;
mod intrinsic;
mod log;
pub mod opencl;
mod openmp;
mod probe;
mod scope;
mod stmt;

use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::syntax::{Declaration, ExternalDeclaration, Pragma, Sink};
use rcfe_ast::{DeclId, Decls, Expr, Speller, Type, Types};
use rcfe_base::{Diagnostic, Symbol};
use rcfe_platform::{Language, Session};

pub use attribute::{has_attribute, has_declspec_attribute, has_standard_attribute};
pub use builtin::has_builtin;
pub use constant::{Cache as ConstantCache, Constant, Context as Folder};
pub use decl::predeclared::predeclares_type;
pub use log::{NameLog, Selection};

pub struct Sema<'s, 'a> {
    session: &'s Session<'a>,
    language: &'s Language,
    types: Types<'a>,
    decls: Decls<'a>,
    top_level: Vec<DeclId>,
    /// The file-scope declarations that had an error, in ascending order.
    damaged: Vec<DeclId>,
    /// How many errors there were when the last file-scope declaration had been checked.
    earlier_errors: usize,
    /// The syntax of the last one, unless that was no plain declaration.
    spent: Option<&'a mut Declaration<'a>>,
    scopes: scope::Scopes,
    /// The function or block whose body is being checked.
    function: Option<stmt::CurrentFunction>,
    declarations: decl::State<'a>,
    expressions: expr::State,
    attributes: attribute::State<'a>,
    constants: constant::Cache,
    builtins: builtin::State,
    intrinsics: intrinsic::State,
    opencl_library: opencl::library::State<'a>,
    kernels: opencl::kernel::State,
    openmp: openmp::State<'a>,
    log: Option<Box<NameLog<'a>>>,
}

/// Sema's share of a finished [`rcfe_ast::Tree`].
pub struct Checked<'a> {
    pub top_level: Vec<DeclId>,
    pub damaged: Vec<DeclId>,
    pub decls: Decls<'a>,
    pub types: Types<'a>,
    pub log: Option<Box<NameLog<'a>>>,
}

/// A unit just after one of its file-scope declarations.
pub struct Paused<'p, 'a> {
    pub top_level: &'p [DeclId],
    /// What that declaration has added to `top_level`.
    pub declared: &'p [DeclId],
    /// Whether it had an error, in any stage.
    pub has_errors: bool,
    pub damaged: &'p [DeclId],
    pub decls: &'p Decls<'a>,
    pub types: &'p Types<'a>,
    pub language: &'p Language,
    pub constants: &'p ConstantCache,
}

impl<'s, 'a> Sema<'s, 'a> {
    pub fn new(session: &'s Session<'a>) -> Self {
        Self {
            session,
            language: &session.language,
            types: Types::new(session.target.clone()),
            decls: Decls::default(),
            top_level: Vec::new(),
            damaged: Vec::new(),
            earlier_errors: 0,
            spent: None,
            scopes: Default::default(),
            function: None,
            declarations: Default::default(),
            expressions: Default::default(),
            attributes: Default::default(),
            constants: Default::default(),
            builtins: Default::default(),
            intrinsics: Default::default(),
            opencl_library: Default::default(),
            kernels: Default::default(),
            openmp: Default::default(),
            log: session.is_indexed.then(Box::default),
        }
    }

    /// Checks a file-scope declaration, and lets `inspect` read the unit as it then stands. What
    /// `inspect` reports counts against no later declaration.
    pub fn declaration_then(
        &mut self,
        declaration: ExternalDeclaration<'a>,
        inspect: impl FnOnce(Paused<'_, 'a>),
    ) {
        let first = self.top_level.len();
        self.external_declaration(declaration);
        self.finish_attributes();
        self.apply_directives(first);
        let has_errors = self.declaration_has_errors();
        if has_errors {
            let known = self.damaged.len();
            self.damaged.extend(&self.top_level[first..]);
            self.damaged[known..].sort_unstable();
        }
        inspect(Paused {
            top_level: &self.top_level,
            declared: &self.top_level[first..],
            has_errors,
            damaged: &self.damaged,
            decls: &self.decls,
            types: &self.types,
            language: self.language,
            constants: &self.constants,
        });
        self.earlier_errors = self.session.error_count();
    }

    /// Makes the checks that need the whole unit.
    pub fn finish(mut self) -> Checked<'a> {
        self.finish_declarations();
        self.finish_directives();
        self.finish_intrinsics();
        self.damaged.sort_unstable();
        Checked {
            top_level: self.top_level,
            damaged: self.damaged,
            decls: self.decls,
            types: self.types,
            log: self.log,
        }
    }

    fn report(&self, diagnostic: Diagnostic) {
        self.session.report(diagnostic);
    }

    /// Whether the current file-scope declaration has had an error, in any stage.
    fn declaration_has_errors(&self) -> bool {
        self.session.error_count() > self.earlier_errors
    }

    /// A type as the user would write it, for a message.
    #[cold]
    fn spell(&self, ty: Type) -> String {
        let symbols = self.session.symbols.borrow();
        Speller::new(&self.types, &self.decls, &symbols, self.language).user(ty)
    }

    /// A declaration's name, for a message; empty if it has none.
    fn name_of(&self, decl: DeclId) -> &'a str {
        self.decls[decl].name.map_or("", |name| self.session.name(name))
    }

    /// A name's spelling. Unlike `Session::name`, this doesn't read it.
    #[inline]
    fn bytes_of(&self, name: Symbol) -> &'a [u8] {
        self.session.symbols.borrow().bytes(name)
    }

    /// Whether the declaration has this name.
    fn is_named(&self, decl: DeclId, name: &str) -> bool {
        self.decls[decl].name.is_some_and(|own| self.bytes_of(own) == name.as_bytes())
    }

    /// Moves a checked expression out of the syntax around it, to be shared from now on.
    fn freeze(&self, expr: &mut Expr<'a>) -> &'a Expr<'a> {
        self.session.alloc(expr.take())
    }

    /// Freezes an expression inside a type or a designator, and lists it for walks to find.
    fn keep_operand(&mut self, expr: &mut Expr<'a>) -> &'a Expr<'a> {
        let operand = self.freeze(expr);
        self.types.operands.push(operand);
        operand
    }
}

impl<'a> Sink<'a> for Sema<'_, 'a> {
    fn declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        self.declaration_then(declaration, |_| {});
    }

    fn directive(&mut self, directive: &'a mut ParsedDirective<'a>) {
        self.file_scope_directive(directive);
    }

    fn pragma(&mut self, pragma: Pragma<'a>) {
        self.apply_pragma(pragma);
    }

    fn take_spent(&mut self) -> Option<&'a mut Declaration<'a>> {
        self.spent.take()
    }

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        predeclares_type(self.bytes_of(name), self.language, &self.types.target)
    }
}
